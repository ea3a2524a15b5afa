locals {
  balancing = "arn:aws:elasticloadbalancing:eu-west-1:123456789012"
  registry  = "arn:aws:servicediscovery:eu-west-1:123456789012:service/srv-a"
}

resource "aws_ecs_service" "full" {
  region                             = "eu-west-1"
  name                               = "full"
  cluster                            = aws_ecs_cluster.main.arn
  task_definition                    = aws_ecs_task_definition.web.arn
  desired_count                      = local.first ? 2 : 0
  availability_zone_rebalancing      = local.first ? "ENABLED" : "DISABLED"
  deployment_maximum_percent         = local.first ? 150 : null
  deployment_minimum_healthy_percent = local.first ? 0 : 50
  enable_ecs_managed_tags            = local.first
  enable_execute_command             = local.first
  force_delete                       = true
  force_new_deployment               = true
  health_check_grace_period_seconds  = local.first ? 30 : null
  platform_version                   = local.first ? "1.4.0" : "LATEST"
  propagate_tags                     = local.first ? "SERVICE" : "NONE"
  scheduling_strategy                = "REPLICA"
  sigint_rollback                    = true
  wait_for_steady_state              = true
  triggers                           = { release = local.first ? "1" : "2" }
  tags                               = local.tags
  alarms {
    alarm_names = ["errors"]
    enable      = true
    rollback    = local.first
  }
  capacity_provider_strategy {
    capacity_provider = "FARGATE"
    base              = 1
    weight            = local.first ? 10 : 20
  }
  deployment_circuit_breaker {
    enable   = true
    rollback = local.first
  }
  deployment_controller { type = "ECS" }
  deployment_configuration {
    strategy             = "CANARY"
    bake_time_in_minutes = local.first ? 5 : 0
    canary_configuration {
      canary_bake_time_in_minutes = 3
      canary_percent              = local.first ? 12.5 : 25
    }
    lifecycle_hook {
      hook_details     = jsonencode({ checks = local.first ? "few" : "all" })
      hook_target_arn  = "arn:aws:lambda:eu-west-1:123456789012:function:check"
      lifecycle_stages = ["PRE_SCALE_UP"]
      role_arn         = local.role
    }
  }
  load_balancer {
    container_name   = "web"
    container_port   = 80
    target_group_arn = "${local.balancing}:targetgroup/blue/1"
    advanced_configuration {
      alternate_target_group_arn = "${local.balancing}:targetgroup/green/1"
      production_listener_rule   = "${local.balancing}:listener-rule/app/web/1/1/1"
      test_listener_rule         = local.first ? "${local.balancing}:listener-rule/app/web/1/1/2" : null
      role_arn                   = local.role
    }
  }
  network_configuration {
    subnets          = local.subnets
    security_groups  = local.groups
    assign_public_ip = local.first
  }
  service_connect_configuration {
    enabled   = true
    namespace = "arn:aws:servicediscovery:eu-west-1:123456789012:namespace/ns-a"
    access_log_configuration {
      format                   = local.first ? "JSON" : "TEXT"
      include_query_parameters = "ENABLED"
    }
    log_configuration {
      log_driver = "awslogs"
      options    = { awslogs-group = "/connect" }
      secret_option {
        name       = "token"
        value_from = "arn:aws:ssm:eu-west-1:123456789012:parameter/token"
      }
    }
    service {
      port_name             = "http"
      discovery_name        = "web"
      ingress_port_override = local.first ? 8080 : null
      client_alias {
        dns_name = "web.local"
        port     = 80
        test_traffic_rules {
          header {
            name = "x-test"
            value { exact = "yes" }
          }
        }
      }
      timeout {
        idle_timeout_seconds        = 60
        per_request_timeout_seconds = 30
      }
      tls {
        kms_key  = local.key
        role_arn = local.role
        issuer_cert_authority { aws_pca_authority_arn = "arn:aws:acm-pca:eu-west-1:123456789012:certificate-authority/1" }
      }
    }
  }
  service_registries {
    registry_arn   = local.registry
    container_name = "web"
    container_port = 80
    port           = local.first ? 8080 : null
  }
  volume_configuration {
    name = "data"
    managed_ebs_volume {
      role_arn                   = local.role
      encrypted                  = true
      file_system_type           = "ext4"
      iops                       = 3000
      kms_key_id                 = local.key
      size_in_gb                 = local.first ? 10 : 20
      snapshot_id                = "snap-0123456789abcdef0"
      throughput                 = 125
      volume_initialization_rate = 100
      volume_type                = "gp3"
      tag_specifications {
        resource_type  = "volume"
        propagate_tags = "SERVICE"
        tags           = { Kind = "data" }
      }
    }
  }
  vpc_lattice_configurations {
    port_name        = "http"
    role_arn         = local.role
    target_group_arn = "arn:aws:vpc-lattice:eu-west-1:123456789012:targetgroup/tg-${local.first ? 1 : 2}"
  }
}

