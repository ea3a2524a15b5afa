# AWS Batch, with an edit that changes environments in place and revises job definitions.

variable "edited" { default = false }

locals {
  first   = !var.edited
  role    = "arn:aws:iam::123456789012:role/batch"
  subnets = [local.first ? "subnet-0000000000000000a" : "subnet-0000000000000000b"]
  groups  = [local.first ? "sg-0000000000000000a" : "sg-0000000000000000b"]
  tags    = local.first ? { Team = "web", Old = "yes" } : { Team = "shop" }
  image   = local.first ? "busybox:1" : "busybox:2"
  needs   = [{ type = "VCPU", value = "1" }, { type = "MEMORY", value = "2048" }]
}

resource "aws_batch_compute_environment" "spot" {
  region = "eu-west-1"
  name   = "spot"
  type   = "MANAGED"
  state  = local.first ? "ENABLED" : "DISABLED"
  tags   = local.tags
  compute_resources {
    type                = "SPOT"
    allocation_strategy = local.first ? "SPOT_CAPACITY_OPTIMIZED" : "SPOT_PRICE_CAPACITY_OPTIMIZED"
    bid_percentage      = local.first ? 50 : 60
    desired_vcpus       = local.first ? 4 : 8
    min_vcpus           = local.first ? 2 : 0
    max_vcpus           = 16
    ec2_key_pair        = local.first ? "admin" : null
    image_id            = local.first ? "ami-0000000000000000a" : null
    instance_role       = "arn:aws:iam::123456789012:instance-profile/batch"
    instance_type       = [local.first ? "m5" : "m6i"]
    placement_group     = "close"
    spot_iam_fleet_role = local.role
    security_group_ids  = local.groups
    subnets             = local.subnets
    tags                = local.tags
    ec2_configuration {
      image_type               = "EKS_AL2023"
      image_id_override        = "ami-0000000000000000b"
      image_kubernetes_version = local.first ? "1.32" : "1.33"
    }
    launch_template {
      launch_template_id = "lt-0000000000000000a"
      version            = local.first ? "1" : "2"
    }
  }
  eks_configuration {
    eks_cluster_arn      = "arn:aws:eks:eu-west-1:123456789012:cluster/main"
    kubernetes_namespace = "batch"
  }
  update_policy {
    job_execution_timeout_minutes = local.first ? 60 : 90
    terminate_jobs_on_update      = local.first
  }
}

resource "aws_batch_compute_environment" "fargate" {
  name_prefix  = "fargate-"
  type         = "MANAGED"
  service_role = local.role
  compute_resources {
    type               = "FARGATE"
    max_vcpus          = local.first ? 8 : 16
    security_group_ids = local.groups
    subnets            = local.subnets
  }
}

resource "aws_batch_scheduling_policy" "fair" {
  region = "eu-west-1"
  name   = "fair"
  tags   = local.tags
  fair_share_policy {
    compute_reservation = local.first ? 10 : 0
    share_decay_seconds = 3600
    share_distribution {
      share_identifier = "web*"
      weight_factor    = local.first ? 0.5 : 2
    }
  }
}

resource "aws_batch_job_queue" "main" {
  region                = "eu-west-1"
  name                  = "main"
  priority              = local.first ? 1 : 2
  state                 = local.first ? "ENABLED" : "DISABLED"
  scheduling_policy_arn = aws_batch_scheduling_policy.fair.arn
  tags                  = local.tags
  compute_environment_order {
    order               = local.first ? 0 : 1
    compute_environment = aws_batch_compute_environment.fargate.arn
  }
  job_state_time_limit_action {
    action           = "CANCEL"
    max_time_seconds = local.first ? 600 : 900
    reason           = "MISCONFIGURATION:JOB_RESOURCE_REQUIREMENT"
    state            = "RUNNABLE"
  }
}

