# ECS clusters, capacity providers and task definitions, with an edit that changes or clears what can be.

variable "edited" { default = false }

locals {
  first   = !var.edited
  role    = "arn:aws:iam::123456789012:role/tasks"
  key     = "arn:aws:kms:eu-west-1:123456789012:key/12345678-1234-1234-1234-123456789012"
  subnets = ["subnet-0000000000000000a", "subnet-0000000000000000b"]
  groups  = [local.first ? "sg-0000000000000000a" : "sg-0000000000000000b"]
  tags    = local.first ? { Team = "web", Old = "yes" } : { Team = "shop" }
}

resource "aws_ecs_cluster" "main" {
  region = "eu-west-1"
  name   = "main"
  tags   = local.tags
  setting {
    name  = "containerInsights"
    value = local.first ? "enabled" : "enhanced"
  }
  service_connect_defaults {
    namespace = "arn:aws:servicediscovery:eu-west-1:123456789012:namespace/ns-${local.first ? "a" : "b"}"
  }
  configuration {
    execute_command_configuration {
      kms_key_id = local.first ? local.key : null
      logging    = "OVERRIDE"
      log_configuration {
        cloud_watch_encryption_enabled = local.first
        cloud_watch_log_group_name     = "/commands"
        s3_bucket_encryption_enabled   = true
        s3_bucket_name                 = "commands"
        s3_key_prefix                  = local.first ? "main/" : null
      }
    }
    managed_storage_configuration {
      fargate_ephemeral_storage_kms_key_id = local.key
      kms_key_id                           = local.key
    }
  }
}

resource "aws_ecs_capacity_provider" "group" {
  region = "eu-west-1"
  name   = "group"
  tags   = local.tags
  auto_scaling_group_provider {
    auto_scaling_group_arn         = "arn:aws:autoscaling:eu-west-1:123456789012:autoScalingGroup:1:autoScalingGroupName/web"
    managed_draining               = local.first ? "ENABLED" : "DISABLED"
    managed_termination_protection = "DISABLED"
    managed_scaling {
      instance_warmup_period    = local.first ? 120 : 0
      maximum_scaling_step_size = 5
      minimum_scaling_step_size = 2
      status                    = "ENABLED"
      target_capacity           = local.first ? 80 : 90
    }
  }
}

resource "aws_ecs_capacity_provider" "managed" {
  name    = "managed"
  cluster = aws_ecs_cluster.main.name
  managed_instances_provider {
    infrastructure_role_arn = local.role
    propagate_tags          = local.first ? "CAPACITY_PROVIDER" : "NONE"
    infrastructure_optimization { scale_in_after = local.first ? 300 : -1 }
    instance_launch_template {
      capacity_option_type     = "SPOT"
      ec2_instance_profile_arn = "arn:aws:iam::123456789012:instance-profile/nodes"
      monitoring               = local.first ? "BASIC" : "DETAILED"
      network_configuration {
        subnets         = local.subnets
        security_groups = local.groups
      }
      storage_configuration { storage_size_gib = local.first ? 50 : 60 }
      instance_requirements {
        accelerator_manufacturers                        = ["nvidia"]
        accelerator_names                                = ["t4"]
        accelerator_types                                = ["gpu"]
        allowed_instance_types                           = ["g4dn.*"]
        bare_metal                                       = "excluded"
        burstable_performance                            = "included"
        cpu_manufacturers                                = ["intel"]
        instance_generations                             = ["current"]
        local_storage                                    = "included"
        local_storage_types                              = ["ssd"]
        on_demand_max_price_percentage_over_lowest_price = 20
        require_hibernate_support                        = true
        spot_max_price_percentage_over_lowest_price      = 30
        accelerator_count {
          min = 1
          max = 2
        }
        accelerator_total_memory_mib {
          min = 1024
          max = 32768
        }
        baseline_ebs_bandwidth_mbps {
          min = 100
          max = 5000
        }
        memory_gib_per_vcpu {
          min = 0.5
          max = 8
        }
        memory_mib {
          min = 1024
          max = 65536
        }
        network_bandwidth_gbps {
          min = 1.5
          max = 25
        }
        network_interface_count {
          min = 1
          max = 4
        }
        total_local_storage_gb {
          min = 10
          max = 500
        }
        vcpu_count {
          min = 1
          max = local.first ? 8 : 16
        }
      }
    }
  }
}

