# What an EKS cluster holds, with an edit that makes each kind of update.

variable "cluster" {}
variable "edited" { default = false }

locals {
  first   = !var.edited
  role    = "arn:aws:iam::123456789012:role/${local.first ? "first" : "second"}"
  nodes   = "arn:aws:iam::123456789012:role/nodes"
  subnets = ["subnet-0000000000000000a", "subnet-0000000000000000b"]
  tags    = local.first ? { Team = "web", Old = "yes" } : { Team = "shop" }
}

resource "aws_eks_node_group" "full" {
  region               = "eu-west-1"
  cluster_name         = var.cluster
  node_group_name      = "full"
  node_role_arn        = local.nodes
  subnet_ids           = local.subnets
  ami_type             = "BOTTLEROCKET_x86_64"
  capacity_type        = "SPOT"
  disk_size            = 50
  instance_types       = ["m5.large", "m5a.large"]
  version              = local.first ? "1.32" : "1.33"
  release_version      = local.first ? "1.40.0" : "1.41.0"
  force_update_version = true
  labels               = local.first ? { tier = "web", old = "yes" } : { tier = "shop" }
  tags                 = local.tags
  scaling_config {
    desired_size = local.first ? 2 : 0
    max_size     = 4
    min_size     = local.first ? 1 : 0
  }
  remote_access {
    ec2_ssh_key               = "admin"
    source_security_group_ids = ["sg-0000000000000000a"]
  }
  taint {
    key    = "dedicated"
    value  = local.first ? "web" : "shop"
    effect = "NO_SCHEDULE"
  }
  taint {
    key    = local.first ? "old" : "new"
    effect = "NO_EXECUTE"
  }
  update_config {
    max_unavailable            = local.first ? 2 : null
    max_unavailable_percentage = local.first ? null : 50
    update_strategy            = local.first ? "MINIMAL" : "DEFAULT"
  }
  node_repair_config {
    enabled                                 = true
    max_parallel_nodes_repaired_count       = local.first ? 2 : null
    max_parallel_nodes_repaired_percentage  = local.first ? null : 20
    max_unhealthy_node_threshold_count      = local.first ? 3 : null
    max_unhealthy_node_threshold_percentage = local.first ? null : 30
    node_repair_config_overrides {
      min_repair_wait_time_mins = 15
      node_monitoring_condition = "NetworkingReady"
      node_unhealthy_reason     = "InterfaceNotUp"
      repair_action             = local.first ? "Reboot" : "Replace"
    }
  }
}

resource "aws_launch_template" "nodes" {
  name          = "nodes"
  instance_type = local.first ? "m5.large" : "m6i.large"
}

resource "aws_eks_node_group" "templated" {
  count                  = 2
  cluster_name           = var.cluster
  node_group_name_prefix = "templated-"
  node_role_arn          = local.nodes
  subnet_ids             = local.subnets
  launch_template {
    id      = count.index == 0 ? aws_launch_template.nodes.id : null
    name    = count.index == 1 ? aws_launch_template.nodes.name : null
    version = aws_launch_template.nodes.latest_version
  }
  scaling_config {
    desired_size = 1
    max_size     = 1
    min_size     = 1
  }
}

data "aws_eks_addon_version" "network" {
  addon_name         = "vpc-cni"
  kubernetes_version = "1.33"
  most_recent        = var.edited
}

resource "aws_eks_addon" "network" {
  region                      = "eu-west-1"
  cluster_name                = var.cluster
  addon_name                  = "vpc-cni"
  addon_version               = data.aws_eks_addon_version.network.version
  configuration_values        = jsonencode({ env = { WARM_IP_TARGET = local.first ? "1" : "2" } })
  preserve                    = true
  resolve_conflicts_on_create = "OVERWRITE"
  resolve_conflicts_on_update = "PRESERVE"
  service_account_role_arn    = local.first ? local.role : null
  tags                        = local.tags
  namespace_config { namespace = "network" }
  pod_identity_association {
    role_arn        = local.role
    service_account = "aws-node"
  }
}

resource "aws_eks_access_entry" "admin" {
  region            = "eu-west-1"
  cluster_name      = var.cluster
  principal_arn     = "arn:aws:iam::123456789012:role/admin"
  type              = "STANDARD"
  kubernetes_groups = local.first ? ["admins"] : []
  user_name         = local.first ? "admin" : "operator"
  tags              = local.tags
}

resource "aws_eks_access_policy_association" "admin" {
  region        = "eu-west-1"
  cluster_name  = var.cluster
  principal_arn = aws_eks_access_entry.admin.principal_arn
  policy_arn    = "arn:aws:eks::aws:cluster-access-policy/AmazonEKSEditPolicy"
  access_scope {
    type       = "namespace"
    namespaces = [local.first ? "web" : "shop"]
  }
}

resource "aws_eks_pod_identity_association" "shop" {
  region               = "eu-west-1"
  cluster_name         = var.cluster
  namespace            = "shop"
  service_account      = "shop"
  role_arn             = local.role
  target_role_arn      = "arn:aws:iam::210987654321:role/${local.first ? "first" : "second"}"
  disable_session_tags = local.first
  tags                 = local.tags
}

resource "aws_eks_identity_provider_config" "staff" {
  region       = "eu-west-1"
  cluster_name = var.cluster
  tags         = local.tags
  oidc {
    identity_provider_config_name = "staff"
    client_id                     = "kubernetes"
    issuer_url                    = "https://login.example.com"
    groups_claim                  = "groups"
    groups_prefix                 = "group:"
    username_claim                = "email"
    username_prefix               = "user:"
    required_claims               = { team = "web" }
  }
}

resource "aws_eks_capability" "argo" {
  region                    = "eu-west-1"
  cluster_name              = var.cluster
  capability_name           = "argo"
  type                      = "ARGOCD"
  role_arn                  = local.role
  delete_propagation_policy = "RETAIN"
  tags                      = local.tags
  configuration {
    argo_cd {
      namespace = "argo"
      aws_idc {
        idc_instance_arn = "arn:aws:sso:::instance/ssoins-1"
        idc_region       = "eu-west-1"
      }
      network_access { vpce_ids = [local.first ? "vpce-0000000000000000a" : "vpce-0000000000000000b"] }
      rbac_role_mapping {
        role = local.first ? "ADMIN" : "VIEWER"
        identity {
          id   = "staff"
          type = "SSO_GROUP"
        }
      }
    }
  }
}

data "aws_eks_node_group" "full" {
  cluster_name    = var.cluster
  node_group_name = aws_eks_node_group.full.node_group_name
}

data "aws_eks_node_groups" "all" {
  cluster_name = var.cluster
  depends_on   = [aws_eks_node_group.full, aws_eks_node_group.templated]
}

data "aws_eks_addon" "network" {
  cluster_name = var.cluster
  addon_name   = aws_eks_addon.network.addon_name
}

data "aws_eks_access_entry" "admin" {
  cluster_name  = var.cluster
  principal_arn = aws_eks_access_entry.admin.principal_arn
}

data "aws_eks_cluster" "main" {
  name = var.cluster
}

data "aws_eks_cluster_auth" "main" {
  name = var.cluster
}

data "aws_eks_cluster_versions" "supported" {
  default_only = true
}
