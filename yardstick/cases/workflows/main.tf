# State machines, schedules, pipes, signed code and a dashboard. The edit changes or clears each argument.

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

resource "aws_sfn_state_machine" "orders" {
  name       = "orders"
  type       = "EXPRESS"
  role_arn   = local.role
  publish    = true
  tags       = local.tags
  definition = jsonencode({ StartAt = "Done", States = { Done = { Type = "Succeed", Comment = local.word } } })

  encryption_configuration {
    type                              = local.first ? "CUSTOMER_MANAGED_KMS_KEY" : "AWS_OWNED_KEY"
    kms_key_id                        = local.first ? local.key : null
    kms_data_key_reuse_period_seconds = local.first ? 120 : null
  }
  logging_configuration {
    level                  = local.first ? "ALL" : "OFF"
    include_execution_data = local.first
    log_destination        = local.first ? "arn:aws:logs:eu-west-1:123456789012:log-group:orders:*" : null
  }
  tracing_configuration {
    enabled = local.first
  }
}

resource "aws_sfn_state_machine" "plain" {
  name_prefix = "plain-"
  role_arn    = local.role
  definition  = jsonencode({ StartAt = "Done", States = { Done = { Type = "Succeed" } } })
}

resource "aws_sfn_alias" "live" {
  name        = "live"
  description = local.first ? "What runs" : null

  routing_configuration {
    state_machine_version_arn = aws_sfn_state_machine.orders.state_machine_version_arn
    weight                    = 100
  }
}

resource "aws_sfn_activity" "pack" {
  name = "pack"
  tags = local.tags

  encryption_configuration {
    type                              = "CUSTOMER_MANAGED_KMS_KEY"
    kms_key_id                        = "alias/activities"
    kms_data_key_reuse_period_seconds = 300
  }
}

data "aws_sfn_state_machine" "orders" {
  name       = "orders"
  depends_on = [aws_sfn_state_machine.orders]
}

data "aws_sfn_state_machine_versions" "orders" {
  statemachine_arn = aws_sfn_state_machine.orders.arn
}

data "aws_sfn_alias" "live" {
  name             = aws_sfn_alias.live.name
  statemachine_arn = aws_sfn_state_machine.orders.arn
}

data "aws_sfn_activity" "by_name" {
  name = aws_sfn_activity.pack.name
}

data "aws_sfn_activity" "by_arn" {
  arn = aws_sfn_activity.pack.arn
}

resource "aws_schemas_discoverer" "orders" {
  source_arn  = "arn:aws:events:eu-west-1:123456789012:event-bus/orders"
  description = local.first ? "Orders" : null
  tags        = local.tags
}

resource "aws_signer_signing_profile" "code" {
  name               = "code"
  platform_id        = "AWSLambda-SHA384-ECDSA"
  signing_parameters = { certname = "code" }
  tags               = local.tags

  signature_validity_period {
    type  = "YEARS"
    value = 5
  }
  signing_material {
    certificate_arn = "arn:aws:acm:eu-west-1:123456789012:certificate/code"
  }
}

resource "aws_signer_signing_profile" "plain" {
  name_prefix = "plain_"
  platform_id = "AWSLambda-SHA384-ECDSA"
}

resource "aws_signer_signing_job" "code" {
  profile_name               = aws_signer_signing_profile.code.name
  ignore_signing_job_failure = true

  source {
    s3 {
      bucket  = "code"
      key     = "${local.word}.zip"
      version = "1"
    }
  }
  destination {
    s3 {
      bucket = "code"
      prefix = "signed/"
    }
  }
}

data "aws_signer_signing_profile" "code" {
  name = aws_signer_signing_profile.code.name
}

data "aws_signer_signing_job" "code" {
  job_id = aws_signer_signing_job.code.job_id
}

resource "aws_cloudwatch_dashboard" "main" {
  dashboard_name = "main"
  dashboard_body = <<-JSON
    { "widgets": [{ "type": "text", "properties": { "markdown": "<b>${local.word}</b>" } }] }
  JSON
}
