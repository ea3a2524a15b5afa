locals {
  function = "arn:aws:lambda:eu-west-1:123456789012:function:${local.word}"
  secret   = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:${local.word}"
}

resource "aws_kinesis_firehose_delivery_stream" "parquet" {
  name        = "parquet"
  destination = "extended_s3"
  tags        = local.tags

  server_side_encryption {
    enabled  = local.first
    key_type = local.first ? "CUSTOMER_MANAGED_CMK" : null
    key_arn  = local.first ? local.key : null
  }
  extended_s3_configuration {
    bucket_arn          = "arn:aws:s3:::${local.word}"
    role_arn            = local.role
    buffering_interval  = local.first ? 120 : 240
    buffering_size      = local.first ? 64 : 128
    compression_format  = local.first ? "GZIP" : null
    error_output_prefix = local.first ? local.word : null
    kms_key_arn         = local.first ? local.key : null
    prefix              = local.first ? local.word : null
    custom_time_zone    = local.first ? "Europe/Dublin" : null
    file_extension      = local.first ? ".parquet" : null
    s3_backup_mode      = "Enabled"
    cloudwatch_logging_options {
      enabled         = true
      log_group_name  = local.word
      log_stream_name = local.word
    }
    processing_configuration {
      enabled = local.first
      processors {
        type = "Lambda"
        parameters {
          parameter_name  = "LambdaArn"
          parameter_value = local.function
        }
      }
    }
    s3_backup_configuration {
      bucket_arn          = "arn:aws:s3:::${local.word}"
      role_arn            = local.role
      buffering_interval  = local.first ? 120 : 240
      buffering_size      = local.first ? 2 : 3
      compression_format  = local.first ? "GZIP" : null
      error_output_prefix = local.first ? local.word : null
      kms_key_arn         = local.first ? local.key : null
      prefix              = local.first ? local.word : null
      cloudwatch_logging_options {
        enabled         = true
        log_group_name  = local.word
        log_stream_name = local.word
      }
    }
    dynamic_partitioning_configuration {
      enabled        = true
      retry_duration = local.first ? 100 : 200
    }
    data_format_conversion_configuration {
      enabled = true
      input_format_configuration {
        deserializer {
          open_x_json_ser_de {
            case_insensitive                         = var.edited
            column_to_json_key_mappings              = local.first ? local.tags : null
            convert_dots_in_json_keys_to_underscores = local.first
          }
        }
      }
      output_format_configuration {
        serializer {
          parquet_ser_de {
            block_size_bytes              = local.first ? 134217728 : null
            compression                   = local.first ? "GZIP" : null
            enable_dictionary_compression = local.first
            max_padding_bytes             = local.first ? 16 : null
            page_size_bytes               = local.first ? 131072 : null
            writer_version                = local.first ? "V2" : null
          }
        }
      }
      schema_configuration {
        catalog_id    = "123456789012"
        database_name = local.word
        region        = "eu-west-1"
        role_arn      = local.role
        table_name    = local.word
        version_id    = local.first ? "2" : null
      }
    }
  }
}

resource "aws_kinesis_firehose_delivery_stream" "orc" {
  name        = "orc"
  destination = "extended_s3"

  kinesis_source_configuration {
    kinesis_stream_arn = "arn:aws:kinesis:eu-west-1:123456789012:stream/source"
    role_arn           = "arn:aws:iam::123456789012:role/source"
  }
  extended_s3_configuration {
    bucket_arn         = "arn:aws:s3:::orc"
    role_arn           = local.role
    buffering_interval = local.first ? 120 : 240
    buffering_size     = local.first ? 64 : 128
    data_format_conversion_configuration {
      enabled = true
      input_format_configuration {
        deserializer {
          hive_json_ser_de {
            timestamp_formats = local.first ? ["millis"] : null
          }
        }
      }
      output_format_configuration {
        serializer {
          orc_ser_de {
            block_size_bytes                        = local.first ? 134217728 : null
            bloom_filter_columns                    = [local.word]
            bloom_filter_false_positive_probability = local.first ? 0.1 : null
            compression                             = local.first ? "ZLIB" : null
            dictionary_key_threshold                = local.first ? 0.5 : null
            enable_padding                          = local.first
            format_version                          = local.first ? "V0_11" : null
            padding_tolerance                       = local.first ? 0.1 : null
            row_index_stride                        = local.first ? 2000 : null
            stripe_size_bytes                       = local.first ? 16777216 : null
          }
        }
      }
      schema_configuration {
        catalog_id    = "123456789012"
        database_name = local.word
        region        = "eu-west-1"
        role_arn      = local.role
        table_name    = local.word
        version_id    = local.first ? "2" : null
      }
    }
  }
}

