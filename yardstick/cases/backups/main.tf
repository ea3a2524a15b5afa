# AWS Backup, Aurora DSQL and Directory Service. The edit changes and clears.

variable "edited" { default = false }
variable "protected" { default = true }

provider "aws" {
  default_tags { tags = { Env = var.edited ? "prod" : "dev" } }
}

locals {
  key   = "arn:aws:kms:eu-west-1:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab"
  role  = "arn:aws:iam::123456789012:role"
  tags  = var.edited ? { Team = "data" } : { Owner = "ann" }
  vault = "arn:aws:backup:eu-central-1:123456789012:backup-vault"
}

resource "aws_backup_vault" "main" {
  name          = "main"
  kms_key_arn   = local.key
  force_destroy = true
  tags          = local.tags
}

resource "aws_backup_vault_policy" "main" {
  backup_vault_name = aws_backup_vault.main.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { AWS = "arn:aws:iam::210987654321:root" }
      Action    = var.edited ? "backup:DescribeBackupVault" : "backup:CopyIntoBackupVault"
      Resource  = "*"
    }]
  })
}

resource "aws_backup_vault_notifications" "main" {
  backup_vault_name   = aws_backup_vault.main.name
  sns_topic_arn       = "arn:aws:sns:eu-west-1:123456789012:alerts"
  backup_vault_events = ["BACKUP_JOB_FAILED", var.edited ? "COPY_JOB_FAILED" : "BACKUP_JOB_STARTED"]
}

resource "aws_backup_vault_lock_configuration" "main" {
  backup_vault_name   = aws_backup_vault.main.name
  changeable_for_days = 3
  min_retention_days  = 7
  max_retention_days  = 1200
}

resource "aws_backup_plan" "nightly" {
  name = "nightly"
  tags = local.tags

  rule {
    rule_name                                    = "nightly"
    target_vault_name                            = aws_backup_vault.main.name
    target_logically_air_gapped_backup_vault_arn = var.edited ? null : "${local.vault}:gapped"
    schedule                                     = var.edited ? "cron(0 2 * * ? *)" : "cron(0 1 * * ? *)"
    schedule_expression_timezone                 = var.edited ? null : "Europe/Dublin"
    start_window                                 = var.edited ? null : 120
    completion_window                            = var.edited ? null : 360
    recovery_point_tags                          = var.edited ? null : { Kind = "nightly" }

    lifecycle {
      cold_storage_after                        = var.edited ? null : 30
      delete_after                              = 180
      opt_in_to_archive_for_supported_resources = !var.edited
    }
    copy_action {
      destination_vault_arn = "${local.vault}:abroad"
      lifecycle {
        cold_storage_after                        = 60
        delete_after                              = var.edited ? 400 : 365
        opt_in_to_archive_for_supported_resources = true
      }
    }
    scan_action {
      malware_scanner = "GUARDDUTY"
      scan_mode       = var.edited ? "FULL_SCAN" : "INCREMENTAL_SCAN"
    }
  }

  dynamic "rule" {
    for_each = var.edited ? [] : ["weekly"]
    content {
      rule_name         = rule.value
      target_vault_name = aws_backup_vault.main.name
      schedule          = "cron(0 3 ? * 1 *)"
    }
  }

  rule {
    rule_name                = "continuous"
    target_vault_name        = aws_backup_vault.main.name
    schedule                 = "cron(0 * * * ? *)"
    enable_continuous_backup = !var.edited
  }

  advanced_backup_setting {
    resource_type  = "EC2"
    backup_options = { WindowsVSS = var.edited ? "disabled" : "enabled" }
  }

  scan_setting {
    malware_scanner  = "GUARDDUTY"
    resource_types   = var.edited ? ["EBS"] : ["EBS", "S3"]
    scanner_role_arn = "${local.role}/scanner"
  }
}

# The peer's data source loses some of a plan's rules, so the one that it reads has no others.
resource "aws_backup_plan" "single" {
  name = "single"

  rule {
    rule_name         = "monthly"
    target_vault_name = aws_backup_vault.main.name
    schedule          = "cron(0 4 1 * ? *)"

    lifecycle { delete_after = 400 }
    copy_action { destination_vault_arn = "${local.vault}:abroad" }
  }
}

