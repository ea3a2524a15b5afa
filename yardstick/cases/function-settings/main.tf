# What surrounds a function: aliases, layers, URLs, sources of events. The edit changes or clears each argument.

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

variable "given" {}

resource "aws_lambda_alias" "live" {
  region           = local.region
  function_name    = "web"
  name             = "live"
  description      = local.first ? "first" : null
  function_version = local.first ? "1" : "2"

  dynamic "routing_config" {
    for_each = local.once
    content {
      additional_version_weights = { "2" = 0.25 }
    }
  }
}

resource "aws_lambda_alias" "split" {
  function_name    = var.given.function
  name             = "split"
  function_version = "1"

  routing_config {
    additional_version_weights = { "2" = local.first ? 0.1 : 0.5 }
  }
}

resource "aws_lambda_code_signing_config" "main" {
  region      = local.region
  description = local.first ? "first" : null
  tags        = local.tags

  allowed_publishers {
    signing_profile_version_arns = ["arn:aws:signer:eu-west-1:123456789012:/signing-profiles/${local.word}/0123456789"]
  }
  policies {
    untrusted_artifact_on_deployment = local.first ? "Enforce" : "Warn"
  }
}

resource "aws_lambda_function_event_invoke_config" "live" {
  region                       = local.region
  function_name                = "web"
  qualifier                    = aws_lambda_alias.live.name
  maximum_event_age_in_seconds = local.first ? 120 : null
  maximum_retry_attempts       = local.first ? 1 : 0

  destination_config {
    on_failure {
      destination = local.queue
    }
    on_success {
      destination = local.queue
    }
  }
}

resource "aws_lambda_function_event_invoke_config" "latest" {
  function_name = "web"

  dynamic "destination_config" {
    for_each = local.once
    content {
      on_failure {
        destination = local.queue
      }
    }
  }
}

resource "aws_lambda_function_recursion_config" "web" {
  region         = local.region
  function_name  = "web"
  recursive_loop = local.first ? "Allow" : "Terminate"
}

resource "aws_lambda_function_url" "live" {
  region             = local.region
  function_name      = "web"
  qualifier          = aws_lambda_alias.live.name
  authorization_type = local.first ? "NONE" : "AWS_IAM"
  invoke_mode        = local.first ? "RESPONSE_STREAM" : null

  cors {
    allow_credentials = local.first
    allow_headers     = [local.word]
    allow_methods     = local.first ? ["GET", "POST"] : null
    allow_origins     = ["https://${local.word}.example.com"]
    expose_headers    = local.first ? ["date"] : null
    max_age           = local.first ? 600 : null
  }
}

resource "aws_lambda_function_url" "latest" {
  function_name      = "web"
  authorization_type = local.first ? "AWS_IAM" : "NONE"

  dynamic "cors" {
    for_each = local.once
    content {
      allow_origins = ["*"]
    }
  }
}

resource "aws_lambda_provisioned_concurrency_config" "live" {
  region                            = local.region
  function_name                     = "web"
  qualifier                         = aws_lambda_alias.live.name
  provisioned_concurrent_executions = local.first ? 1 : 2
  skip_destroy                      = false
}

resource "aws_lambda_layer_version" "from_file" {
  region                   = local.region
  layer_name               = "tools"
  description              = local.word
  filename                 = "code.zip"
  source_code_hash         = filebase64sha256("code.zip")
  compatible_architectures = ["arm64"]
  compatible_runtimes      = ["python3.13"]
  license_info             = "MIT"
  skip_destroy             = false
}

resource "aws_lambda_layer_version" "from_bucket" {
  layer_name        = "fonts"
  s3_bucket         = "releases"
  s3_key            = "code.zip"
  s3_object_version = var.given.version
}

resource "aws_dynamodb_resource_policy" "orders" {
  region                              = local.region
  resource_arn                        = var.given.table
  confirm_remove_self_resource_access = local.first
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { AWS = local.role }
      Action    = "dynamodb:GetItem"
      Resource  = var.given.table
    }]
  })
}

data "aws_lambda_alias" "live" {
  function_name = "web"
  name          = aws_lambda_alias.live.name
}

data "aws_lambda_code_signing_config" "main" { arn = aws_lambda_code_signing_config.main.arn }
data "aws_lambda_layer_version" "latest" { layer_name = aws_lambda_layer_version.from_bucket.layer_name }
data "aws_lambda_layer_version" "by_arn" { layer_version_arn = aws_lambda_layer_version.from_bucket.arn }

data "aws_lambda_function_url" "live" {
  function_name = "web"
  qualifier     = aws_lambda_function_url.live.qualifier
}

data "aws_lambda_invocation" "greeting" {
  function_name = "web"
  input         = jsonencode({ word = local.word })
}
