# Parameters read by name and by path, an activation, and the subnet groups of the database services.

variable "subnets" { type = list(string) }

locals {
  subnets = slice(var.subnets, 0, local.first ? 2 : 3)
}

resource "aws_ssm_parameter" "setting" {
  for_each = { "/shop/url" = "String", "/shop/db/password" = "SecureString" }
  name     = each.key
  type     = each.value
  value    = "value of ${each.key}"
}

data "aws_ssm_parameter" "setting" {
  for_each = aws_ssm_parameter.setting
  name     = each.value.id
}

data "aws_ssm_parameters_by_path" "shop" {
  path       = "/shop/db"
  recursive  = true
  depends_on = [aws_ssm_parameter.setting]
}

resource "aws_ssm_activation" "servers" {
  region             = local.region
  name               = "server"
  description        = "The servers in the office"
  iam_role           = "worker"
  registration_limit = local.first ? 5 : 10
  expiration_date    = "2098-01-01T00:00:00Z"
  tags               = { Team = "web" }
}

data "aws_cloudfront_log_delivery_canonical_user_id" "here" {}

data "aws_cloudfront_log_delivery_canonical_user_id" "in_china" { region = "cn-north-1" }

resource "aws_db_subnet_group" "orders" {
  region      = local.region
  name        = "orders"
  description = local.first ? "Orders" : null
  subnet_ids  = local.subnets
  tags        = local.tags
}

resource "aws_db_subnet_group" "reports" {
  name_prefix = "reports-"
  subnet_ids  = local.subnets
}

resource "aws_elasticache_subnet_group" "sessions" {
  region      = local.region
  name        = "sessions"
  description = local.first ? "Sessions" : null
  subnet_ids  = local.subnets
  tags        = local.tags
}

resource "aws_redshift_subnet_group" "reports" {
  region      = local.region
  name        = "reports"
  description = local.first ? "Reports" : null
  subnet_ids  = local.subnets
  tags        = local.tags
}

data "aws_db_subnet_group" "orders" { name = aws_db_subnet_group.orders.id }

data "aws_elasticache_subnet_group" "sessions" { name = aws_elasticache_subnet_group.sessions.id }

data "aws_redshift_subnet_group" "reports" { name = aws_redshift_subnet_group.reports.id }
