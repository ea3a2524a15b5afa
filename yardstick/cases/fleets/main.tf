# Auto Scaling groups with every argument, and an edit that changes or clears each.

variable "given" {}
variable "edited" { default = false }

locals {
  first = !var.edited
}

# Its name is unknown at first, as it must be here: the peer plans a placeholder for the id of a known name.
resource "aws_launch_template" "late" {
  name_prefix   = "late-"
  instance_type = "t3.small"
}

resource "aws_autoscaling_group" "full" {
  region                           = "eu-west-1"
  name                             = "full"
  capacity_rebalance               = local.first
  context                          = "reserved"
  default_cooldown                 = local.first ? 100 : 200
  default_instance_warmup          = local.first ? 60 : 90
  desired_capacity                 = local.first ? 1 : 2
  enabled_metrics                  = local.first ? ["GroupMinSize", "GroupMaxSize"] : ["GroupMaxSize", "GroupTotalInstances"]
  force_delete                     = false
  force_delete_warm_pool           = local.first
  health_check_grace_period        = local.first ? 120 : null
  health_check_type                = local.first ? "EC2" : "ELB"
  ignore_failed_scaling_activities = local.first
  load_balancers                   = [local.first ? "blue" : "green"]
  max_instance_lifetime            = local.first ? 86400 : null
  max_size                         = local.first ? 3 : 4
  metrics_granularity              = "1Minute"
  min_size                         = local.first ? 1 : 2
  placement_group                  = local.first ? "racks" : null
  protect_from_scale_in            = local.first
  service_linked_role_arn          = "arn:aws:iam::123456789012:role/aws-service-role/autoscaling.amazonaws.com/${local.first ? "a" : "b"}"
  suspended_processes              = local.first ? ["AZRebalance"] : ["AlarmNotification"]
  target_group_arns                = [var.given.target_groups[local.first ? 0 : 1]]
  termination_policies             = local.first ? ["OldestInstance", "Default"] : null
  vpc_zone_identifier              = slice(var.given.subnets, 0, local.first ? 1 : 2)
  wait_for_capacity_timeout        = "2m"

  availability_zone_distribution {
    capacity_distribution_strategy = local.first ? "balanced-only" : "balanced-best-effort"
  }
  capacity_reservation_specification {
    capacity_reservation_preference = "capacity-reservations-first"
    capacity_reservation_target {
      capacity_reservation_ids = [local.first ? "cr-0a" : "cr-0b"]
    }
  }
  initial_lifecycle_hook {
    name                    = "launching"
    default_result          = "CONTINUE"
    heartbeat_timeout       = 75
    lifecycle_transition    = "autoscaling:EC2_INSTANCE_LAUNCHING"
    notification_metadata   = "hello"
    notification_target_arn = "arn:aws:sqs:eu-west-1:123456789012:hooks"
    role_arn                = "arn:aws:iam::123456789012:role/hooks"
  }
  dynamic "instance_maintenance_policy" {
    for_each = local.first ? [1] : []
    content {
      max_healthy_percentage = 120
      min_healthy_percentage = 80
    }
  }
  instance_refresh {
    strategy = "Rolling"
    triggers = ["tag"]
    preferences {
      auto_rollback                = true
      checkpoint_delay             = 600
      checkpoint_percentages       = [35, 100]
      instance_warmup              = 45
      max_healthy_percentage       = 150
      min_healthy_percentage       = 50
      scale_in_protected_instances = "Refresh"
      skip_matching                = true
      standby_instances            = "Terminate"
      alarm_specification {
        alarms = ["errors"]
      }
    }
  }
  launch_template {
    id      = var.given.templates[local.first ? 0 : 1]
    version = local.first ? "$Latest" : "1"
  }
  tag {
    key                 = "Name"
    value               = local.first ? "web" : "worker"
    propagate_at_launch = true
  }
  tag {
    key                 = local.first ? "Team" : "Owner"
    value               = "ops"
    propagate_at_launch = false
  }
  warm_pool {
    max_group_prepared_capacity = local.first ? 5 : null
    min_size                    = local.first ? 1 : 0
    pool_state                  = local.first ? "Running" : "Stopped"
    instance_reuse_policy {
      reuse_on_scale_in = local.first
    }
  }
}

