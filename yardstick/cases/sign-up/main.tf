# User pools behind a firewall. The edit changes or clears each argument.

provider "aws" {
  region = "eu-west-1"
  default_tags {
    tags = { Env = "dev" }
  }
}

variable "edited" { default = false }
variable "protected" { default = true }
variable "web_acls" { type = map(string) }

locals {
  first    = !var.edited
  once     = var.edited ? [] : [1]
  word     = var.edited ? "second" : "first"
  region   = "eu-west-1"
  tags     = { (local.word) = "yes" }
  function = "arn:aws:lambda:eu-west-1:123456789012:function:${local.word}"
  hook     = var.edited ? null : local.function
  role     = "arn:aws:iam::123456789012:role/${local.word}"
}

resource "aws_cognito_user_pool" "members" {
  region                     = local.region
  name                       = "members-${local.word}"
  alias_attributes           = ["email", "preferred_username"]
  auto_verified_attributes   = local.first ? ["email", "phone_number"] : ["email"]
  deletion_protection        = var.protected ? "ACTIVE" : "INACTIVE"
  mfa_configuration          = local.first ? "OPTIONAL" : "ON"
  sms_authentication_message = "Your ${local.word} code is {####}"
  user_pool_tier             = "PLUS"
  tags                       = local.tags
  account_recovery_setting {
    recovery_mechanism {
      name     = local.first ? "verified_phone_number" : "admin_only"
      priority = 1
    }
  }
  admin_create_user_config {
    allow_admin_create_user_only = local.first
    invite_message_template {
      email_message = "Dear {username}, your ${local.word} password is {####}"
      email_subject = "Your ${local.word} password"
      sms_message   = "{username}: {####} ${local.word}"
    }
  }
  device_configuration {
    challenge_required_on_new_device      = local.first
    device_only_remembered_on_user_prompt = true
  }
  email_configuration {
    configuration_set      = local.first ? "mail" : null
    email_sending_account  = "DEVELOPER"
    from_email_address     = "${local.word}@example.com"
    reply_to_email_address = local.first ? "help@example.com" : null
    source_arn             = aws_ses_domain_identity.shop.arn
  }
  email_mfa_configuration {
    message = "The ${local.word} code is {####}"
    subject = "The ${local.word} code"
  }
  lambda_config {
    create_auth_challenge          = local.hook
    custom_message                 = local.hook
    define_auth_challenge          = local.hook
    post_authentication            = local.hook
    post_confirmation              = local.hook
    pre_authentication             = local.hook
    pre_sign_up                    = local.function
    user_migration                 = local.hook
    verify_auth_challenge_response = local.hook
    kms_key_id                     = "arn:aws:kms:eu-west-1:123456789012:key/${local.word}"
    custom_email_sender {
      lambda_arn     = local.function
      lambda_version = "V1_0"
    }
    custom_sms_sender {
      lambda_arn     = local.function
      lambda_version = "V1_0"
    }
    pre_token_generation_config {
      lambda_arn     = local.function
      lambda_version = local.first ? "V2_0" : "V3_0"
    }
  }
  password_policy {
    minimum_length                   = local.first ? 12 : 14
    password_history_size            = local.first ? 4 : null
    require_lowercase                = local.first
    require_numbers                  = local.first
    require_symbols                  = local.first
    require_uppercase                = local.first
    temporary_password_validity_days = local.first ? 3 : 5
  }
  schema {
    name                = "email"
    attribute_data_type = "String"
    required            = true
    mutable             = true
    string_attribute_constraints {
      min_length = "5"
      max_length = "200"
    }
  }
  schema {
    name                     = "points"
    attribute_data_type      = "Number"
    developer_only_attribute = true
    number_attribute_constraints {
      min_value = "0"
      max_value = "1000"
    }
  }
  dynamic "schema" {
    for_each = var.edited ? [1] : []
    content {
      name                = "team"
      attribute_data_type = "String"
      mutable             = true
      string_attribute_constraints {
        min_length = "1"
        max_length = "20"
      }
    }
  }
  sign_in_policy {
    allowed_first_auth_factors = local.first ? ["PASSWORD", "WEB_AUTHN"] : ["PASSWORD"]
  }
  sms_configuration {
    external_id    = local.word
    sns_caller_arn = local.role
    sns_region     = local.first ? "eu-west-1" : "eu-west-2"
  }
  software_token_mfa_configuration {
    enabled = true
  }
  user_attribute_update_settings {
    attributes_require_verification_before_update = local.first ? ["email", "phone_number"] : ["email"]
  }
  user_pool_add_ons {
    advanced_security_mode = local.first ? "ENFORCED" : "AUDIT"
    advanced_security_additional_flows {
      custom_auth_mode = local.first ? "ENFORCED" : "AUDIT"
    }
  }
  username_configuration {
    case_sensitive = false
  }
  verification_message_template {
    default_email_option  = local.first ? "CONFIRM_WITH_LINK" : null
    email_message         = "Enter {####} ${local.word}"
    email_message_by_link = "Follow {##this ${local.word} link##}"
    email_subject         = "Verify ${local.word}"
    email_subject_by_link = "Follow ${local.word}"
    sms_message           = "Type {####} ${local.word}"
  }
  web_authn_configuration {
    relying_party_id  = "${local.word}.example.com"
    user_verification = local.first ? "required" : "preferred"
  }
}

