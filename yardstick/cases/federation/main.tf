# Identity providers, certificates and the account's own settings. The edit changes or clears each argument.

variable "given" {}
variable "edited" { default = false }

locals {
  first = !var.edited
  tags  = local.first ? { Team = "web", Stage = "test" } : { Team = "api" }
}

resource "aws_iam_openid_connect_provider" "builds" {
  url             = "https://tokens.example.com/builds"
  client_id_list  = local.first ? ["sts.amazonaws.com", "builds"] : ["sts.amazonaws.com", "releases"]
  thumbprint_list = [sha1(local.first ? "first" : "second")]
  tags            = local.tags
}

resource "aws_iam_saml_provider" "staff" {
  name                   = "staff"
  saml_metadata_document = format("<EntityDescriptor entityID=\"%s\">%1000s</EntityDescriptor>", local.tags.Team, "")
  tags                   = local.tags
}

resource "aws_iam_server_certificate" "named" {
  name              = local.first ? "www" : "website"
  path              = local.first ? "/cloudfront/" : null
  certificate_body  = var.given.certificate
  certificate_chain = var.given.certificate
  private_key       = var.given.private_key
  tags              = local.first ? local.tags : { Stage = "test", Team = "web" }
  timeouts {
    delete = "5m"
  }
}

resource "aws_iam_server_certificate" "prefixed" {
  name_prefix      = local.first ? "old-" : "new-"
  certificate_body = var.given.certificate
  private_key      = var.given.private_key
}

resource "aws_iam_server_certificate" "retagged" {
  name_prefix      = "spare-"
  certificate_body = var.given.certificate
  private_key      = var.given.private_key
  tags             = local.tags
}

resource "aws_iam_account_alias" "this" {
  account_alias = local.first ? "example-test" : "example-live"
}

resource "aws_iam_account_password_policy" "this" {
  allow_users_to_change_password = local.first ? false : null
  hard_expiry                    = local.first
  max_password_age               = local.first ? 90 : 0
  minimum_password_length        = local.first ? 14 : null
  password_reuse_prevention      = local.first ? 5 : 12
  require_lowercase_characters   = local.first
  require_numbers                = !local.first
  require_symbols                = local.first
  require_uppercase_characters   = !local.first
}

resource "aws_iam_security_token_service_preferences" "this" {
  global_endpoint_token_version = local.first ? "v2Token" : "v1Token"
}

resource "aws_iam_organizations_features" "this" {
  enabled_features = [local.first ? "RootCredentialsManagement" : "RootSessions"]
}

resource "aws_iam_outbound_web_identity_federation" "this" {}

data "aws_iam_openid_connect_provider" "by_arn" {
  arn = aws_iam_openid_connect_provider.builds.arn
}

data "aws_iam_openid_connect_provider" "by_url" {
  url        = "https://tokens.example.com/builds"
  depends_on = [aws_iam_openid_connect_provider.builds]
}

data "aws_iam_saml_provider" "staff" {
  arn = aws_iam_saml_provider.staff.arn
}

data "aws_iam_server_certificate" "by_name" {
  name = aws_iam_server_certificate.named.name
}

data "aws_iam_server_certificate" "latest" {
  name_prefix = aws_iam_server_certificate.retagged.name_prefix
  path_prefix = "/"
  latest      = true
}

data "aws_iam_account_alias" "this" {
  depends_on = [aws_iam_account_alias.this]
}

data "aws_iam_outbound_web_identity_federation" "this" {
  depends_on = [aws_iam_outbound_web_identity_federation.this]
}

data "aws_acm_certificate" "latest_live" {
  region      = "eu-west-1"
  domain      = "shop.example.com"
  statuses    = ["ISSUED"]
  types       = ["IMPORTED"]
  key_types   = ["RSA_2048"]
  tags        = { Stage = "live" }
  most_recent = true
}

data "aws_acm_certificate" "by_tags" {
  tags = { Stage = "test" }
}
