# The public registry and CodeDeploy, with an edit that changes or clears what can be.

variable "edited" { default = false }

locals {
  first    = !var.edited
  role     = "arn:aws:iam::123456789012:role/${local.first ? "first" : "second"}"
  listener = "arn:aws:elasticloadbalancing:eu-west-1:123456789012:listener/app/web/1"
  tags     = local.first ? { Team = "web", Old = "yes" } : { Team = "shop" }
}

resource "aws_ecrpublic_repository" "tools" {
  region          = "us-east-1"
  repository_name = "team/tools"
  force_destroy   = true
  tags            = local.tags
  catalog_data {
    about_text        = local.first ? "About" : null
    architectures     = [local.first ? "ARM" : "x86-64"]
    description       = "Tools"
    logo_image_blob   = base64encode("a picture")
    operating_systems = ["Linux"]
    usage_text        = "Run it"
  }
}

resource "aws_ecrpublic_repository" "plain" {
  region          = "us-east-1"
  repository_name = "plain"
}

resource "aws_ecrpublic_repository_policy" "tools" {
  region          = "us-east-1"
  repository_name = aws_ecrpublic_repository.tools.repository_name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = { AWS = local.role }, Action = "ecr-public:PutImage" }]
  })
}

data "aws_ecrpublic_authorization_token" "push" {
  region = "us-east-1"
}

data "aws_ecrpublic_images" "tools" {
  region          = "us-east-1"
  repository_name = aws_ecrpublic_repository.tools.id
}

resource "aws_codedeploy_app" "servers" {
  region           = "eu-west-1"
  name             = "servers"
  compute_platform = "Server"
  tags             = local.tags
}

resource "aws_codedeploy_app" "renamed" {
  name = local.first ? "old-name" : "new-name"
}

resource "aws_codedeploy_deployment_group" "servers" {
  region                      = "eu-west-1"
  app_name                    = aws_codedeploy_app.servers.name
  deployment_group_name       = "servers"
  service_role_arn            = local.role
  autoscaling_groups          = local.first ? ["web"] : []
  deployment_config_name      = local.first ? "CodeDeployDefault.AllAtOnce" : null
  outdated_instances_strategy = local.first ? "IGNORE" : "UPDATE"
  termination_hook_enabled    = local.first
  tags                        = local.tags
  alarm_configuration {
    enabled                   = true
    alarms                    = [local.first ? "errors" : "latency"]
    ignore_poll_alarm_failure = local.first
  }
  auto_rollback_configuration {
    enabled = true
    events  = [local.first ? "DEPLOYMENT_FAILURE" : "DEPLOYMENT_STOP_ON_ALARM"]
  }
  ec2_tag_filter {
    key   = "Role"
    type  = "KEY_AND_VALUE"
    value = local.first ? "web" : "shop"
  }
  on_premises_instance_tag_filter {
    key   = "Role"
    type  = "KEY_AND_VALUE"
    value = "web"
  }
  load_balancer_info {
    elb_info { name = "classic" }
    target_group_info { name = local.first ? "web" : "shop" }
  }
  trigger_configuration {
    trigger_name       = "failures"
    trigger_events     = [local.first ? "DeploymentFailure" : "InstanceFailure"]
    trigger_target_arn = "arn:aws:sns:eu-west-1:123456789012:failures"
  }
}

resource "aws_codedeploy_deployment_group" "blue_green" {
  app_name              = aws_codedeploy_app.servers.name
  deployment_group_name = local.first ? "blue-green" : "green-blue"
  service_role_arn      = local.role
  blue_green_deployment_config {
    deployment_ready_option {
      action_on_timeout    = "STOP_DEPLOYMENT"
      wait_time_in_minutes = local.first ? 10 : 20
    }
    green_fleet_provisioning_option { action = "DISCOVER_EXISTING" }
    terminate_blue_instances_on_deployment_success {
      action                           = "TERMINATE"
      termination_wait_time_in_minutes = local.first ? 5 : 0
    }
  }
  deployment_style {
    deployment_option = "WITH_TRAFFIC_CONTROL"
    deployment_type   = "BLUE_GREEN"
  }
  ec2_tag_set {
    ec2_tag_filter {
      key   = "Role"
      type  = "KEY_AND_VALUE"
      value = local.first ? "web" : "shop"
    }
  }
  ecs_service {
    cluster_name = "main"
    service_name = "web"
  }
  load_balancer_info {
    target_group_pair_info {
      prod_traffic_route { listener_arns = ["${local.listener}/1"] }
      test_traffic_route { listener_arns = ["${local.listener}/2"] }
      target_group { name = "blue" }
      target_group { name = "green" }
    }
  }
  dynamic "alarm_configuration" {
    for_each = local.first ? [1] : []
    content {
      enabled = true
      alarms  = ["errors"]
    }
  }
}
