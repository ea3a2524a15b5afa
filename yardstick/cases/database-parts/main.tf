# What goes with RDS's clusters and instances. The edit changes, clears and upgrades.

variable "edited" { default = false }
variable "protected" { default = true }

provider "aws" {
  default_tags { tags = { Env = var.edited ? "prod" : "dev" } }
}

locals {
  key  = "arn:aws:kms:eu-west-1:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab"
  role = "arn:aws:iam::123456789012:role"
  rds  = "arn:aws:rds:eu-west-1:123456789012"
  tags = var.edited ? { Team = "data" } : { Owner = "ann" }
}

resource "aws_db_parameter_group" "tuned" {
  name         = "tuned"
  family       = "postgres16"
  description  = "Tuned"
  skip_destroy = false
  tags         = local.tags

  parameter {
    name  = "work_mem"
    value = var.edited ? 8192 : 4096
  }
  parameter {
    name         = var.edited ? "max_connections" : "shared_buffers"
    value        = 500
    apply_method = "pending-reboot"
  }
  dynamic "parameter" {
    for_each = range(var.edited ? 2 : 24)
    content {
      name  = "extra_${parameter.value}"
      value = "on"
    }
  }
}

resource "aws_db_parameter_group" "plain" {
  name_prefix = "plain-"
  family      = "postgres16"
}

resource "aws_rds_cluster_parameter_group" "tuned" {
  name        = "tuned"
  family      = "aurora-postgresql16"
  description = "Tuned"
  tags        = local.tags

  parameter {
    name         = var.edited ? "log_statement" : "pgaudit.log"
    value        = "ddl"
    apply_method = "pending-reboot"
  }
}

resource "aws_rds_cluster_parameter_group" "plain" {
  name_prefix = "plain-"
  family      = "aurora-postgresql16"
}

resource "aws_db_option_group" "audited" {
  name                     = "audited"
  option_group_description = "Audited"
  engine_name              = "oracle-ee"
  major_engine_version     = "19"
  skip_destroy             = false
  tags                     = local.tags

  option {
    option_name                    = "OEM_AGENT"
    port                           = var.edited ? 3873 : 3872
    version                        = "13.5.0.0.v1"
    vpc_security_group_memberships = ["sg-0a"]
    db_security_group_memberships  = ["classic"]
    option_settings {
      name  = "AGENT_REGISTRATION_PASSWORD"
      value = "not-a-real-password"
    }
    option_settings {
      name  = "OMS_HOST"
      value = var.edited ? "second.example.com" : "first.example.com"
    }
  }
  option {
    option_name = var.edited ? "STATSPACK" : "JVM"
  }
}

resource "aws_db_option_group" "plain" {
  name_prefix          = "plain-"
  engine_name          = "mysql"
  major_engine_version = "8.0"
}

resource "aws_rds_cluster_instance" "writer" {
  identifier                            = "writer"
  cluster_identifier                    = "orders"
  engine                                = "aurora-postgresql"
  engine_version                        = "16.1"
  instance_class                        = var.edited ? "db.r6g.xlarge" : "db.r6g.large"
  apply_immediately                     = true
  auto_minor_version_upgrade            = var.edited
  availability_zone                     = "eu-west-1b"
  ca_cert_identifier                    = var.edited ? "rds-ca-ecc384-g1" : "rds-ca-rsa2048-g1"
  copy_tags_to_snapshot                 = !var.edited
  db_parameter_group_name               = var.edited ? aws_db_parameter_group.plain.name : aws_db_parameter_group.tuned.name
  db_subnet_group_name                  = "default"
  force_destroy                         = true
  monitoring_interval                   = var.edited ? null : 30
  monitoring_role_arn                   = "${local.role}/monitor"
  performance_insights_enabled          = true
  performance_insights_kms_key_id       = local.key
  performance_insights_retention_period = var.edited ? 731 : 7
  preferred_backup_window               = var.edited ? "03:00-04:00" : "02:00-03:00"
  preferred_maintenance_window          = var.edited ? "tue:05:00-tue:06:00" : "Mon:05:00-Mon:06:00"
  promotion_tier                        = var.edited ? null : 3
  publicly_accessible                   = !var.edited
  tags                                  = local.tags
}

