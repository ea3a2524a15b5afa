locals {
  queue  = "arn:aws:sqs:eu-west-1:123456789012:${local.word}"
  secret = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:${local.word}"
  source = "arn:aws:sqs:eu-west-1:123456789012:source"
}

resource "aws_pipes_pipe" "enriched" {
  name_prefix        = "enriched-"
  description        = local.first ? "Calls an API" : null
  desired_state      = local.first ? "STOPPED" : null
  enrichment         = "arn:aws:events:eu-west-1:123456789012:api-destination/${local.word}"
  kms_key_identifier = local.key
  role_arn           = local.role
  source             = local.source
  target             = local.queue
  tags               = local.tags

  enrichment_parameters {
    input_template = local.first ? local.word : null
    http_parameters {
      header_parameters       = local.tags
      path_parameter_values   = [local.word]
      query_string_parameters = local.first ? local.tags : null
    }
  }
  log_configuration {
    level                  = local.first ? "TRACE" : "ERROR"
    include_execution_data = local.first ? ["ALL"] : null
    cloudwatch_logs_log_destination {
      log_group_arn = "arn:aws:logs:eu-west-1:123456789012:log-group:${local.word}"
    }
    firehose_log_destination {
      delivery_stream_arn = "arn:aws:firehose:eu-west-1:123456789012:deliverystream/${local.word}"
    }
    s3_log_destination {
      bucket_name   = local.word
      bucket_owner  = "123456789012"
      output_format = "json"
      prefix        = local.first ? local.word : null
    }
  }
  source_parameters {
    sqs_queue_parameters {
      batch_size                         = local.first ? 5 : 10
      maximum_batching_window_in_seconds = local.first ? 5 : 10
    }
    filter_criteria {
      filter {
        pattern = jsonencode({ source = [local.word] })
      }
    }
  }
  target_parameters {
    input_template = local.first ? local.word : null
    http_parameters {
      header_parameters       = local.tags
      path_parameter_values   = [local.word]
      query_string_parameters = local.first ? local.tags : null
    }
  }
}

resource "aws_pipes_pipe" "dynamodb" {
  name     = "dynamodb"
  role_arn = local.role
  source   = local.source
  target   = local.queue

  source_parameters {
    dynamodb_stream_parameters {
      batch_size                         = local.first ? 5 : 10
      maximum_batching_window_in_seconds = local.first ? 5 : 10
      maximum_record_age_in_seconds      = local.first ? 600 : -1
      maximum_retry_attempts             = local.first ? 2 : 3
      on_partial_batch_item_failure      = local.first ? "AUTOMATIC_BISECT" : null
      parallelization_factor             = local.first ? 2 : 1
      dead_letter_config {
        arn = local.queue
      }
      starting_position = "LATEST"
    }
  }
  target_parameters {
    batch_job_parameters {
      job_definition = local.word
      job_name       = local.word
      parameters     = local.first ? local.tags : null
      array_properties {
        size = local.first ? 2 : 3
      }
      container_overrides {
        command       = ["echo", local.word]
        instance_type = local.first ? "m5.large" : null
        environment {
          name  = "WORD"
          value = local.word
        }
        resource_requirement {
          type  = "VCPU"
          value = local.first ? "1" : "2"
        }
      }
      depends_on {
        job_id = local.word
        type   = "SEQUENTIAL"
      }
      retry_strategy {
        attempts = local.first ? 2 : 3
      }
    }
  }
}

resource "aws_pipes_pipe" "kinesis" {
  name     = "kinesis"
  role_arn = local.role
  source   = local.source
  target   = local.queue

  source_parameters {
    kinesis_stream_parameters {
      batch_size                         = local.first ? 5 : 10
      maximum_batching_window_in_seconds = local.first ? 5 : 10
      maximum_record_age_in_seconds      = local.first ? 600 : -1
      maximum_retry_attempts             = local.first ? 2 : 3
      on_partial_batch_item_failure      = local.first ? "AUTOMATIC_BISECT" : null
      parallelization_factor             = local.first ? 2 : 1
      dead_letter_config {
        arn = local.queue
      }
      starting_position           = "AT_TIMESTAMP"
      starting_position_timestamp = "2026-01-01T00:00:00Z"
    }
  }
  target_parameters {
    ecs_task_parameters {
      task_definition_arn     = "arn:aws:ecs:eu-west-1:123456789012:task-definition/${local.word}:1"
      enable_ecs_managed_tags = local.first
      enable_execute_command  = local.first
      group                   = local.word
      launch_type             = local.first ? "FARGATE" : null
      platform_version        = local.first ? "1.4.0" : null
      propagate_tags          = local.first ? "TASK_DEFINITION" : null
      reference_id            = local.word
      tags                    = local.tags
      task_count              = local.first ? 2 : 1
      capacity_provider_strategy {
        base              = 1
        capacity_provider = local.word
        weight            = 2
      }
      network_configuration {
        aws_vpc_configuration {
          assign_public_ip = local.first ? "ENABLED" : "DISABLED"
          security_groups  = ["sg-${local.word}"]
          subnets          = ["subnet-${local.word}"]
        }
      }
      overrides {
        cpu                = "256"
        memory             = local.first ? "512" : "1024"
        execution_role_arn = local.role
        task_role_arn      = local.first ? local.role : null
        # The peer cannot read environment_file or resource_requirement back, so both are left out.
        container_override {
          name               = "web"
          command            = [local.word]
          cpu                = 128
          memory             = 256
          memory_reservation = 128
          environment {
            name  = "WORD"
            value = local.word
          }
        }
        ephemeral_storage {
          size_in_gib = local.first ? 30 : 40
        }
        inference_accelerator_override {
          device_name = local.word
          device_type = "eia2.medium"
        }
      }
      placement_constraint {
        type       = "memberOf"
        expression = local.word
      }
      placement_strategy {
        type  = "spread"
        field = local.word
      }
    }
  }
}

