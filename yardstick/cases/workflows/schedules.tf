resource "aws_scheduler_schedule_group" "nightly" {
  name = "nightly"
  tags = local.tags
}

resource "aws_scheduler_schedule_group" "plain" {
  name_prefix = "plain-"
}

resource "aws_scheduler_schedule" "task" {
  name                         = "task"
  group_name                   = aws_scheduler_schedule_group.nightly.name
  description                  = local.first ? "Runs a task" : null
  schedule_expression          = local.first ? "rate(1 day)" : "cron(0 3 * * ? *)"
  schedule_expression_timezone = local.first ? "Europe/Dublin" : null
  start_date                   = local.first ? "2090-01-01T00:00:00Z" : null
  end_date                     = local.first ? "2091-01-01T00:00:00Z" : "2092-01-01T00:00:00Z"
  state                        = local.first ? "DISABLED" : null
  kms_key_arn                  = local.first ? local.key : null
  action_after_completion      = local.first ? "DELETE" : "NONE"

  flexible_time_window {
    mode                      = local.first ? "FLEXIBLE" : "OFF"
    maximum_window_in_minutes = local.first ? 10 : null
  }
  target {
    arn      = "arn:aws:ecs:eu-west-1:123456789012:cluster/${local.word}"
    role_arn = local.role
    input    = local.first ? jsonencode({ a = 1 }) : null

    dead_letter_config {
      arn = "arn:aws:sqs:eu-west-1:123456789012:${local.word}"
    }
    retry_policy {
      maximum_event_age_in_seconds = local.first ? 600 : null
      maximum_retry_attempts       = local.first ? 3 : 0
    }
    ecs_parameters {
      task_definition_arn     = "arn:aws:ecs:eu-west-1:123456789012:task-definition/${local.word}:1"
      enable_ecs_managed_tags = local.first
      enable_execute_command  = local.first
      group                   = local.first ? "batch" : null
      launch_type             = local.first ? "FARGATE" : null
      platform_version        = local.first ? "1.4.0" : null
      propagate_tags          = local.first ? "TASK_DEFINITION" : null
      reference_id            = local.word
      tags                    = local.tags
      task_count              = local.first ? 2 : null

      capacity_provider_strategy {
        base              = 1
        capacity_provider = local.word
        weight            = 2
      }
      network_configuration {
        assign_public_ip = local.first
        security_groups  = local.first ? ["sg-1"] : null
        subnets          = ["subnet-${local.word}"]
      }
      placement_constraints {
        type       = "memberOf"
        expression = "task:group == ${local.word}"
      }
      placement_strategy {
        type  = local.first ? "binpack" : "spread"
        field = local.first ? "cpu" : "host"
      }
    }
  }
}

resource "aws_scheduler_schedule" "others" {
  name_prefix         = "others-"
  schedule_expression = "rate(1 hour)"

  flexible_time_window {
    mode = "OFF"
  }
  target {
    arn      = "arn:aws:sqs:eu-west-1:123456789012:orders.fifo"
    role_arn = local.role

    eventbridge_parameters {
      detail_type = local.word
      source      = local.word
    }
    kinesis_parameters {
      partition_key = local.word
    }
    sagemaker_pipeline_parameters {
      pipeline_parameter {
        name  = "size"
        value = local.word
      }
    }
    sqs_parameters {
      message_group_id = local.word
    }
  }
}
