# Redshift. The edit resizes, moves, changes and clears.

variable "edited" { default = false }
# A second final snapshot could not take the name of the first.
variable "protected" { default = true }

provider "aws" {
  default_tags { tags = { Env = var.edited ? "prod" : "dev" } }
}

locals {
  key      = "arn:aws:kms:eu-west-1:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab"
  role     = "arn:aws:iam::123456789012:role"
  tags     = var.edited ? { Team = "data" } : { Owner = "ann" }
  password = var.edited ? "Second-password-2" : "First-password-1"
}

resource "aws_redshift_parameter_group" "tuned" {
  name        = "tuned"
  family      = "redshift-2.0"
  description = "Tuned"
  tags        = local.tags

  parameter {
    name  = "statement_timeout"
    value = var.edited ? 2000 : 1000
  }
  parameter {
    name  = "wlm_json_configuration"
    value = jsonencode([{ auto_wlm = true }])
  }
}

resource "aws_redshift_cluster" "full" {
  cluster_identifier                   = "full"
  node_type                            = var.edited ? "ra3.4xlarge" : "ra3.xlplus"
  number_of_nodes                      = var.edited ? 4 : 2
  cluster_type                         = "multi-node"
  database_name                        = "orders"
  master_username                      = "owner"
  master_password                      = local.password
  allow_version_upgrade                = var.edited
  apply_immediately                    = true
  automated_snapshot_retention_period  = var.edited ? 7 : 3
  manual_snapshot_retention_period     = var.edited ? null : 90
  availability_zone                    = var.edited ? "eu-west-1c" : "eu-west-1b"
  availability_zone_relocation_enabled = true
  cluster_parameter_group_name         = var.edited ? "default.redshift-2.0" : aws_redshift_parameter_group.tuned.name
  cluster_subnet_group_name            = "private"
  cluster_version                      = "1.0"
  default_iam_role_arn                 = "${local.role}/${var.edited ? "second" : "first"}"
  iam_roles                            = ["${local.role}/kept", "${local.role}/${var.edited ? "second" : "first"}"]
  encrypted                            = true
  kms_key_id                           = local.key
  enhanced_vpc_routing                 = !var.edited
  final_snapshot_identifier            = "full-last"
  skip_final_snapshot                  = !(var.edited && var.protected)
  maintenance_track_name               = var.edited ? null : "trailing"
  port                                 = var.edited ? 5441 : 5440
  preferred_maintenance_window         = var.edited ? "tue:05:00-tue:06:00" : "Mon:05:00-Mon:06:00"
  vpc_security_group_ids               = var.edited ? ["sg-0b"] : ["sg-0a"]
  tags                                 = local.tags
}

resource "aws_redshift_cluster" "public" {
  cluster_identifier         = "public"
  node_type                  = "ra3.large"
  master_username            = "owner"
  master_password_wo         = local.password
  master_password_wo_version = var.edited ? 2 : 1
  publicly_accessible        = !var.edited
  elastic_ip                 = var.edited ? null : "203.0.113.7"
  encrypted                  = var.edited
  skip_final_snapshot        = true
}

resource "aws_redshift_cluster" "restored" {
  cluster_identifier                = "restored"
  node_type                         = "ra3.large"
  number_of_nodes                   = 2
  multi_az                          = !var.edited
  master_username                   = "owner"
  manage_master_password            = true
  master_password_secret_kms_key_id = local.key
  owner_account                     = "123456789012"
  snapshot_identifier               = "nightly"
  snapshot_cluster_identifier       = "sales"
  skip_final_snapshot               = true
}

resource "aws_redshift_authentication_profile" "driver" {
  authentication_profile_name    = "driver"
  authentication_profile_content = jsonencode({ AllowDBUserOverride = var.edited ? "0" : "1" })
}

