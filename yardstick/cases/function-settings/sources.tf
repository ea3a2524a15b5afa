resource "aws_lambda_event_source_mapping" "queue" {
  region                             = local.region
  event_source_arn                   = "arn:aws:sqs:eu-west-1:123456789012:jobs"
  function_name                      = local.first ? "web" : aws_lambda_alias.split.arn
  enabled                            = local.first
  batch_size                         = local.first ? 5 : 20
  maximum_batching_window_in_seconds = local.first ? 30 : null
  function_response_types            = local.first ? ["ReportBatchItemFailures"] : null
  kms_key_arn                        = local.first ? local.key : null
  tags                               = local.tags

  filter_criteria {
    filter {
      pattern = jsonencode({ body = [local.word] })
    }
  }
  metrics_config {
    metrics = ["EventCount"]
  }
  scaling_config {
    maximum_concurrency = local.first ? 5 : 10
  }
}

resource "aws_lambda_event_source_mapping" "cleared" {
  event_source_arn = "arn:aws:sqs:eu-west-1:123456789012:mail"
  function_name    = var.given.function

  dynamic "filter_criteria" {
    for_each = local.once
    content {
      filter {
        pattern = jsonencode({ body = ["mail"] })
      }
    }
  }
  dynamic "metrics_config" {
    for_each = local.once
    content {
      metrics = ["EventCount"]
    }
  }
  dynamic "scaling_config" {
    for_each = local.once
    content {
      maximum_concurrency = 3
    }
  }
}

resource "aws_lambda_event_source_mapping" "stream" {
  event_source_arn               = "arn:aws:kinesis:eu-west-1:123456789012:stream/clicks"
  function_name                  = "web"
  starting_position              = "AT_TIMESTAMP"
  starting_position_timestamp    = "2026-01-02T15:04:05Z"
  bisect_batch_on_function_error = local.first
  maximum_record_age_in_seconds  = local.first ? 120 : -1
  maximum_retry_attempts         = local.first ? 0 : 3
  parallelization_factor         = local.first ? 2 : 4
  tumbling_window_in_seconds     = local.first ? 60 : null

  destination_config {
    on_failure {
      destination_arn = local.queue
    }
  }
}

resource "aws_lambda_event_source_mapping" "managed_kafka" {
  event_source_arn  = "arn:aws:kafka:eu-west-1:123456789012:cluster/events/1"
  function_name     = "web"
  starting_position = "LATEST"
  topics            = ["orders"]

  amazon_managed_kafka_event_source_config {
    consumer_group_id = "web"
    schema_registry_config {
      event_record_format = "JSON"
      schema_registry_uri = "https://schemas.example.com"
      access_config {
        type = "BASIC_AUTH"
        uri  = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:schemas"
      }
      schema_validation_config {
        attribute = "KEY"
      }
    }
  }
  provisioned_poller_config {
    minimum_pollers   = local.first ? 1 : 2
    maximum_pollers   = local.first ? 10 : 20
    poller_group_name = local.word
  }
}

resource "aws_lambda_event_source_mapping" "own_kafka" {
  function_name     = "web"
  starting_position = "LATEST"
  topics            = ["refunds"]

  self_managed_event_source {
    endpoints = { KAFKA_BOOTSTRAP_SERVERS = "a.example.com:9092,b.example.com:9092" }
  }
  self_managed_kafka_event_source_config {
    consumer_group_id = "web"
    schema_registry_config {
      event_record_format = "SOURCE"
      schema_registry_uri = "https://schemas.example.com"
      access_config {
        type = "BASIC_AUTH"
        uri  = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:schemas"
      }
      schema_validation_config {
        attribute = "VALUE"
      }
    }
  }
  source_access_configuration {
    type = "SASL_SCRAM_512_AUTH"
    uri  = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:${local.word}"
  }
}

resource "aws_lambda_event_source_mapping" "broker" {
  event_source_arn = "arn:aws:mq:eu-west-1:123456789012:broker:main:b-1"
  function_name    = "web"
  queues           = ["jobs"]
}

resource "aws_lambda_event_source_mapping" "documents" {
  event_source_arn  = "arn:aws:rds:eu-west-1:123456789012:cluster:documents"
  function_name     = "web"
  starting_position = "LATEST"

  document_db_event_source_config {
    database_name   = "shop"
    collection_name = local.word
    full_document   = local.first ? "UpdateLookup" : null
  }
}