resource "aws_ecs_service" "classic" {
  name            = "classic"
  cluster         = aws_ecs_cluster.main.id
  task_definition = "${aws_ecs_task_definition.agent.family}:${aws_ecs_task_definition.agent.revision}"
  desired_count   = 1
  launch_type     = "EC2"
  iam_role        = local.role
  load_balancer {
    elb_name       = "classic"
    container_name = "agent"
    container_port = 80
  }
  ordered_placement_strategy {
    type  = local.first ? "binpack" : "spread"
    field = local.first ? "memory" : "instanceId"
  }
  placement_constraints {
    type       = local.first ? "memberOf" : "distinctInstance"
    expression = local.first ? "attribute:ecs.os-type == linux" : null
  }
  deployment_configuration {
    strategy = "LINEAR"
    linear_configuration {
      step_bake_time_in_minutes = 2
      step_percent              = local.first ? 20 : 50
    }
  }
  dynamic "service_registries" {
    for_each = local.first ? [1] : []
    content { registry_arn = local.registry }
  }
  dynamic "service_connect_configuration" {
    for_each = local.first ? [1] : []
    content { enabled = true }
  }
}

resource "aws_ecs_service" "daemon" {
  name                = "daemon"
  cluster             = aws_ecs_cluster.main.arn
  task_definition     = aws_ecs_task_definition.agent.arn
  scheduling_strategy = "DAEMON"
}

resource "aws_ecs_service" "external" {
  name    = "external"
  cluster = aws_ecs_cluster.main.arn
  deployment_controller { type = "EXTERNAL" }
}

resource "aws_ecs_task_set" "blue" {
  region                    = "eu-west-1"
  cluster                   = aws_ecs_cluster.main.name
  service                   = aws_ecs_service.external.name
  task_definition           = aws_ecs_task_definition.agent.arn
  external_id               = "blue"
  force_delete              = true
  launch_type               = "FARGATE"
  platform_version          = "1.4.0"
  wait_until_stable         = true
  wait_until_stable_timeout = "5m"
  tags                      = local.tags
  scale {
    unit  = "PERCENT"
    value = local.first ? 50 : 0
  }
  load_balancer {
    container_name   = "agent"
    container_port   = 80
    target_group_arn = "${local.balancing}:targetgroup/blue/1"
  }
  network_configuration {
    subnets          = local.subnets
    security_groups  = ["sg-0000000000000000a"]
    assign_public_ip = true
  }
  service_registries {
    registry_arn   = local.registry
    container_name = "agent"
    container_port = 80
    port           = 8080
  }
}

resource "aws_ecs_task_set" "green" {
  cluster         = aws_ecs_cluster.main.id
  service         = aws_ecs_service.external.id
  task_definition = aws_ecs_task_definition.agent.arn
  capacity_provider_strategy {
    capacity_provider = "FARGATE"
    base              = 1
    weight            = 1
  }
  load_balancer {
    container_name     = "agent"
    load_balancer_name = "classic"
  }
}

resource "aws_ecs_express_gateway_service" "shop" {
  region                  = "eu-west-1"
  service_name            = "shop"
  cluster                 = aws_ecs_cluster.main.name
  cpu                     = local.first ? "256" : "512"
  memory                  = "1024"
  execution_role_arn      = local.role
  infrastructure_role_arn = local.role
  task_role_arn           = local.role
  health_check_path       = local.first ? "/" : "/health"
  wait_for_steady_state   = true
  tags                    = local.tags
  network_configuration   = [{ subnets = local.subnets, security_groups = local.groups }]
  scaling_target = [
    { auto_scaling_metric = "AVERAGE_CPU", auto_scaling_target_value = 50, min_task_count = 1, max_task_count = local.first ? 2 : 4 }
  ]
  primary_container {
    image                  = "shop"
    container_port         = 8080
    command                = local.first ? ["serve"] : null
    aws_logs_configuration = [{ log_group = "/shop", log_stream_prefix = "web" }]
    repository_credentials { credentials_parameter = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:registry" }
    environment {
      name  = "B"
      value = "2"
    }
    environment {
      name  = "A"
      value = "1"
    }
    secret {
      name       = "TOKEN"
      value_from = "arn:aws:ssm:eu-west-1:123456789012:parameter/token"
    }
  }
}

data "aws_ecs_service" "full" {
  cluster_arn  = aws_ecs_cluster.main.arn
  service_name = aws_ecs_service.full.name
}