resource "aws_cognito_user_pool" "staff" {
  name                       = "staff"
  username_attributes        = ["email"]
  auto_verified_attributes   = local.first ? ["email"] : null
  email_verification_message = "Staff ${local.word} {####}"
  email_verification_subject = "Staff ${local.word}"
  sms_verification_message   = "Staff {####} ${local.word}"
  lambda_config {
    pre_token_generation = local.function
  }
  dynamic "device_configuration" {
    for_each = local.once
    content { challenge_required_on_new_device = true }
  }
  dynamic "user_attribute_update_settings" {
    for_each = local.once
    content { attributes_require_verification_before_update = ["email"] }
  }
}

resource "aws_cognito_user_pool" "plain" {
  name = "plain"
}

resource "aws_cognito_user_pool_client" "web" {
  region                                        = local.region
  user_pool_id                                  = aws_cognito_user_pool.members.id
  name                                          = "web-${local.word}"
  generate_secret                               = true
  access_token_validity                         = local.first ? 30 : 2
  id_token_validity                             = local.first ? 45 : 3
  refresh_token_validity                        = local.first ? 48 : 10
  auth_session_validity                         = local.first ? 5 : 10
  allowed_oauth_flows                           = local.first ? ["code", "implicit"] : ["code"]
  allowed_oauth_flows_user_pool_client          = true
  allowed_oauth_scopes                          = local.first ? ["openid", "email"] : ["openid"]
  callback_urls                                 = ["https://${local.word}.example.com/in"]
  default_redirect_uri                          = "https://${local.word}.example.com/in"
  logout_urls                                   = local.first ? ["https://example.com/out"] : []
  enable_propagate_additional_user_context_data = local.first
  enable_token_revocation                       = local.first
  explicit_auth_flows                           = [local.first ? "ALLOW_USER_SRP_AUTH" : "ALLOW_USER_AUTH"]
  prevent_user_existence_errors                 = local.first ? "ENABLED" : "LEGACY"
  read_attributes                               = local.first ? ["email", "name"] : ["email"]
  write_attributes                              = local.first ? ["email", "name"] : ["email"]
  supported_identity_providers                  = ["COGNITO"]
  analytics_configuration {
    application_id   = "abc123"
    external_id      = local.word
    role_arn         = local.role
    user_data_shared = local.first
  }
  refresh_token_rotation {
    feature                    = local.first ? "ENABLED" : "DISABLED"
    retry_grace_period_seconds = local.first ? 10 : 20
  }
  token_validity_units {
    access_token  = local.first ? "minutes" : "hours"
    id_token      = local.first ? "minutes" : "hours"
    refresh_token = local.first ? "hours" : "days"
  }
}

resource "aws_cognito_user_pool_client" "plain" {
  user_pool_id = aws_cognito_user_pool.plain.id
  name         = "plain-${local.word}"
  dynamic "analytics_configuration" {
    for_each = local.once
    content { application_arn = "arn:aws:mobiletargeting:eu-west-1:123456789012:apps/abc123" }
  }
}

resource "aws_cognito_user_pool_domain" "members" {
  region                = local.region
  user_pool_id          = aws_cognito_user_pool.members.id
  domain                = "auth.example.com"
  certificate_arn       = "arn:aws:acm:us-east-1:123456789012:certificate/${local.word}"
  managed_login_version = local.first ? 1 : 2
}

resource "aws_wafv2_ip_set" "office" {
  region             = local.region
  name               = "office"
  scope              = "REGIONAL"
  ip_address_version = "IPV4"
  description        = "The ${local.word} office"
  addresses          = local.first ? ["192.0.2.0/24", "198.51.100.7/32"] : []
  tags               = local.tags
}

resource "aws_wafv2_ip_set" "guests" {
  name_prefix        = "guests-"
  scope              = "REGIONAL"
  ip_address_version = "IPV6"
  addresses          = local.first ? null : ["2001:db8::/32"]
}

resource "aws_wafv2_web_acl_association" "members" {
  region       = local.region
  resource_arn = aws_cognito_user_pool.members.arn
  web_acl_arn  = var.web_acls[local.word]
}

data "aws_cognito_user_pool" "members" {
  user_pool_id = aws_cognito_user_pool.members.id
}

data "aws_cognito_user_pool" "plain" {
  user_pool_id = aws_cognito_user_pool.plain.id
}

data "aws_cognito_user_pools" "staff" {
  name       = "staff"
  depends_on = [aws_cognito_user_pool.staff]
}

data "aws_cognito_user_pool_client" "web" {
  user_pool_id = aws_cognito_user_pool.members.id
  client_id    = aws_cognito_user_pool_client.web.id
}

data "aws_cognito_user_pool_clients" "members" {
  user_pool_id = aws_cognito_user_pool.members.id
  depends_on   = [aws_cognito_user_pool_client.web]
}

data "aws_wafv2_ip_set" "office" {
  name       = "office"
  scope      = "REGIONAL"
  depends_on = [aws_wafv2_ip_set.office]
}