resource "aws_pipes_pipe" "activemq" {
  name     = "activemq"
  role_arn = local.role
  source   = local.source
  target   = local.queue

  source_parameters {
    activemq_broker_parameters {
      batch_size                         = local.first ? 5 : 10
      maximum_batching_window_in_seconds = local.first ? 5 : 10
      queue_name                         = "orders"
      credentials {
        basic_auth = local.secret
      }
    }
  }
  target_parameters {
    cloudwatch_logs_parameters {
      log_stream_name = local.word
      timestamp       = local.first ? "$.time" : null
    }
  }
}

resource "aws_pipes_pipe" "rabbitmq" {
  name     = "rabbitmq"
  role_arn = local.role
  source   = local.source
  target   = local.queue

  source_parameters {
    rabbitmq_broker_parameters {
      batch_size                         = local.first ? 5 : 10
      maximum_batching_window_in_seconds = local.first ? 5 : 10
      queue_name                         = "orders"
      virtual_host                       = "/shop"
      credentials {
        basic_auth = local.secret
      }
    }
  }
  target_parameters {
    eventbridge_event_bus_parameters {
      detail_type = local.word
      endpoint_id = local.first ? "abc.def" : null
      resources   = [local.role]
      source      = local.word
      time        = "$.time"
    }
  }
}

resource "aws_pipes_pipe" "msk" {
  name     = "msk"
  role_arn = local.role
  source   = local.source
  target   = local.queue

  source_parameters {
    managed_streaming_kafka_parameters {
      batch_size                         = local.first ? 5 : 10
      maximum_batching_window_in_seconds = local.first ? 5 : 10
      consumer_group_id                  = "shop"
      starting_position                  = "LATEST"
      topic_name                         = "orders"
      credentials {
        client_certificate_tls_auth = local.first ? local.secret : null
        sasl_scram_512_auth         = local.first ? null : local.secret
      }
    }
  }
  target_parameters {
    redshift_data_parameters {
      database           = local.word
      db_user            = local.first ? "shop" : null
      secret_manager_arn = local.secret
      sqls               = ["select 1"]
      statement_name     = local.word
      with_event         = local.first
    }
  }
}

resource "aws_pipes_pipe" "kafka" {
  name     = "kafka"
  role_arn = local.role
  source   = local.source
  target   = local.queue

  source_parameters {
    self_managed_kafka_parameters {
      batch_size                         = local.first ? 5 : 10
      maximum_batching_window_in_seconds = local.first ? 5 : 10
      additional_bootstrap_servers       = ["b.example.com:9092"]
      consumer_group_id                  = "shop"
      server_root_ca_certificate         = local.secret
      starting_position                  = "LATEST"
      topic_name                         = "orders"
      credentials {
        basic_auth          = local.first ? local.secret : null
        sasl_scram_256_auth = local.first ? null : local.secret
      }
      vpc {
        security_groups = ["sg-${local.word}"]
        subnets         = ["subnet-${local.word}"]
      }
    }
  }
  target_parameters {
    sagemaker_pipeline_parameters {
      pipeline_parameter {
        name  = "size"
        value = local.word
      }
    }
  }
}

resource "aws_pipes_pipe" "to_stream" {
  name     = "to_stream"
  role_arn = local.role
  source   = local.source
  target   = local.queue

  source_parameters {
    sqs_queue_parameters {
      batch_size                         = local.first ? 5 : 10
      maximum_batching_window_in_seconds = local.first ? 5 : 10
    }
  }
  target_parameters {
    kinesis_stream_parameters {
      partition_key = local.word
    }
  }
}

resource "aws_pipes_pipe" "to_function" {
  name     = "to_function"
  role_arn = local.role
  source   = local.source
  target   = local.queue

  source_parameters {
    sqs_queue_parameters {
      batch_size                         = local.first ? 5 : 10
      maximum_batching_window_in_seconds = local.first ? 5 : 10
    }
  }
  target_parameters {
    lambda_function_parameters {
      invocation_type = local.first ? "FIRE_AND_FORGET" : "REQUEST_RESPONSE"
    }
  }
}

resource "aws_pipes_pipe" "to_queue" {
  name     = "to_queue"
  role_arn = local.role
  source   = local.source
  target   = local.queue

  source_parameters {
    sqs_queue_parameters {
      batch_size                         = local.first ? 5 : 10
      maximum_batching_window_in_seconds = local.first ? 5 : 10
    }
  }
  target_parameters {
    sqs_queue_parameters {
      message_deduplication_id = local.first ? local.word : null
      message_group_id         = local.word
    }
  }
}

resource "aws_pipes_pipe" "to_machine" {
  name     = "to_machine"
  role_arn = local.role
  source   = local.source
  target   = local.queue

  source_parameters {
    sqs_queue_parameters {
      batch_size                         = local.first ? 5 : 10
      maximum_batching_window_in_seconds = local.first ? 5 : 10
    }
  }
  target_parameters {
    step_function_state_machine_parameters {
      invocation_type = "FIRE_AND_FORGET"
    }
  }
}