resource "aws_autoscaling_group" "mixed" {
  name_prefix           = "mixed-"
  availability_zones    = local.first ? ["eu-west-1a"] : ["eu-west-1a", "eu-west-1b"]
  desired_capacity_type = local.first ? "vcpu" : "units"
  force_delete          = true
  max_size              = 8
  min_elb_capacity      = 1
  min_size              = 1

  capacity_reservation_specification {
    capacity_reservation_preference = "capacity-reservations-only"
    capacity_reservation_target {
      capacity_reservation_resource_group_arns = ["arn:aws:resource-groups:eu-west-1:123456789012:group/reserved"]
    }
  }
  instance_maintenance_policy {
    max_healthy_percentage = 110
    min_healthy_percentage = local.first ? 0 : 90
  }
  mixed_instances_policy {
    instances_distribution {
      on_demand_allocation_strategy            = "lowest-price"
      on_demand_base_capacity                  = local.first ? 1 : 0
      on_demand_percentage_above_base_capacity = local.first ? 25 : 0
      spot_allocation_strategy                 = "lowest-price"
      spot_instance_pools                      = 3
      spot_max_price                           = local.first ? "0.05" : null
    }
    launch_template {
      launch_template_specification {
        launch_template_id = var.given.templates[0]
        version            = "$Default"
      }
      override {
        instance_type     = "m5.large"
        weighted_capacity = local.first ? "2" : "4"
        launch_template_specification {
          launch_template_id = var.given.templates[1]
          version            = "1"
        }
      }
      override {
        instance_requirements {
          accelerator_manufacturers                        = ["nvidia"]
          accelerator_names                                = ["t4"]
          accelerator_types                                = ["gpu"]
          allowed_instance_types                           = ["g4dn.*"]
          bare_metal                                       = "excluded"
          burstable_performance                            = local.first ? "included" : null
          cpu_manufacturers                                = ["amd", "intel"]
          instance_generations                             = ["current"]
          local_storage                                    = "included"
          local_storage_types                              = ["ssd"]
          on_demand_max_price_percentage_over_lowest_price = 30
          require_hibernate_support                        = local.first
          spot_max_price_percentage_over_lowest_price      = 60
          accelerator_count {
            min = 1
            max = 2
          }
          accelerator_total_memory_mib {
            min = 1024
            max = 32768
          }
          baseline_ebs_bandwidth_mbps {
            min = 10
            max = 9000
          }
          memory_gib_per_vcpu {
            min = 0.5
            max = 8
          }
          memory_mib {
            min = 2048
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
            max = 900.5
          }
          vcpu_count {
            min = 2
            max = 16
          }
        }
      }
      override {
        instance_requirements {
          excluded_instance_types                                 = ["t2.*"]
          max_spot_price_as_percentage_of_optimal_on_demand_price = 80
          accelerator_count {
            max = 0
          }
          memory_mib {
            min = 1024
          }
          vcpu_count {
            min = 1
          }
        }
      }
    }
  }
}

resource "aws_autoscaling_group" "by_name" {
  availability_zones        = ["eu-west-1a"]
  max_size                  = 1
  min_size                  = 0
  wait_for_capacity_timeout = "0"

  launch_template {
    name = aws_launch_template.late.name
  }
  traffic_source {
    identifier = var.given.target_groups[local.first ? 0 : 1]
    type       = "elbv2"
  }
  dynamic "warm_pool" {
    for_each = local.first ? [1] : []
    content {
      min_size = 1
    }
  }
}

resource "aws_autoscaling_group" "mixed_by_name" {
  name                      = "mixed-by-name"
  availability_zones        = ["eu-west-1a"]
  max_size                  = 1
  min_size                  = 0
  wait_for_capacity_timeout = "0"

  mixed_instances_policy {
    instances_distribution {
      spot_allocation_strategy = "capacity-optimized"
    }
    launch_template {
      launch_template_specification {
        launch_template_name = aws_launch_template.late.name
      }
      override {
        instance_type = "m5.large"
        launch_template_specification {
          launch_template_name = aws_launch_template.late.name
        }
      }
    }
  }
}

resource "aws_autoscaling_group" "configured" {
  name                  = "configured"
  availability_zones    = ["eu-west-1a"]
  launch_configuration  = local.first ? "old" : "new"
  max_size              = 1
  min_size              = 1
  wait_for_elb_capacity = 1
}

resource "aws_autoscaling_traffic_source_attachment" "main" {
  region                 = "eu-west-1"
  autoscaling_group_name = aws_autoscaling_group.mixed_by_name.name

  traffic_source {
    identifier = var.given.target_groups[0]
    type       = "elbv2"
  }
}

resource "aws_autoscaling_schedule" "nightly" {
  region                 = "eu-west-1"
  autoscaling_group_name = aws_autoscaling_group.mixed_by_name.name
  scheduled_action_name  = "nightly"
  desired_capacity       = local.first ? 1 : -1
  end_time               = local.first ? "2041-01-02T15:04:05Z" : "2042-01-02T15:04:05Z"
  max_size               = local.first ? 2 : 0
  min_size               = local.first ? 1 : 0
  recurrence             = local.first ? "0 2 * * *" : "0 3 * * *"
  start_time             = local.first ? "2040-01-02T15:04:05Z" : "2040-06-02T15:04:05Z"
  time_zone              = local.first ? "Europe/Paris" : "Europe/Rome"
}

resource "aws_autoscaling_schedule" "off" {
  autoscaling_group_name = aws_autoscaling_group.mixed_by_name.name
  scheduled_action_name  = "off"
  recurrence             = "0 22 * * *"
}

data "aws_autoscaling_group" "full" {
  name = aws_autoscaling_group.full.id
}

data "aws_autoscaling_group" "mixed" {
  name = aws_autoscaling_group.mixed.id
}

data "aws_autoscaling_groups" "named" {
  names = [aws_autoscaling_group.mixed.id, aws_autoscaling_group.full.id]
  filter {
    name   = "key"
    values = ["Name"]
  }
}