resource "aws_kinesis_firehose_delivery_stream" "elasticsearch" {
  name        = "elasticsearch"
  destination = "elasticsearch"

  msk_source_configuration {
    msk_cluster_arn     = "arn:aws:kafka:eu-west-1:123456789012:cluster/source/1"
    read_from_timestamp = "2026-01-01T00:00:00Z"
    topic_name          = "orders"
    authentication_configuration {
      connectivity = "PRIVATE"
      role_arn     = "arn:aws:iam::123456789012:role/source"
    }
  }
  elasticsearch_configuration {
    buffering_interval    = local.first ? 120 : 240
    buffering_size        = local.first ? 2 : 3
    retry_duration        = local.first ? 100 : 200
    role_arn              = local.role
    index_name            = local.word
    s3_backup_mode        = "AllDocuments"
    index_rotation_period = local.first ? "OneHour" : null
    type_name             = local.word
    domain_arn            = "arn:aws:es:eu-west-1:123456789012:domain/${local.word}"
    cloudwatch_logging_options {
      enabled         = true
      log_group_name  = local.word
      log_stream_name = local.word
    }
    processing_configuration {
      enabled = local.first
      processors {
        type = "Lambda"
        parameters {
          parameter_name  = "LambdaArn"
          parameter_value = local.function
        }
      }
    }
    s3_configuration {
      bucket_arn          = "arn:aws:s3:::${local.word}"
      role_arn            = local.role
      buffering_interval  = local.first ? 120 : 240
      buffering_size      = local.first ? 2 : 3
      compression_format  = local.first ? "GZIP" : null
      error_output_prefix = local.first ? local.word : null
      kms_key_arn         = local.first ? local.key : null
      prefix              = local.first ? local.word : null
      cloudwatch_logging_options {
        enabled         = true
        log_group_name  = local.word
        log_stream_name = local.word
      }
    }
    vpc_config {
      role_arn           = "arn:aws:iam::123456789012:role/network"
      security_group_ids = ["sg-1"]
      subnet_ids         = ["subnet-1"]
    }
  }
}

resource "aws_kinesis_firehose_delivery_stream" "opensearch" {
  name        = "opensearch"
  destination = "opensearch"

  server_side_encryption {
    enabled = var.edited
  }
  opensearch_configuration {
    buffering_interval    = local.first ? 120 : 240
    buffering_size        = local.first ? 2 : 3
    retry_duration        = local.first ? 100 : 200
    role_arn              = local.role
    index_name            = local.word
    s3_backup_mode        = "AllDocuments"
    index_rotation_period = local.first ? "OneHour" : null
    type_name             = local.word
    cluster_endpoint      = "https://${local.word}.example.com"
    document_id_options {
      default_document_id_format = local.first ? "NO_DOCUMENT_ID" : "FIREHOSE_DEFAULT"
    }
    cloudwatch_logging_options {
      enabled         = true
      log_group_name  = local.word
      log_stream_name = local.word
    }
    processing_configuration {
      enabled = local.first
      processors {
        type = "Lambda"
        parameters {
          parameter_name  = "LambdaArn"
          parameter_value = local.function
        }
      }
    }
    s3_configuration {
      bucket_arn          = "arn:aws:s3:::${local.word}"
      role_arn            = local.role
      buffering_interval  = local.first ? 120 : 240
      buffering_size      = local.first ? 2 : 3
      compression_format  = local.first ? "GZIP" : null
      error_output_prefix = local.first ? local.word : null
      kms_key_arn         = local.first ? local.key : null
      prefix              = local.first ? local.word : null
      cloudwatch_logging_options {
        enabled         = true
        log_group_name  = local.word
        log_stream_name = local.word
      }
    }
    vpc_config {
      role_arn           = "arn:aws:iam::123456789012:role/network"
      security_group_ids = ["sg-1"]
      subnet_ids         = ["subnet-1"]
    }
  }
}

resource "aws_kinesis_firehose_delivery_stream" "serverless" {
  name        = "serverless"
  destination = "opensearchserverless"

  opensearchserverless_configuration {
    buffering_interval  = local.first ? 120 : 240
    buffering_size      = local.first ? 2 : 3
    retry_duration      = local.first ? 100 : 200
    role_arn            = local.role
    index_name          = local.word
    s3_backup_mode      = "AllDocuments"
    collection_endpoint = "https://${local.word}.example.com"
    cloudwatch_logging_options {
      enabled         = true
      log_group_name  = local.word
      log_stream_name = local.word
    }
    processing_configuration {
      enabled = local.first
      processors {
        type = "Lambda"
        parameters {
          parameter_name  = "LambdaArn"
          parameter_value = local.function
        }
      }
    }
    s3_configuration {
      bucket_arn          = "arn:aws:s3:::${local.word}"
      role_arn            = local.role
      buffering_interval  = local.first ? 120 : 240
      buffering_size      = local.first ? 2 : 3
      compression_format  = local.first ? "GZIP" : null
      error_output_prefix = local.first ? local.word : null
      kms_key_arn         = local.first ? local.key : null
      prefix              = local.first ? local.word : null
      cloudwatch_logging_options {
        enabled         = true
        log_group_name  = local.word
        log_stream_name = local.word
      }
    }
    vpc_config {
      role_arn           = "arn:aws:iam::123456789012:role/network"
      security_group_ids = ["sg-1"]
      subnet_ids         = ["subnet-1"]
    }
  }
}

