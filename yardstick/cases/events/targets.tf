resource "aws_cloudwatch_event_target" "queue" {
  region         = local.region
  event_bus_name = aws_cloudwatch_event_bus.orders.name
  rule           = aws_cloudwatch_event_rule.large.name
  target_id      = "queue"
  arn            = "${local.queue}.fifo"
  input          = local.first ? jsonencode({ word = "first" }) : null
  force_destroy  = local.first

  sqs_target {
    message_group_id = local.word
  }
  dead_letter_config {
    arn = local.queue
  }
  retry_policy {
    maximum_event_age_in_seconds = local.first ? 120 : 240
    maximum_retry_attempts       = local.first ? 3 : 0
  }
}

resource "aws_cloudwatch_event_target" "task" {
  rule     = aws_cloudwatch_event_rule.hourly.name
  arn      = "arn:aws:ecs:eu-west-1:123456789012:cluster/main"
  role_arn = local.role

  ecs_target {
    task_definition_arn     = "arn:aws:ecs:eu-west-1:123456789012:task-definition/${local.word}:1"
    task_count              = local.first ? 2 : null
    launch_type             = local.first ? "FARGATE" : "EC2"
    platform_version        = local.first ? "1.4.0" : null
    group                   = local.first ? "jobs" : null
    propagate_tags          = local.first ? "TASK_DEFINITION" : null
    enable_ecs_managed_tags = local.first
    enable_execute_command  = local.first
    tags                    = local.tags

    capacity_provider_strategy {
      capacity_provider = local.word
      base              = 1
      weight            = 2
    }
    network_configuration {
      assign_public_ip = local.first
      security_groups  = ["sg-${local.word}"]
      subnets          = ["subnet-${local.word}"]
    }
    ordered_placement_strategy {
      type  = "spread"
      field = local.word
    }
    placement_constraint {
      type       = "memberOf"
      expression = "attribute:word == ${local.word}"
    }
  }
  input_transformer {
    input_paths    = { (local.word) = "$.id" }
    input_template = "\"<${local.word}>\""
  }
}

resource "aws_cloudwatch_event_target" "job" {
  rule       = aws_cloudwatch_event_rule.hourly.name
  target_id  = "job"
  arn        = "arn:aws:batch:eu-west-1:123456789012:job-queue/main"
  input_path = local.first ? "$.detail" : null

  batch_target {
    job_definition = local.word
    job_name       = local.word
    array_size     = local.first ? 4 : null
    job_attempts   = local.first ? 2 : null
  }
}

resource "aws_cloudwatch_event_target" "hook" {
  rule      = aws_cloudwatch_event_rule.hourly.name
  target_id = "hook"
  arn       = aws_cloudwatch_event_api_destination.hook.arn

  http_target {
    header_parameters       = local.tags
    query_string_parameters = local.tags
    path_parameter_values   = [local.word]
  }
}

resource "aws_cloudwatch_event_target" "stream" {
  rule      = aws_cloudwatch_event_rule.hourly.name
  target_id = "stream"
  arn       = "arn:aws:kinesis:eu-west-1:123456789012:stream/clicks"

  kinesis_target {
    partition_key_path = "$.${local.word}"
  }
}

resource "aws_cloudwatch_event_target" "statement" {
  rule      = aws_cloudwatch_event_rule.hourly.name
  target_id = "statement"
  arn       = "arn:aws:redshift:eu-west-1:123456789012:cluster:main"

  redshift_target {
    database            = local.word
    db_user             = local.first ? "admin" : null
    secrets_manager_arn = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:${local.word}"
    sql                 = "select '${local.word}'"
    statement_name      = local.word
    with_event          = local.first
  }
}

resource "aws_cloudwatch_event_target" "command" {
  event_bus_name = aws_cloudwatch_event_bus.orders.name
  rule           = aws_cloudwatch_event_rule.large.name
  target_id      = "command"
  arn            = "arn:aws:ssm:eu-west-1::document/AWS-RunShellScript"

  run_command_targets {
    key    = "tag:Word"
    values = [local.word]
  }
}

resource "aws_cloudwatch_event_target" "pipeline" {
  event_bus_name = aws_cloudwatch_event_bus.orders.name
  rule           = aws_cloudwatch_event_rule.large.name
  target_id      = "pipeline"
  arn            = "arn:aws:sagemaker:eu-west-1:123456789012:pipeline/main"

  sagemaker_pipeline_target {
    pipeline_parameter_list {
      name  = "word"
      value = local.word
    }
  }
}

resource "aws_cloudwatch_event_target" "mutation" {
  event_bus_name = aws_cloudwatch_event_bus.orders.name
  rule           = aws_cloudwatch_event_rule.large.name
  target_id      = "mutation"
  arn            = "arn:aws:appsync:eu-west-1:123456789012:endpoints/graphql-api/main"

  appsync_target {
    graphql_operation = "mutation { ${local.word} }"
  }
}
