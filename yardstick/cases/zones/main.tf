# What stands beside a hosted zone, with an edit that changes or clears each argument.

variable "given" {}
variable "edited" { default = false }

locals {
  first = !var.edited
}

resource "aws_route53_delegation_set" "main" {
  reference_name = "white-label"
}

resource "aws_route53_health_check" "web" {
  type               = "HTTPS_STR_MATCH"
  disabled           = local.first
  enable_sni         = local.first
  failure_threshold  = local.first ? 2 : 5
  fqdn               = local.first ? "www.example.org" : "web.example.org"
  invert_healthcheck = local.first
  ip_address         = local.first ? "192.0.2.1" : "192.0.2.2"
  measure_latency    = true
  port               = local.first ? 443 : 8443
  reference_name     = "web"
  regions            = ["eu-west-1", "us-east-1", local.first ? "us-west-1" : "us-west-2"]
  request_interval   = 10
  resource_path      = local.first ? "/up" : "/ready"
  search_string      = local.first ? "ok" : "fine"
  tags               = local.first ? { Team = "ops" } : { Owner = "ops" }
}

resource "aws_route53_health_check" "alarm" {
  type                            = "CLOUDWATCH_METRIC"
  cloudwatch_alarm_name           = local.first ? "errors" : "faults"
  cloudwatch_alarm_region         = "eu-west-1"
  insufficient_data_health_status = local.first ? "Healthy" : "Unhealthy"
  triggers                        = { threshold = local.first ? "1" : "2" }
}

resource "aws_route53_health_check" "control" {
  type                = "RECOVERY_CONTROL"
  routing_control_arn = "arn:aws:route53-recovery-control::123456789012:controlpanel/a/routingcontrol/b"
}

resource "aws_route53_health_check" "all" {
  type                   = "CALCULATED"
  child_health_threshold = local.first ? 2 : 1
  child_healthchecks     = concat([aws_route53_health_check.web.id], local.first ? [aws_route53_health_check.alarm.id] : [])
}

resource "aws_route53_key_signing_key" "main" {
  hosted_zone_id             = var.given.public
  key_management_service_arn = "arn:aws:kms:us-east-1:123456789012:key/one"
  name                       = "main"
}

resource "aws_route53_key_signing_key" "spare" {
  hosted_zone_id             = var.given.public
  key_management_service_arn = "arn:aws:kms:us-east-1:123456789012:key/two"
  name                       = "spare"
  status                     = local.first ? "ACTIVE" : "INACTIVE"
}

resource "aws_route53_hosted_zone_dnssec" "main" {
  hosted_zone_id = aws_route53_key_signing_key.main.hosted_zone_id
  signing_status = local.first ? "SIGNING" : "NOT_SIGNING"
}

resource "aws_route53_vpc_association_authorization" "main" {
  vpc_id     = var.given.vpcs[1]
  vpc_region = "eu-west-1"
  zone_id    = var.given.private
}

resource "aws_route53_zone_association" "main" {
  vpc_id  = var.given.vpcs[1]
  zone_id = var.given.private
}

data "aws_route53_delegation_set" "main" {
  id = aws_route53_delegation_set.main.id
}

data "aws_route53_records" "web" {
  zone_id    = var.given.public
  name_regex = "^w"
}

data "aws_route53_zone" "by_id" {
  zone_id = var.given.private
}

data "aws_route53_zone" "by_name" {
  name = "example.org."
}

data "aws_route53_zone" "by_tags" {
  tags = { Team = "web" }
}

data "aws_route53_zone" "by_vpc" {
  name   = "example.org"
  vpc_id = var.given.vpcs[0]
}

data "aws_route53_zone" "private" {
  name         = "example.org"
  private_zone = true
}

data "aws_route53_zones" "all" {}