resource "aws_ecs_cluster_capacity_providers" "main" {
  region             = "eu-west-1"
  cluster_name       = aws_ecs_cluster.main.name
  capacity_providers = local.first ? ["FARGATE", aws_ecs_capacity_provider.group.name] : ["FARGATE"]
  default_capacity_provider_strategy {
    capacity_provider = "FARGATE"
    base              = local.first ? 1 : 0
    weight            = 100
  }
}

resource "aws_ecs_task_definition" "web" {
  region                   = "eu-west-1"
  family                   = "web"
  cpu                      = 256
  memory                   = 512
  enable_fault_injection   = true
  execution_role_arn       = local.role
  task_role_arn            = local.role
  ipc_mode                 = "task"
  pid_mode                 = "task"
  network_mode             = "awsvpc"
  requires_compatibilities = ["EC2", "FARGATE"]
  skip_destroy             = false
  track_latest             = false
  tags                     = local.tags
  container_definitions = jsonencode([
    {
      name         = "web"
      image        = local.first ? "nginx:1" : "nginx:2"
      portMappings = [{ containerPort = 80, name = "http" }]
      environment  = [{ name = "B", value = "a&b" }, { name = "A", value = "1" }]
      healthCheck  = { command = ["CMD", "true"] }
      dockerLabels = { tier = "front" }
    },
    { name = "proxy", image = "envoy", essential = false, cpu = 10, memory = 64, memoryReservation = 32 },
  ])
  ephemeral_storage { size_in_gib = 30 }
  placement_constraints {
    type       = "memberOf"
    expression = "attribute:ecs.os-type == linux"
  }
  proxy_configuration {
    type           = "APPMESH"
    container_name = "proxy"
    properties     = { AppPorts = "80", IgnoredUID = "1337" }
  }
  runtime_platform {
    cpu_architecture        = "ARM64"
    operating_system_family = "LINUX"
  }
  volume {
    name      = "host"
    host_path = "/srv"
  }
  volume {
    name                = "data"
    configure_at_launch = true
  }
  volume {
    name = "docker"
    docker_volume_configuration {
      autoprovision = true
      driver        = "local"
      driver_opts   = { type = "nfs" }
      labels        = { kept = "yes" }
      scope         = "shared"
    }
  }
  volume {
    name = "efs"
    efs_volume_configuration {
      file_system_id          = "fs-0123456789abcdef0"
      root_directory          = "/"
      transit_encryption      = "ENABLED"
      transit_encryption_port = 2999
      authorization_config {
        access_point_id = "fsap-0123456789abcdef0"
        iam             = "ENABLED"
      }
    }
  }
  volume {
    name = "fsx"
    fsx_windows_file_server_volume_configuration {
      file_system_id = "fs-0123456789abcdef1"
      root_directory = "share"
      authorization_config {
        credentials_parameter = "arn:aws:ssm:eu-west-1:123456789012:parameter/fsx"
        domain                = "corp.example.com"
      }
    }
  }
  volume {
    name = "files"
    s3files_volume_configuration {
      file_system_arn         = "arn:aws:s3files:eu-west-1:123456789012:file-system/fs-1"
      access_point_arn        = "arn:aws:s3files:eu-west-1:123456789012:file-system/fs-1/access-point/fsap-1"
      root_directory          = "/"
      transit_encryption_port = 3000
    }
  }
}

resource "aws_ecs_task_definition" "agent" {
  family                = "agent"
  track_latest          = true
  container_definitions = jsonencode([{ name = "agent", image = "agent", memory = 64, portMappings = [{ containerPort = 80 }] }])
  volume { name = "scratch" }
  volume {
    name = "docker"
    docker_volume_configuration { labels = { kept = "no" } }
  }
  volume {
    name = "efs"
    efs_volume_configuration { file_system_id = "fs-0123456789abcdef0" }
  }
}

data "aws_ecs_cluster" "main" {
  cluster_name = aws_ecs_cluster.main.arn
}

data "aws_ecs_clusters" "all" {
  depends_on = [aws_ecs_cluster.main]
}

data "aws_ecs_task_definition" "web" {
  task_definition = aws_ecs_task_definition.web.arn
}

data "aws_ecs_container_definition" "web" {
  task_definition = aws_ecs_task_definition.web.arn
  container_name  = "web"
}