resource "aws_rds_cluster_instance" "custom" {
  identifier_prefix           = "custom-"
  cluster_identifier          = "major"
  engine                      = "custom-oracle-ee"
  instance_class              = "db.r6g.large"
  custom_iam_instance_profile = "AWSRDSCustomProfile"
}

resource "aws_rds_cluster_endpoint" "reports" {
  cluster_identifier          = "orders"
  cluster_endpoint_identifier = "reports"
  custom_endpoint_type        = var.edited ? "ANY" : "READER"
  static_members              = var.edited ? null : ["writer"]
  excluded_members            = var.edited ? ["writer"] : null
  tags                        = local.tags
}

resource "aws_rds_cluster_role_association" "import" {
  db_cluster_identifier = "orders"
  feature_name          = "s3Import"
  role_arn              = "${local.role}/import"
}

resource "aws_db_instance_role_association" "export" {
  db_instance_identifier = "stock"
  feature_name           = "s3Export"
  role_arn               = "${local.role}/${var.edited ? "second" : "first"}"
}

resource "aws_db_instance_automated_backups_replication" "stock" {
  region                 = "eu-central-1"
  source_db_instance_arn = "${local.rds}:db:stock"
  kms_key_id             = replace(local.key, "eu-west-1", "eu-central-1")
  retention_period       = 14
}

resource "aws_rds_cluster_activity_stream" "orders" {
  resource_arn                        = "${local.rds}:cluster:orders"
  mode                                = "async"
  kms_key_id                          = "1234abcd-12ab-34cd-56ef-1234567890ab"
  engine_native_audit_fields_included = true
}

resource "aws_rds_global_cluster" "empty" {
  global_cluster_identifier = "empty"
  engine                    = "aurora-postgresql"
  engine_version            = "16.4"
  engine_lifecycle_support  = "open-source-rds-extended-support-disabled"
  database_name             = "orders"
  storage_encrypted         = true
  deletion_protection       = var.protected
  tags                      = local.tags
}

resource "aws_rds_global_cluster" "minor" {
  global_cluster_identifier    = "minor"
  source_db_cluster_identifier = "${local.rds}:cluster:minor"
  engine_version               = var.edited ? "16.4" : null
  force_destroy                = true
}

resource "aws_rds_shard_group" "orders" {
  db_shard_group_identifier = "shards"
  db_cluster_identifier     = "orders"
  compute_redundancy        = var.edited ? 2 : 1
  max_acu                   = var.edited ? 1200 : 768
  min_acu                   = var.edited ? 48 : 24
  publicly_accessible       = false
  tags                      = local.tags
}

data "aws_db_parameter_group" "tuned" { name = aws_db_parameter_group.tuned.id }
data "aws_rds_cluster_parameter_group" "tuned" { name = aws_rds_cluster_parameter_group.tuned.id }
data "aws_rds_global_cluster" "minor" { identifier = aws_rds_global_cluster.minor.id }

data "aws_rds_engine_version" "default" { engine = "mysql" }

data "aws_rds_engine_version" "preferred" {
  engine             = "postgres"
  preferred_versions = ["13.1", "15.4", "14.9"]
  include_all        = true
}

data "aws_rds_engine_version" "latest" {
  engine                 = "postgres"
  version                = "14"
  parameter_group_family = "postgres14"
  latest                 = true
  has_major_target       = true
  filter {
    name   = "status"
    values = ["available"]
  }
}

data "aws_rds_engine_version" "upgradable" {
  engine                    = "postgres"
  preferred_major_targets   = ["16.4"]
  preferred_upgrade_targets = ["17.5"]
  has_minor_target          = true
}

data "aws_rds_orderable_db_instance" "preferred" {
  engine                        = "postgres"
  engine_latest_version         = true
  preferred_instance_classes    = ["db.x9.huge", "db.t4g.micro", "db.r6g.large", "db.m6g.large"]
  storage_type                  = "gp3"
  supports_performance_insights = true
  supported_network_types       = ["DUAL"]
}

data "aws_rds_orderable_db_instance" "exact" {
  engine         = "mysql"
  engine_version = "8.0.36"
  instance_class = "db.t4g.micro"
  supports_iops  = true
  vpc            = true
}
