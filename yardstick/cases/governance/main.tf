# An organization, its trails, its ways of signing in, and its runbooks. The edit changes or clears each argument.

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

variable "identity_store" {}

# The peer's wait for a policy type to be disabled never ends, so the edit only enables one.
resource "aws_organizations_organization" "this" {
  feature_set                   = "ALL"
  aws_service_access_principals = local.first ? ["cloudtrail.amazonaws.com"] : ["config.amazonaws.com"]
  enabled_policy_types          = var.edited ? ["SERVICE_CONTROL_POLICY", "TAG_POLICY"] : ["SERVICE_CONTROL_POLICY"]
  return_organization_only      = false
}

locals {
  root = aws_organizations_organization.this.roots[0].id
}

resource "aws_organizations_organizational_unit" "shops" {
  name      = "shops-${local.word}"
  parent_id = local.root
  tags      = local.tags
}

resource "aws_organizations_account" "shop" {
  name                       = "shop-${local.word}"
  email                      = "shop@example.com"
  parent_id                  = local.first ? aws_organizations_organizational_unit.shops.id : local.root
  role_name                  = "Admin"
  iam_user_access_to_billing = "DENY"
  close_on_deletion          = false
  create_govcloud            = false
  tags                       = local.tags
}

resource "aws_organizations_policy" "guard" {
  name         = "guard-${local.word}"
  description  = local.word
  type         = "SERVICE_CONTROL_POLICY"
  skip_destroy = false
  tags         = local.tags
  content = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Sid = local.word, Effect = "Deny", Action = "s3:DeleteBucket", Resource = "*" }]
  })

  depends_on = [aws_organizations_organization.this]
}

resource "aws_organizations_policy_attachment" "guard" {
  policy_id    = aws_organizations_policy.guard.id
  target_id    = aws_organizations_organizational_unit.shops.id
  skip_destroy = false
}

data "aws_organizations_organization" "this" {
  depends_on = [aws_organizations_account.shop]
}

data "aws_organizations_account" "shop" {
  account_id = aws_organizations_account.shop.id
}

data "aws_organizations_organizational_unit" "shops" {
  name      = aws_organizations_organizational_unit.shops.name
  parent_id = local.root
}

data "aws_organizations_organizational_units" "top" {
  parent_id = aws_organizations_organizational_unit.shops.parent_id
}

data "aws_organizations_organizational_unit_child_accounts" "shops" {
  parent_id = aws_organizations_account.shop.parent_id
}

data "aws_organizations_policy" "guard" {
  policy_id = aws_organizations_policy.guard.id
}

data "aws_organizations_policies" "all" {
  filter = aws_organizations_policy.guard.type
}

data "aws_organizations_policies_for_target" "shops" {
  filter    = "SERVICE_CONTROL_POLICY"
  target_id = aws_organizations_policy_attachment.guard.target_id
}

data "aws_ssoadmin_instances" "all" {}

data "aws_identitystore_group" "by_name" {
  identity_store_id = var.identity_store

  alternate_identifier {
    unique_attribute {
      attribute_path  = "DisplayName"
      attribute_value = "Admins"
    }
  }
}

data "aws_identitystore_group" "by_id" {
  identity_store_id = var.identity_store
  group_id          = data.aws_identitystore_group.by_name.group_id
}

data "aws_outposts_outpost" "rack" {
  name = "rack"
}

data "aws_outposts_outposts" "here" {
  availability_zone = "eu-west-1a"
}

resource "aws_cloudtrail" "basic" {
  name                          = "basic"
  s3_bucket_name                = local.word
  s3_key_prefix                 = local.first ? "trail" : null
  cloud_watch_logs_group_arn    = local.first ? "arn:aws:logs:eu-west-1:123456789012:log-group:trail:*" : null
  cloud_watch_logs_role_arn     = local.first ? local.role : null
  enable_log_file_validation    = local.first
  enable_logging                = local.first
  include_global_service_events = local.first
  is_multi_region_trail         = local.first
  is_organization_trail         = local.first
  kms_key_id                    = local.first ? local.key : null
  sns_topic_name                = local.first ? "trail" : null
  tags                          = local.tags

  event_selector {
    read_write_type                  = local.first ? "WriteOnly" : "All"
    include_management_events        = true
    exclude_management_event_sources = local.first ? ["kms.amazonaws.com"] : null

    data_resource {
      type   = "AWS::S3::Object"
      values = ["arn:aws:s3:::${local.word}/"]
    }
  }
  insight_selector {
    insight_type = local.first ? "ApiCallRateInsight" : "ApiErrorRateInsight"
  }
}