resource "aws_redshift_cluster_iam_roles" "sales" {
  cluster_identifier   = "sales"
  iam_role_arns        = ["${local.role}/kept", "${local.role}/${var.edited ? "second" : "first"}"]
  default_iam_role_arn = "${local.role}/${var.edited ? "second" : "first"}"
}

resource "aws_redshift_endpoint_access" "sales" {
  endpoint_name          = "private-sales"
  cluster_identifier     = "sales"
  resource_owner         = "123456789012"
  subnet_group_name      = "private"
  vpc_security_group_ids = var.edited ? ["sg-0b"] : ["sg-0a"]
}

resource "aws_redshift_logging" "sales" {
  cluster_identifier   = "sales"
  log_destination_type = "s3"
  bucket_name          = var.edited ? "archive" : "audit"
  s3_key_prefix        = var.edited ? null : "sales/"
}

resource "aws_redshift_logging" "public" {
  cluster_identifier   = aws_redshift_cluster.public.id
  log_destination_type = "cloudwatch"
  log_exports          = var.edited ? ["connectionlog"] : ["connectionlog", "userlog"]
}

resource "aws_redshift_scheduled_action" "resize" {
  name        = "resize"
  description = var.edited ? null : "Grows for the month's end"
  enable      = !var.edited
  iam_role    = "${local.role}/${var.edited ? "second" : "first"}"
  schedule    = var.edited ? "cron(0 22 * * ? *)" : "cron(0 23 * * ? *)"
  start_time  = var.edited ? "2061-02-01T00:00:00Z" : "2061-01-01T00:00:00Z"
  end_time    = "2062-01-01T00:00:00Z"

  target_action {
    resize_cluster {
      cluster_identifier = "sales"
      classic            = var.edited
      cluster_type       = "multi-node"
      node_type          = "ra3.xlplus"
      number_of_nodes    = var.edited ? 4 : 2
    }
  }
}

resource "aws_redshift_scheduled_action" "pause" {
  name     = "pause"
  iam_role = "${local.role}/scheduler"
  schedule = "cron(0 20 * * ? *)"
  target_action {
    pause_cluster { cluster_identifier = "sales" }
  }
}

resource "aws_redshift_scheduled_action" "resume" {
  name     = "resume"
  iam_role = "${local.role}/scheduler"
  schedule = "cron(0 6 * * ? *)"
  target_action {
    resume_cluster { cluster_identifier = "sales" }
  }
}

resource "aws_redshift_snapshot_copy_grant" "abroad" {
  snapshot_copy_grant_name = "abroad"
  kms_key_id               = local.key
  tags                     = local.tags
}

resource "aws_redshift_snapshot_copy" "sales" {
  cluster_identifier               = "sales"
  destination_region               = "eu-central-1"
  retention_period                 = var.edited ? 10 : 5
  manual_snapshot_retention_period = 30
  snapshot_copy_grant_name         = aws_redshift_snapshot_copy_grant.abroad.id
}

resource "aws_redshift_snapshot_schedule" "often" {
  identifier    = "often"
  description   = "Often"
  definitions   = [var.edited ? "rate(6 hours)" : "rate(12 hours)"]
  force_destroy = true
  tags          = local.tags
}

resource "aws_redshift_snapshot_schedule" "plain" {
  identifier_prefix = "plain-"
  definitions       = ["cron(30 12 *)"]
}

resource "aws_redshift_snapshot_schedule_association" "sales" {
  cluster_identifier  = "sales"
  schedule_identifier = aws_redshift_snapshot_schedule.often.id
}

resource "aws_redshift_usage_limit" "sales" {
  cluster_identifier = "sales"
  feature_type       = "concurrency-scaling"
  limit_type         = "time"
  amount             = var.edited ? 120 : 60
  breach_action      = var.edited ? null : "disable"
  period             = "weekly"
  tags               = local.tags
}

data "aws_redshift_cluster" "full" { cluster_identifier = aws_redshift_cluster.full.id }
data "aws_redshift_cluster" "sales" { cluster_identifier = aws_redshift_logging.sales.cluster_identifier }
