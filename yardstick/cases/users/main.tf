# Users and groups, with their memberships, policies and credentials. The edit changes or clears each argument.

variable "given" {}
variable "edited" { default = false }

locals {
  first   = !var.edited
  pgp_key = file("public-key.txt")
  document = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = local.first ? "sqs:Get*" : "sqs:*", Resource = "*" }]
  })
  read_only = "arn:aws:iam::aws:policy/ReadOnlyAccess"
}

resource "aws_iam_user" "renamed" {
  name                 = local.first ? "builder" : "publisher"
  path                 = local.first ? "/robots/" : null
  permissions_boundary = local.first ? local.read_only : null
  force_destroy        = !local.first
  tags                 = local.first ? { Team = "web", Stage = "test" } : { Team = "api" }
}

resource "aws_iam_user" "each" {
  for_each             = toset(["support", "auditor"])
  name                 = each.key
  path                 = "/staff/"
  permissions_boundary = local.first ? null : local.read_only
}

resource "aws_iam_group" "renamed" {
  name = local.first ? "testers" : "reviewers"
  path = local.first ? "/staff/" : null
}

resource "aws_iam_group" "each" {
  for_each = toset(["admins", "readers", "writers"])
  name     = each.key
}

resource "aws_iam_group_membership" "admins" {
  name  = "all-admins"
  group = aws_iam_group.each["admins"].name
  users = [aws_iam_user.each[local.first ? "support" : "auditor"].name]
}

resource "aws_iam_user_group_membership" "support" {
  user   = aws_iam_user.each["support"].name
  groups = [aws_iam_group.each[local.first ? "readers" : "writers"].name]
}

resource "aws_iam_user_policy" "named" {
  name   = "queues"
  user   = aws_iam_user.each["support"].name
  policy = local.document
}

resource "aws_iam_user_policy" "prefixed" {
  name_prefix = "queues-"
  user        = aws_iam_user.each["auditor"].name
  policy      = local.document
}

resource "aws_iam_user_policies_exclusive" "support" {
  user_name    = aws_iam_user_policy.named.user
  policy_names = [aws_iam_user_policy.named.name]
}

resource "aws_iam_user_policy_attachment" "support" {
  user       = aws_iam_user.each["support"].name
  policy_arn = local.read_only
}

resource "aws_iam_user_policy_attachments_exclusive" "auditor" {
  user_name   = aws_iam_user.each["auditor"].name
  policy_arns = local.first ? [local.read_only] : []
}

resource "aws_iam_group_policy" "named" {
  name   = "queues"
  group  = aws_iam_group.each["admins"].name
  policy = local.document
}

resource "aws_iam_group_policy" "prefixed" {
  name_prefix = "queues-"
  group       = aws_iam_group.each["writers"].name
  policy      = local.document
}

resource "aws_iam_group_policies_exclusive" "readers" {
  group_name   = aws_iam_group.each["readers"].name
  policy_names = []
}

resource "aws_iam_group_policy_attachment" "readers" {
  group      = aws_iam_group.each["readers"].name
  policy_arn = local.read_only
}

resource "aws_iam_group_policy_attachments_exclusive" "writers" {
  group_name  = aws_iam_group.each["writers"].name
  policy_arns = local.first ? [local.read_only] : []
}

resource "aws_iam_access_key" "plain" {
  user   = aws_iam_user.each["support"].name
  status = local.first ? "Inactive" : null
}

resource "aws_iam_access_key" "encrypted" {
  user    = aws_iam_user.each["auditor"].name
  pgp_key = local.pgp_key
}

resource "aws_iam_user_login_profile" "plain" {
  user = aws_iam_user.each["support"].name
}

resource "aws_iam_user_login_profile" "encrypted" {
  user                    = aws_iam_user.each["auditor"].name
  pgp_key                 = local.pgp_key
  password_length         = 32
  password_reset_required = true
}

resource "aws_iam_user_ssh_key" "support" {
  username   = aws_iam_user.each["support"].name
  encoding   = "SSH"
  public_key = "${var.given.ssh_key} laptop\n"
  status     = local.first ? "Inactive" : "Active"
}

resource "aws_iam_signing_certificate" "support" {
  user_name        = aws_iam_user.each["support"].name
  certificate_body = var.given.certificate
  status           = local.first ? "Inactive" : null
}

resource "aws_iam_service_specific_credential" "password" {
  user_name    = aws_iam_user.each["support"].name
  service_name = "codecommit.amazonaws.com"
  status       = local.first ? "Inactive" : null
}

resource "aws_iam_service_specific_credential" "api_key" {
  user_name           = aws_iam_user.each["support"].name
  service_name        = "bedrock.amazonaws.com"
  credential_age_days = 30
}

resource "aws_iam_virtual_mfa_device" "phone" {
  virtual_mfa_device_name = "phone"
  path                    = "/staff/"
  tags                    = local.first ? { Team = "web", Stage = "test" } : { Team = "api" }
}

data "aws_iam_user" "renamed" {
  user_name = aws_iam_user.renamed.name
}

data "aws_iam_users" "staff" {
  path_prefix = "/staff/"
  name_regex  = "^s"
  depends_on  = [aws_iam_user.each]
}

data "aws_iam_group" "admins" {
  group_name = aws_iam_group_membership.admins.group
}

data "aws_iam_access_keys" "support" {
  user = aws_iam_access_key.plain.user
}

data "aws_iam_user_ssh_key" "support" {
  username          = aws_iam_user_ssh_key.support.username
  ssh_public_key_id = aws_iam_user_ssh_key.support.ssh_public_key_id
  encoding          = "SSH"
}