resource "aws_cloudtrail" "advanced" {
  name           = "advanced"
  s3_bucket_name = "trails"

  advanced_event_selector {
    name = local.word

    field_selector {
      field  = "eventCategory"
      equals = ["Data"]
    }
    field_selector {
      field           = "resources.ARN"
      ends_with       = [local.word]
      not_ends_with   = [".tmp"]
      not_equals      = ["arn:aws:s3:::other"]
      not_starts_with = ["arn:aws:s3:::trails"]
      starts_with     = ["arn:aws:s3:::"]
    }
  }
}

resource "aws_rolesanywhere_profile" "servers" {
  name                        = local.word
  enabled                     = local.first
  accept_role_session_name    = local.first
  duration_seconds            = local.first ? 1800 : 900
  managed_policy_arns         = ["arn:aws:iam::aws:policy/${local.word}"]
  require_instance_properties = true
  role_arns                   = [local.role]
  session_policy              = jsonencode({ Version = "2012-10-17", Id = local.word })
  tags                        = local.tags
}

resource "aws_rolesanywhere_trust_anchor" "servers" {
  name    = local.word
  enabled = var.edited
  tags    = local.tags

  source {
    source_type = local.first ? "AWS_ACM_PCA" : "CERTIFICATE_BUNDLE"

    source_data {
      acm_pca_arn           = local.first ? "arn:aws:acm-pca:eu-west-1:123456789012:certificate-authority/1" : null
      x509_certificate_data = local.first ? null : "a certificate"
    }
  }
  notification_settings {
    channel   = "ALL"
    enabled   = true
    event     = "CA_CERTIFICATE_EXPIRY"
    threshold = 30
  }
  notification_settings {
    channel   = "ALL"
    enabled   = true
    event     = "END_ENTITY_CERTIFICATE_EXPIRY"
    threshold = 20
  }
}

resource "aws_ssm_document" "greet" {
  name            = "greet"
  document_type   = "Command"
  document_format = "JSON"
  target_type     = local.first ? "/AWS::EC2::Instance" : "/"
  version_name    = local.word
  permissions     = local.first ? { type = "Share", account_ids = "210987654321" } : null
  tags            = local.tags
  content = jsonencode({
    schemaVersion = "2.2"
    description   = local.word
    parameters    = { who = { type = "String", default = "world", description = "Whom to greet" } }
    mainSteps     = [{ action = "aws:runShellScript", name = "greet", inputs = { runCommand = ["echo {{who}}"] } }]
  })

  attachments_source {
    key    = "SourceUrl"
    name   = "scripts"
    values = ["s3://scripts/${local.word}"]
  }
}

data "aws_ssm_document" "greet" {
  name = aws_ssm_document.greet.name
}

resource "aws_ssm_association" "greet" {
  name                             = aws_ssm_document.greet.name
  association_name                 = local.word
  apply_only_at_cron_interval      = local.first
  automation_target_parameter_name = local.first ? "InstanceId" : null
  calendar_names                   = local.first ? ["holidays"] : null
  compliance_severity              = local.first ? "HIGH" : null
  document_version                 = local.first ? "$LATEST" : "$DEFAULT"
  max_concurrency                  = local.first ? "10%" : null
  max_errors                       = local.first ? "1" : null
  parameters                       = { who = local.word }
  schedule_expression              = local.first ? "cron(0 2 ? * SUN *)" : null
  sync_compliance                  = local.first ? "AUTO" : "MANUAL"
  wait_for_success_timeout_seconds = 60
  tags                             = local.tags

  output_location {
    s3_bucket_name = local.word
    s3_key_prefix  = local.first ? "runs" : null
    s3_region      = "eu-west-1"
  }
  targets {
    key    = "tag:Role"
    values = [local.word]
  }
}