resource "aws_batch_job_definition" "container" {
  region                     = "eu-west-1"
  name                       = "container"
  type                       = "container"
  deregister_on_new_revision = true
  parameters                 = local.first ? { input = "a" } : null
  platform_capabilities      = ["FARGATE"]
  propagate_tags             = local.first
  scheduling_priority        = 5
  tags                       = local.tags
  container_properties = jsonencode({
    image                = local.image
    resourceRequirements = local.needs
    environment          = [{ name = "B", value = "a&b" }, { name = "A", value = "1" }]
  })
  retry_strategy {
    attempts = 3
    evaluate_on_exit {
      action           = "RETRY"
      on_exit_code     = "1*"
      on_reason        = "Lost*"
      on_status_reason = "Host*"
    }
  }
  timeout { attempt_duration_seconds = local.first ? 60 : 120 }
}

resource "aws_batch_job_definition" "tasks" {
  name                       = "tasks"
  type                       = "container"
  deregister_on_new_revision = false
  ecs_properties = jsonencode({
    taskProperties = [{ containers = [{ name = "main", image = local.image, resourceRequirements = local.needs }] }]
  })
}

resource "aws_batch_job_definition" "nodes" {
  name = "nodes"
  type = "multinode"
  node_properties = jsonencode({
    mainNode            = 0
    numNodes            = 2
    nodeRangeProperties = [{ targetNodes = "0:", container = { image = "busybox", resourceRequirements = local.needs } }]
  })
}

resource "aws_batch_job_definition" "pod" {
  name = "pod"
  type = "container"
  eks_properties {
    pod_properties {
      dns_policy              = "ClusterFirst"
      host_network            = false
      service_account_name    = "jobs"
      share_process_namespace = true
      image_pull_secret { name = "registry" }
      metadata { labels = { tier = "batch" } }
      containers {
        name              = "main"
        image             = local.image
        image_pull_policy = "Always"
        command           = ["sh"]
        args              = ["-c", "true"]
        env {
          name  = "A"
          value = "1"
        }
        resources {
          limits   = { cpu = "1", memory = "1024Mi" }
          requests = { cpu = "1" }
        }
        security_context {
          allow_privilege_escalation = true
          privileged                 = true
          read_only_root_file_system = true
          run_as_group               = 1000
          run_as_non_root            = true
          run_as_user                = 1000
        }
        volume_mounts {
          name       = "scratch"
          mount_path = "/scratch"
          read_only  = true
        }
      }
      init_containers {
        name              = "prepare"
        image             = local.image
        image_pull_policy = "Always"
        command           = ["sh"]
        args              = ["-c", "true"]
        env {
          name  = "A"
          value = "1"
        }
        resources {
          limits   = { cpu = "1", memory = "1024Mi" }
          requests = { cpu = "1" }
        }
        security_context {
          allow_privilege_escalation = true
          privileged                 = true
          read_only_root_file_system = true
          run_as_group               = 1000
          run_as_non_root            = true
          run_as_user                = 1000
        }
        volume_mounts {
          name       = "scratch"
          mount_path = "/scratch"
          read_only  = true
        }
      }
      volumes {
        name = "scratch"
        empty_dir {
          medium     = "Memory"
          size_limit = "1Gi"
        }
      }
      volumes {
        name = "host"
        host_path { path = "/srv" }
      }
      volumes {
        name = "secret"
        secret {
          secret_name = "token"
          optional    = true
        }
      }
    }
  }
}

data "aws_batch_compute_environment" "spot" {
  name = aws_batch_compute_environment.spot.name
}

data "aws_batch_job_queue" "main" {
  name = aws_batch_job_queue.main.name
}

data "aws_batch_scheduling_policy" "fair" {
  arn = aws_batch_scheduling_policy.fair.arn
}

data "aws_batch_job_definition" "nodes" {
  name       = "nodes"
  depends_on = [aws_batch_job_definition.nodes]
}

data "aws_batch_job_definition" "pod" {
  arn = aws_batch_job_definition.pod.arn
}
