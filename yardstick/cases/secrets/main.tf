# Secrets, with their versions, policies, rotation and replicas. The edit changes or clears each argument.

variable "edited" { default = false }

locals {
  first = !var.edited
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { AWS = "arn:aws:iam::123456789012:root" }
      Action    = local.first ? "secretsmanager:GetSecretValue" : "secretsmanager:Get*"
      Resource  = "*"
    }]
  })
}

resource "aws_secretsmanager_secret" "database" {
  region                         = "eu-west-1"
  name                           = "apps/database"
  description                    = local.first ? "The database's password" : null
  kms_key_id                     = local.first ? "alias/secrets" : null
  policy                         = local.first ? local.policy : "{}"
  recovery_window_in_days        = 0
  force_overwrite_replica_secret = local.first
  tags                           = local.first ? { Team = "web", Stage = "test" } : { Team = "api" }
  replica {
    region = "us-east-1"
  }
  replica {
    region     = local.first ? "us-west-2" : "eu-central-1"
    kms_key_id = "alias/copies"
  }
}

resource "aws_secretsmanager_secret" "each" {
  for_each                = toset(["token", "binary", "generated"])
  name_prefix             = "${each.key}-"
  recovery_window_in_days = each.key == "token" ? 7 : 0
  lifecycle {
    ignore_changes = [tags, tags_all]
  }
}

resource "aws_secretsmanager_secret_version" "replaced" {
  region        = "eu-west-1"
  secret_id     = aws_secretsmanager_secret.database.id
  secret_string = local.first ? "first password" : "second password"
}

resource "aws_secretsmanager_secret_version" "staged" {
  secret_id      = aws_secretsmanager_secret.each["token"].name
  secret_string  = "a token"
  version_stages = ["AWSCURRENT", local.first ? "blue" : "green"]
}

resource "aws_secretsmanager_secret_version" "binary" {
  secret_id     = aws_secretsmanager_secret.each["binary"].id
  secret_binary = base64encode("some bytes")
}

resource "aws_secretsmanager_secret_version" "write_only" {
  secret_id = aws_secretsmanager_secret.each["generated"].id
  secret_string_wo = join(":", [
    ephemeral.aws_secretsmanager_secret_version.token.secret_string,
    ephemeral.aws_secretsmanager_random_password.fresh.random_password,
  ])
  secret_string_wo_version = local.first ? 1 : 2
}

resource "aws_secretsmanager_secret_policy" "token" {
  region              = "eu-west-1"
  secret_arn          = aws_secretsmanager_secret.each["token"].arn
  policy              = local.policy
  block_public_policy = local.first
}

resource "aws_secretsmanager_secret_rotation" "token" {
  region              = "eu-west-1"
  secret_id           = aws_secretsmanager_secret.each["token"].id
  rotation_lambda_arn = "arn:aws:lambda:eu-west-1:123456789012:function:${local.first ? "rotate" : "renew"}"
  rotate_immediately  = local.first ? false : null
  rotation_rules {
    automatically_after_days = local.first ? 30 : null
    schedule_expression      = local.first ? null : "rate(10 days)"
    duration                 = local.first ? "3h" : null
  }
}

resource "aws_secretsmanager_tag" "owner" {
  region    = "eu-west-1"
  secret_id = aws_secretsmanager_secret.each["binary"].id
  key       = "Owner"
  value     = local.first ? "web" : "api"
}

data "aws_secretsmanager_secret" "by_name" {
  name       = aws_secretsmanager_secret.database.name
  depends_on = [aws_secretsmanager_secret_version.replaced]
}

data "aws_secretsmanager_secret" "by_arn" {
  arn = aws_secretsmanager_secret_policy.token.secret_arn
}

data "aws_secretsmanager_secrets" "apps" {
  filter {
    name   = "name"
    values = [aws_secretsmanager_secret.database.name]
  }
}

data "aws_secretsmanager_secret_rotation" "token" {
  secret_id = aws_secretsmanager_secret_rotation.token.secret_id
}

data "aws_secretsmanager_secret_version" "current" {
  secret_id = aws_secretsmanager_secret_version.binary.secret_id
}

data "aws_secretsmanager_secret_version" "by_id" {
  secret_id  = aws_secretsmanager_secret_version.replaced.secret_id
  version_id = aws_secretsmanager_secret_version.replaced.version_id
}

data "aws_secretsmanager_secret_version" "write_only" {
  secret_id     = aws_secretsmanager_secret_version.write_only.secret_id
  version_stage = "AWSCURRENT"
  lifecycle {
    postcondition {
      condition     = can(regex("^a token:[0-9a-z]{12}$", self.secret_string))
      error_message = "The version does not hold the two ephemeral values."
    }
  }
}

data "aws_secretsmanager_secret_versions" "database" {
  secret_id          = aws_secretsmanager_secret_version.replaced.secret_id
  include_deprecated = true
}

data "aws_secretsmanager_random_password" "pin" {
  password_length            = 8
  exclude_characters         = "0"
  exclude_lowercase          = true
  exclude_uppercase          = true
  exclude_punctuation        = true
  exclude_numbers            = false
  include_space              = false
  require_each_included_type = true
}

ephemeral "aws_secretsmanager_secret_version" "token" {
  secret_id  = aws_secretsmanager_secret_version.staged.secret_id
  version_id = aws_secretsmanager_secret_version.staged.version_id
}

ephemeral "aws_secretsmanager_random_password" "fresh" {
  password_length     = 12
  exclude_uppercase   = true
  exclude_punctuation = true
}