resource "aws_backup_selection" "tagged" {
  name          = "tagged"
  plan_id       = aws_backup_plan.nightly.id
  iam_role_arn  = "${local.role}/backup"
  resources     = ["arn:aws:ec2:*:*:volume/*"]
  not_resources = ["arn:aws:ec2:*:*:volume/vol-0a"]

  selection_tag {
    type  = "STRINGEQUALS"
    key   = "Backup"
    value = "yes"
  }
  condition {
    string_equals {
      key   = "aws:ResourceTag/Env"
      value = "prod"
    }
    string_like {
      key   = "aws:ResourceTag/Team"
      value = "data*"
    }
    string_not_equals {
      key   = "aws:ResourceTag/Backup"
      value = "no"
    }
    string_not_like {
      key   = "aws:ResourceTag/Name"
      value = "scratch*"
    }
  }
}

resource "aws_backup_selection" "plain" {
  name         = "plain"
  plan_id      = aws_backup_plan.nightly.id
  iam_role_arn = "${local.role}/backup"
  resources    = ["*"]
}

resource "aws_dsql_cluster" "alone" {
  deletion_protection_enabled = var.protected
  kms_encryption_key          = var.edited ? "AWS_OWNED_KMS_KEY" : local.key
  tags                        = local.tags
}

resource "aws_dsql_cluster" "peered" {
  deletion_protection_enabled = true
  force_destroy               = true
  multi_region_properties { witness_region = "eu-west-3" }
}

resource "aws_dsql_cluster" "abroad" {
  region = "eu-west-2"
  multi_region_properties { witness_region = "eu-west-3" }
}

resource "aws_dsql_cluster_peering" "abroad" {
  region         = "eu-west-2"
  identifier     = aws_dsql_cluster.abroad.identifier
  clusters       = [aws_dsql_cluster.peered.arn]
  witness_region = "eu-west-3"
}

resource "aws_dsql_cluster_peering" "peered" {
  identifier     = aws_dsql_cluster.peered.identifier
  clusters       = [aws_dsql_cluster.abroad.arn]
  witness_region = "eu-west-3"
}

resource "aws_directory_service_directory" "managed" {
  type                                 = "MicrosoftAD"
  name                                 = "corp.example.com"
  short_name                           = "CORP"
  description                          = "Staff"
  password                             = "Not-a-real-password-1"
  edition                              = "Standard"
  alias                                = "example-corp"
  desired_number_of_domain_controllers = var.edited ? 4 : 3
  enable_directory_data_access         = !var.edited
  enable_sso                           = !var.edited
  tags                                 = local.tags

  vpc_settings {
    vpc_id     = "vpc-0a"
    subnet_ids = ["subnet-0a", "subnet-0b"]
  }
}

resource "aws_directory_service_directory" "simple" {
  name     = "simple.example.com"
  password = "Not-a-real-password-1"

  vpc_settings {
    vpc_id     = "vpc-0a"
    subnet_ids = ["subnet-0a", "subnet-0b"]
  }
}

resource "aws_directory_service_directory" "connector" {
  type     = "ADConnector"
  name     = "office.example.com"
  password = "Not-a-real-password-1"
  size     = "Small"

  connect_settings {
    vpc_id            = "vpc-0a"
    subnet_ids        = ["subnet-0a", "subnet-0b"]
    customer_dns_ips  = ["192.0.2.53"]
    customer_username = "connector"
  }
}

data "aws_backup_vault" "main" { name = aws_backup_vault.main.id }
data "aws_backup_plan" "single" { plan_id = aws_backup_plan.single.id }
data "aws_directory_service_directory" "managed" { directory_id = aws_directory_service_directory.managed.id }
data "aws_directory_service_directory" "connector" { directory_id = aws_directory_service_directory.connector.id }

data "aws_backup_selection" "tagged" {
  plan_id      = aws_backup_plan.nightly.id
  selection_id = aws_backup_selection.tagged.id
}