resource "aws_kinesis_firehose_delivery_stream" "http" {
  name        = "http"
  destination = "http_endpoint"

  http_endpoint_configuration {
    buffering_interval = local.first ? 120 : 240
    buffering_size     = local.first ? 2 : 3
    retry_duration     = local.first ? 100 : 200
    role_arn           = local.role
    access_key         = local.word
    name               = local.word
    url                = "https://${local.word}.example.com"
    s3_backup_mode     = local.first ? "AllData" : null
    request_configuration {
      content_encoding = local.first ? "GZIP" : null
      common_attributes {
        name  = "word"
        value = local.word
      }
    }
    cloudwatch_logging_options {
      enabled         = true
      log_group_name  = local.word
      log_stream_name = local.word
    }
    processing_configuration {
      enabled = local.first
      processors {
        type = "Lambda"
        parameters {
          parameter_name  = "LambdaArn"
          parameter_value = local.function
        }
      }
    }
    s3_configuration {
      bucket_arn          = "arn:aws:s3:::${local.word}"
      role_arn            = local.role
      buffering_interval  = local.first ? 120 : 240
      buffering_size      = local.first ? 2 : 3
      compression_format  = local.first ? "GZIP" : null
      error_output_prefix = local.first ? local.word : null
      kms_key_arn         = local.first ? local.key : null
      prefix              = local.first ? local.word : null
      cloudwatch_logging_options {
        enabled         = true
        log_group_name  = local.word
        log_stream_name = local.word
      }
    }
    secrets_manager_configuration {
      enabled    = true
      role_arn   = local.role
      secret_arn = local.secret
    }
  }
}

resource "aws_kinesis_firehose_delivery_stream" "iceberg" {
  name        = "iceberg"
  destination = "iceberg"

  iceberg_configuration {
    buffering_interval = local.first ? 120 : 240
    buffering_size     = local.first ? 2 : 3
    retry_duration     = local.first ? 100 : 200
    role_arn           = local.role
    append_only        = true
    catalog_arn        = "arn:aws:glue:eu-west-1:123456789012:catalog"
    s3_backup_mode     = "FailedDataOnly"
    destination_table_configuration {
      database_name          = local.word
      s3_error_output_prefix = local.word
      table_name             = local.word
      unique_keys            = [local.word]
    }
    cloudwatch_logging_options {
      enabled         = true
      log_group_name  = local.word
      log_stream_name = local.word
    }
    processing_configuration {
      enabled = local.first
      processors {
        type = "Lambda"
        parameters {
          parameter_name  = "LambdaArn"
          parameter_value = local.function
        }
      }
    }
    s3_configuration {
      bucket_arn          = "arn:aws:s3:::${local.word}"
      role_arn            = local.role
      buffering_interval  = local.first ? 120 : 240
      buffering_size      = local.first ? 2 : 3
      compression_format  = local.first ? "GZIP" : null
      error_output_prefix = local.first ? local.word : null
      kms_key_arn         = local.first ? local.key : null
      prefix              = local.first ? local.word : null
      cloudwatch_logging_options {
        enabled         = true
        log_group_name  = local.word
        log_stream_name = local.word
      }
    }
  }
}

