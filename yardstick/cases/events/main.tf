# An event bus with its rules, targets and connections. The edit changes or clears each argument.

provider "aws" {
  region = "eu-west-1"
  default_tags {
    tags = { Env = "dev" }
  }
}

variable "edited" { default = false }

locals {
  first  = !var.edited
  once   = var.edited ? [] : [1]
  word   = var.edited ? "second" : "first"
  region = "eu-west-1"
  tags   = { (local.word) = "yes" }
  key    = "arn:aws:kms:eu-west-1:123456789012:key/${local.word}"
  role   = "arn:aws:iam::123456789012:role/${local.word}"
  queue  = "arn:aws:sqs:eu-west-1:123456789012:${local.word}"
}

resource "aws_cloudwatch_event_bus" "orders" {
  region             = local.region
  name               = "orders"
  description        = local.first ? "first" : null
  kms_key_identifier = local.key
  tags               = local.tags

  dead_letter_config {
    arn = local.queue
  }
  log_config {
    include_detail = local.first ? "FULL" : "NONE"
    level          = local.first ? "INFO" : "ERROR"
  }
}

resource "aws_cloudwatch_event_bus" "partner" {
  name              = "aws.partner/example.com/shop"
  event_source_name = "aws.partner/example.com/shop"
}

resource "aws_cloudwatch_event_rule" "large" {
  region         = local.region
  name           = "large"
  event_bus_name = aws_cloudwatch_event_bus.orders.name
  description    = local.first ? "first" : null
  event_pattern  = jsonencode({ detail = { size = [{ numeric = [">", local.first ? 5 : 6] }] } })
  role_arn       = local.first ? local.role : null
  state          = local.first ? "DISABLED" : "ENABLED"
  force_destroy  = local.first
  tags           = local.tags
}

resource "aws_cloudwatch_event_rule" "hourly" {
  name_prefix         = "hourly-"
  schedule_expression = local.first ? "rate(1 hour)" : "rate(2 hours)"
  is_enabled          = local.first
}

resource "aws_cloudwatch_event_permission" "account" {
  statement_id = "account"
  principal    = local.first ? "111111111111" : "222222222222"
}

resource "aws_cloudwatch_event_permission" "organization" {
  region         = local.region
  event_bus_name = aws_cloudwatch_event_bus.orders.name
  statement_id   = "organization"
  principal      = "*"
  action         = "events:PutEvents"

  condition {
    key   = "aws:PrincipalOrgID"
    type  = "StringEquals"
    value = "o-${local.word}"
  }
}

resource "aws_cloudwatch_event_archive" "orders" {
  region             = local.region
  name               = "orders"
  event_source_arn   = aws_cloudwatch_event_bus.orders.arn
  description        = local.word
  event_pattern      = jsonencode({ source = [local.word] })
  kms_key_identifier = local.key
  retention_days     = local.first ? 7 : 30
}

data "aws_cloudwatch_event_bus" "orders" { name = aws_cloudwatch_event_bus.orders.name }
data "aws_cloudwatch_event_buses" "orders" { name_prefix = aws_cloudwatch_event_bus.orders.name }
