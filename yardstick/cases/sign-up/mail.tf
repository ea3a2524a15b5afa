# The identities that send the pools' mail, through both of SES's APIs.

locals {
  may_send = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = { AWS = local.role }, Action = "ses:SendEmail", Resource = "*" }]
  })
}

resource "aws_ses_domain_identity" "shop" {
  region = local.region
  domain = "shop.example.com"
}

resource "aws_ses_domain_identity_verification" "shop" {
  region = local.region
  domain = aws_ses_domain_identity.shop.id
}

resource "aws_ses_domain_dkim" "shop" {
  region = local.region
  domain = aws_ses_domain_identity.shop.id
}

resource "aws_ses_domain_mail_from" "shop" {
  region                 = local.region
  domain                 = aws_ses_domain_identity.shop.id
  mail_from_domain       = "${local.word}.shop.example.com"
  behavior_on_mx_failure = local.first ? "RejectMessage" : null
}

resource "aws_ses_email_identity" "help" {
  region = local.region
  email  = "help@example.com"
}

resource "aws_ses_identity_policy" "shop" {
  region   = local.region
  identity = aws_ses_domain_identity.shop.arn
  name     = "send"
  policy   = local.may_send
}

resource "aws_ses_identity_notification_topic" "bounces" {
  region                   = local.region
  identity                 = aws_ses_domain_identity.shop.id
  notification_type        = "Bounce"
  topic_arn                = local.first ? "arn:aws:sns:eu-west-1:123456789012:bounces" : null
  include_original_headers = local.first
}

resource "aws_sesv2_email_identity" "news" {
  region                 = local.region
  email_identity         = "news.example.com"
  configuration_set_name = local.first ? "mail" : null
  tags                   = local.tags
  dkim_signing_attributes {
    next_signing_key_length = local.first ? "RSA_1024_BIT" : "RSA_2048_BIT"
  }
}

resource "aws_sesv2_email_identity" "signed" {
  email_identity = "signed.example.com"
  dkim_signing_attributes {
    domain_signing_private_key = base64encode("not a ${local.word} key")
    domain_signing_selector    = local.word
  }
}

resource "aws_sesv2_email_identity_mail_from_attributes" "news" {
  region                 = local.region
  email_identity         = aws_sesv2_email_identity.news.id
  mail_from_domain       = local.first ? "bounce.news.example.com" : null
  behavior_on_mx_failure = local.first ? "REJECT_MESSAGE" : null
}

resource "aws_sesv2_email_identity_feedback_attributes" "news" {
  region                   = local.region
  email_identity           = aws_sesv2_email_identity.news.id
  email_forwarding_enabled = local.first
}

resource "aws_sesv2_email_identity_policy" "news" {
  region         = local.region
  email_identity = aws_sesv2_email_identity.news.id
  policy_name    = "send"
  policy         = local.may_send
}

data "aws_ses_domain_identity" "shop" {
  domain = aws_ses_domain_identity.shop.id
}

data "aws_ses_email_identity" "help" {
  email = aws_ses_email_identity.help.id
}

data "aws_sesv2_email_identity" "news" {
  email_identity = aws_sesv2_email_identity.news.id
}

data "aws_sesv2_email_identity_mail_from_attributes" "news" {
  email_identity = aws_sesv2_email_identity_mail_from_attributes.news.id
}
