# Policies, each way of giving one to a role, and what is made of roles. The edit changes or clears each argument.

variable "edited" { default = false }

locals {
  first = !var.edited
  tags  = local.first ? { Team = "web", Stage = "test" } : { Team = "api" }
  trust = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
  document = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = local.first ? ["s3:GetObject"] : ["s3:Get*", "s3:List*"], Resource = "*" }]
  })
}

resource "aws_iam_role" "each" {
  for_each           = toset(["web", "worker", "locked"])
  name               = each.key
  path               = "/apps/"
  description        = "The ${each.key} role"
  assume_role_policy = local.trust
  tags               = { Role = each.key }
}

resource "aws_iam_policy" "read" {
  name                              = "read"
  path                              = "/apps/"
  description                       = "Reads objects"
  policy                            = local.document
  delay_after_policy_creation_in_ms = 200
  tags                              = local.tags
}

resource "aws_iam_policy" "shared" {
  name_prefix = "shared-"
  policy      = local.document
}

resource "aws_iam_role_policy" "named" {
  name   = "objects"
  role   = aws_iam_role.each["locked"].name
  policy = local.document
}

resource "aws_iam_role_policy" "prefixed" {
  name_prefix = "objects-"
  role        = aws_iam_role.each["locked"].name
  policy      = local.document
}

resource "aws_iam_role_policies_exclusive" "locked" {
  role_name    = aws_iam_role.each["locked"].name
  policy_names = [aws_iam_role_policy.named.name, aws_iam_role_policy.prefixed.name]
}

resource "aws_iam_role_policy_attachment" "locked" {
  role       = aws_iam_role.each["locked"].name
  policy_arn = aws_iam_policy.read.arn
}

resource "aws_iam_role_policy_attachments_exclusive" "locked" {
  role_name = aws_iam_role.each["locked"].name
  policy_arns = concat(
    [aws_iam_role_policy_attachment.locked.policy_arn],
    local.first ? ["arn:aws:iam::aws:policy/ReadOnlyAccess"] : [],
  )
}

resource "aws_iam_user" "deployer" {
  name = "deployer"
}

resource "aws_iam_group" "operators" {
  name = "operators"
}

resource "aws_iam_policy_attachment" "shared" {
  name       = "shared"
  policy_arn = aws_iam_policy.shared.arn
  roles      = [aws_iam_role.each[local.first ? "web" : "worker"].name]
  users      = local.first ? [aws_iam_user.deployer.name] : null
  groups     = local.first ? null : [aws_iam_group.operators.name]
}

resource "aws_iam_instance_profile" "web" {
  name = "web-servers"
  path = "/apps/"
  role = aws_iam_role.each[local.first ? "web" : "worker"].name
  tags = local.tags
}

resource "aws_iam_instance_profile" "spare" {
  name_prefix = "spare-"
  role        = local.first ? aws_iam_role.each["worker"].name : null
}

resource "aws_iam_service_linked_role" "scaling" {
  aws_service_name = "autoscaling.amazonaws.com"
  custom_suffix    = "web"
  description      = local.first ? "Scales the web servers" : null
  tags             = local.tags
}

data "aws_iam_policy" "by_arn" {
  arn = aws_iam_policy.shared.arn
}

data "aws_iam_policy" "by_name" {
  name        = aws_iam_policy.read.name
  path_prefix = "/apps/"
}

data "aws_iam_policy" "of_aws" {
  arn = "arn:aws:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole"
}

data "aws_iam_role" "web" {
  name = aws_iam_role.each["web"].name
}

data "aws_iam_role" "linked" {
  name = aws_iam_service_linked_role.scaling.name
}

data "aws_iam_roles" "apps" {
  path_prefix = "/apps/"
  name_regex  = "^w"
  depends_on  = [aws_iam_role.each]
}

data "aws_iam_role_policies" "locked" {
  role_name = aws_iam_role_policies_exclusive.locked.role_name
}

data "aws_iam_role_policy_attachments" "locked" {
  role_name   = aws_iam_role_policy_attachments_exclusive.locked.role_name
  path_prefix = "/"
}

data "aws_iam_instance_profile" "web" {
  name = aws_iam_instance_profile.web.name
}

data "aws_iam_instance_profiles" "web" {
  role_name = aws_iam_instance_profile.web.role
}

data "aws_iam_session_context" "of_a_role" {
  arn = "arn:aws:sts::123456789012:assumed-role/${aws_iam_role.each["web"].name}/release"
}

data "aws_iam_session_context" "of_a_user" {
  arn = aws_iam_user.deployer.arn
}

data "aws_iam_principal_policy_simulation" "web" {
  policy_source_arn                  = aws_iam_role.each["web"].arn
  caller_arn                         = aws_iam_user.deployer.arn
  action_names                       = ["s3:GetObject", "s3:ListBucket"]
  resource_arns                      = ["arn:aws:s3:::assets/logo"]
  resource_owner_account_id          = "123456789012"
  additional_policies_json           = [local.document]
  permissions_boundary_policies_json = [local.document]
  context {
    key    = "aws:SourceIp"
    type   = "ip"
    values = ["192.0.2.1"]
  }
}
