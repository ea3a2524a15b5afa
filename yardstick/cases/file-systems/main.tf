# EFS, with an edit that changes or clears what can be.

variable "subnets" { type = list(string) }
variable "edited" { default = false }

locals {
  first = !var.edited
  key   = "arn:aws:kms:eu-west-1:123456789012:key/12345678-1234-1234-1234-123456789012"
  tags  = local.first ? { Name = "shared", Old = "yes" } : { Name = "common" }
}

resource "aws_efs_file_system" "shared" {
  region                          = "eu-west-1"
  creation_token                  = "shared"
  encrypted                       = true
  kms_key_id                      = local.key
  performance_mode                = "generalPurpose"
  throughput_mode                 = local.first ? "provisioned" : "elastic"
  provisioned_throughput_in_mibps = local.first ? 10.5 : null
  tags                            = local.tags
  lifecycle_policy { transition_to_ia = local.first ? "AFTER_7_DAYS" : "AFTER_30_DAYS" }
  lifecycle_policy { transition_to_archive = "AFTER_90_DAYS" }
  lifecycle_policy { transition_to_primary_storage_class = "AFTER_1_ACCESS" }
  protection { replication_overwrite = local.first ? "DISABLED" : "ENABLED" }
}

resource "aws_efs_file_system" "zonal" {
  availability_zone_name = "eu-west-1a"
  dynamic "lifecycle_policy" {
    for_each = local.first ? [1] : []
    content { transition_to_ia = "AFTER_1_DAY" }
  }
}

resource "aws_efs_access_point" "app" {
  region         = "eu-west-1"
  file_system_id = aws_efs_file_system.shared.id
  tags           = local.tags
  posix_user {
    uid            = 0
    gid            = 1000
    secondary_gids = [1001]
  }
  root_directory {
    path = "/app"
    creation_info {
      owner_uid   = 0
      owner_gid   = 1000
      permissions = "755"
    }
  }
}

resource "aws_efs_mount_target" "full" {
  region          = "eu-west-1"
  file_system_id  = aws_efs_file_system.shared.id
  subnet_id       = var.subnets[0]
  ip_address      = "10.0.0.20"
  ipv6_address    = "2001:db8::20"
  ip_address_type = "DUAL_STACK"
  security_groups = [local.first ? "sg-0000000000000000a" : "sg-0000000000000000b"]
}

resource "aws_efs_mount_target" "plain" {
  file_system_id = aws_efs_file_system.shared.id
  subnet_id      = var.subnets[1]
}

resource "aws_efs_backup_policy" "shared" {
  region         = "eu-west-1"
  file_system_id = aws_efs_file_system.shared.id
  backup_policy { status = local.first ? "ENABLED" : "DISABLED" }
}

resource "aws_efs_file_system_policy" "shared" {
  region                             = "eu-west-1"
  file_system_id                     = aws_efs_file_system.shared.id
  bypass_policy_lockout_safety_check = local.first
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = "*", Action = "elasticfilesystem:Client${local.first ? "Mount" : "Write"}" }]
  })
}

resource "aws_efs_replication_configuration" "shared" {
  region                = "eu-west-1"
  source_file_system_id = aws_efs_file_system.shared.id
  destination {
    region                 = "eu-central-1"
    availability_zone_name = "eu-central-1a"
    file_system_id         = "fs-0000000000000000f"
    kms_key_id             = "alias/replica"
  }
}

data "aws_efs_file_system" "shared" {
  creation_token = aws_efs_file_system.shared.creation_token
}

data "aws_efs_access_point" "app" {
  access_point_id = aws_efs_access_point.app.id
}

data "aws_efs_access_points" "shared" {
  file_system_id = aws_efs_access_point.app.file_system_id
}

data "aws_efs_mount_target" "full" {
  mount_target_id = aws_efs_mount_target.full.id
}