resource "aws_kinesis_firehose_delivery_stream" "redshift" {
  name        = "redshift"
  destination = "redshift"

  redshift_configuration {
    retry_duration     = local.first ? 100 : 200
    role_arn           = local.role
    cluster_jdbcurl    = "jdbc:redshift://${local.word}.example.com:5439/shop"
    copy_options       = local.first ? local.word : null
    data_table_columns = local.first ? local.word : null
    data_table_name    = local.word
    username           = local.word
    password           = "${local.word}-password"
    s3_backup_mode     = "Enabled"
    cloudwatch_logging_options {
      enabled         = true
      log_group_name  = local.word
      log_stream_name = local.word
    }
    processing_configuration {
      enabled = local.first
      processors {
        type = "Lambda"
        parameters {
          parameter_name  = "LambdaArn"
          parameter_value = local.function
        }
      }
    }
    s3_configuration {
      bucket_arn         = "arn:aws:s3:::${local.word}"
      role_arn           = local.role
      buffering_interval = local.first ? 120 : 240
      buffering_size     = local.first ? 2 : 3
      compression_format = local.first ? "GZIP" : null
      kms_key_arn        = local.first ? local.key : null
      prefix             = local.first ? local.word : null
      cloudwatch_logging_options {
        enabled         = true
        log_group_name  = local.word
        log_stream_name = local.word
      }
    }
    s3_backup_configuration {
      bucket_arn         = "arn:aws:s3:::${local.word}"
      role_arn           = local.role
      buffering_interval = local.first ? 120 : 240
      buffering_size     = local.first ? 2 : 3
      compression_format = local.first ? "GZIP" : null
      kms_key_arn        = local.first ? local.key : null
      prefix             = local.first ? local.word : null
      cloudwatch_logging_options {
        enabled         = true
        log_group_name  = local.word
        log_stream_name = local.word
      }
    }
    secrets_manager_configuration {
      enabled    = true
      role_arn   = local.role
      secret_arn = local.secret
    }
  }
}

resource "aws_kinesis_firehose_delivery_stream" "snowflake" {
  name        = "snowflake"
  destination = "snowflake"

  snowflake_configuration {
    buffering_interval   = local.first ? 120 : 240
    buffering_size       = local.first ? 2 : 3
    retry_duration       = local.first ? 100 : 200
    role_arn             = local.role
    account_url          = "https://${local.word}.snowflakecomputing.com"
    content_column_name  = local.word
    data_loading_option  = "VARIANT_CONTENT_AND_METADATA_MAPPING"
    database             = local.word
    key_passphrase       = "${local.word}-phrase"
    metadata_column_name = local.word
    private_key          = local.word
    s3_backup_mode       = local.first ? "AllData" : null
    schema               = local.word
    table                = local.word
    user                 = local.word
    snowflake_role_configuration {
      enabled        = true
      snowflake_role = local.word
    }
    snowflake_vpc_configuration {
      private_link_vpce_id = "com.amazonaws.vpce.eu-west-1.vpce-svc-12345678901234567"
    }
    cloudwatch_logging_options {
      enabled         = true
      log_group_name  = local.word
      log_stream_name = local.word
    }
    processing_configuration {
      enabled = local.first
      processors {
        type = "Lambda"
        parameters {
          parameter_name  = "LambdaArn"
          parameter_value = local.function
        }
      }
    }
    s3_configuration {
      bucket_arn          = "arn:aws:s3:::${local.word}"
      role_arn            = local.role
      buffering_interval  = local.first ? 120 : 240
      buffering_size      = local.first ? 2 : 3
      compression_format  = local.first ? "GZIP" : null
      error_output_prefix = local.first ? local.word : null
      kms_key_arn         = local.first ? local.key : null
      prefix              = local.first ? local.word : null
      cloudwatch_logging_options {
        enabled         = true
        log_group_name  = local.word
        log_stream_name = local.word
      }
    }
    secrets_manager_configuration {
      enabled    = true
      role_arn   = local.role
      secret_arn = local.secret
    }
  }
}

resource "aws_kinesis_firehose_delivery_stream" "splunk" {
  name        = "splunk"
  destination = "splunk"

  splunk_configuration {
    buffering_interval         = local.first ? 30 : 40
    buffering_size             = local.first ? 2 : 3
    retry_duration             = local.first ? 100 : 200
    hec_acknowledgment_timeout = local.first ? 300 : null
    hec_endpoint               = "https://${local.word}.example.com"
    hec_endpoint_type          = local.first ? "Event" : null
    hec_token                  = local.word
    s3_backup_mode             = local.first ? "AllEvents" : null
    cloudwatch_logging_options {
      enabled         = true
      log_group_name  = local.word
      log_stream_name = local.word
    }
    processing_configuration {
      enabled = local.first
      processors {
        type = "Lambda"
        parameters {
          parameter_name  = "LambdaArn"
          parameter_value = local.function
        }
      }
    }
    s3_configuration {
      bucket_arn          = "arn:aws:s3:::${local.word}"
      role_arn            = local.role
      buffering_interval  = local.first ? 120 : 240
      buffering_size      = local.first ? 2 : 3
      compression_format  = local.first ? "GZIP" : null
      error_output_prefix = local.first ? local.word : null
      kms_key_arn         = local.first ? local.key : null
      prefix              = local.first ? local.word : null
      cloudwatch_logging_options {
        enabled         = true
        log_group_name  = local.word
        log_stream_name = local.word
      }
    }
    secrets_manager_configuration {
      enabled    = true
      role_arn   = local.role
      secret_arn = local.secret
    }
  }
}

data "aws_kinesis_firehose_delivery_stream" "orc" {
  name = aws_kinesis_firehose_delivery_stream.orc.name
}
