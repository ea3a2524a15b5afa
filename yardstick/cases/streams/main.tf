# Data streams, their schemas, and each kind of delivery. The edit changes or clears each argument.

provider "aws" {
  region = "eu-west-1"
  default_tags {
    tags = { Env = "dev" }
  }
}

variable "edited" { default = false }

locals {
  first = !var.edited
  word  = var.edited ? "second" : "first"
  tags  = { (local.word) = "yes" }
  key   = "arn:aws:kms:eu-west-1:123456789012:key/${local.word}"
  role  = "arn:aws:iam::123456789012:role/${local.word}"
}

resource "aws_kinesis_stream" "orders" {
  name                      = "orders"
  shard_count               = local.first ? 1 : 2
  retention_period          = local.first ? 48 : null
  shard_level_metrics       = local.first ? ["IncomingBytes", "OutgoingBytes"] : ["IncomingRecords"]
  encryption_type           = local.first ? "KMS" : null
  kms_key_id                = local.first ? local.key : null
  max_record_size_in_kib    = local.first ? 2048 : 1024
  enforce_consumer_deletion = true
  tags                      = local.tags
}

resource "aws_kinesis_stream" "clicks" {
  name        = "clicks"
  shard_count = local.first ? 1 : null

  stream_mode_details {
    stream_mode = local.first ? "PROVISIONED" : "ON_DEMAND"
  }
}

resource "aws_kinesis_stream_consumer" "billing" {
  name       = "billing"
  stream_arn = aws_kinesis_stream.clicks.arn
  tags       = local.tags
}

data "aws_kinesis_stream" "orders" {
  name = aws_kinesis_stream.orders.name
}

data "aws_kinesis_stream_consumer" "billing" {
  name       = aws_kinesis_stream_consumer.billing.name
  stream_arn = aws_kinesis_stream.clicks.arn
}

resource "aws_glue_registry" "shop" {
  registry_name = "shop"
  description   = local.word
  tags          = local.tags
}

resource "aws_glue_schema" "order" {
  schema_name       = "order"
  registry_arn      = aws_glue_registry.shop.arn
  data_format       = "AVRO"
  compatibility     = local.first ? "NONE" : "BACKWARD"
  description       = local.word
  schema_definition = jsonencode({ type = "record", name = "order", doc = local.word, fields = [] })
  tags              = local.tags
}

data "aws_glue_registry" "shop" {
  name = aws_glue_registry.shop.registry_name
}
