# Route 53 Resolver and its firewall, with an edit that changes or clears each argument.

variable "given" {}
variable "edited" { default = false }

locals {
  first = !var.edited
}

resource "aws_route53_resolver_endpoint" "out" {
  region                             = "eu-west-1"
  name                               = local.first ? "out" : "outbound"
  direction                          = "OUTBOUND"
  protocols                          = local.first ? ["Do53"] : ["Do53", "DoH"]
  resolver_endpoint_type             = "DUALSTACK"
  rni_enhanced_metrics_enabled       = local.first
  security_group_ids                 = [var.given.group]
  target_name_server_metrics_enabled = local.first
  tags                               = local.first ? { Team = "ops" } : { Owner = "ops" }

  ip_address {
    subnet_id = var.given.subnets[0]
    ip        = "10.0.0.10"
    ipv6      = "2001:db8::10"
  }
  ip_address {
    subnet_id = var.given.subnets[local.first ? 1 : 2]
  }
}

resource "aws_route53_resolver_rule" "forward" {
  region               = "eu-west-1"
  name                 = local.first ? "corp" : "office"
  domain_name          = "corp.example.org."
  resolver_endpoint_id = aws_route53_resolver_endpoint.out.id
  rule_type            = "FORWARD"
  tags                 = local.first ? { Team = "ops" } : {}

  target_ip {
    ip = local.first ? "192.0.2.1" : "192.0.2.2"
  }
  target_ip {
    ipv6     = "2001:db8::53"
    port     = 443
    protocol = "DoH"
  }
}

resource "aws_route53_resolver_rule" "system" {
  domain_name = "public.corp.example.org"
  rule_type   = "SYSTEM"
}

resource "aws_route53_resolver_rule_association" "main" {
  region           = "eu-west-1"
  name             = "main"
  resolver_rule_id = aws_route53_resolver_rule.system.id
  vpc_id           = var.given.vpc
}

resource "aws_route53_resolver_firewall_domain_list" "bad" {
  region  = "eu-west-1"
  name    = "bad"
  domains = ["bad.example.org.", local.first ? "worse.example.org." : "worst.example.org."]
  tags    = local.first ? { Team = "ops" } : { Owner = "ops" }
}

resource "aws_route53_resolver_firewall_domain_list" "emptied" {
  name    = "emptied"
  domains = local.first ? ["old.example.org."] : []
}

resource "aws_route53_resolver_firewall_rule_group" "main" {
  region = "eu-west-1"
  name   = "main"
  tags   = local.first ? { Team = "ops" } : { Owner = "ops" }
}

resource "aws_route53_resolver_firewall_rule" "listed" {
  region                             = "eu-west-1"
  name                               = local.first ? "listed" : "renamed"
  action                             = local.first ? "BLOCK" : "ALERT"
  block_override_dns_type            = local.first ? "CNAME" : null
  block_override_domain              = local.first ? "blocked.example.org." : null
  block_override_ttl                 = local.first ? 60 : null
  block_response                     = local.first ? "OVERRIDE" : null
  firewall_domain_list_id            = aws_route53_resolver_firewall_domain_list.bad.id
  firewall_domain_redirection_action = local.first ? "TRUST_REDIRECTION_DOMAIN" : null
  firewall_rule_group_id             = aws_route53_resolver_firewall_rule_group.main.id
  priority                           = local.first ? 100 : 110
  q_type                             = "MX"
}

resource "aws_route53_resolver_firewall_rule" "tunnels" {
  name                   = "tunnels"
  action                 = "ALERT"
  confidence_threshold   = "HIGH"
  dns_threat_protection  = "DNS_TUNNELING"
  firewall_rule_group_id = aws_route53_resolver_firewall_rule_group.main.id
  priority               = local.first ? 200 : 210
}

data "aws_route53_resolver_endpoint" "by_id" {
  resolver_endpoint_id = aws_route53_resolver_endpoint.out.id
}

data "aws_route53_resolver_endpoint" "by_filter" {
  filter {
    name   = "Name"
    values = [aws_route53_resolver_endpoint.out.name]
  }
}

data "aws_route53_resolver_rule" "by_id" {
  resolver_rule_id = aws_route53_resolver_rule.forward.id
}

data "aws_route53_resolver_rule" "by_domain" {
  domain_name = aws_route53_resolver_rule.system.domain_name
  rule_type   = "SYSTEM"
}

data "aws_route53_resolver_rules" "forwarding" {
  name_regex   = "^${aws_route53_resolver_rule.forward.name}"
  owner_id     = "123456789012"
  rule_type    = "FORWARD"
  share_status = "NOT_SHARED"
}

data "aws_route53_resolver_firewall_domain_list" "bad" {
  firewall_domain_list_id = aws_route53_resolver_firewall_domain_list.bad.id
}

data "aws_route53_resolver_firewall_rule_group" "main" {
  firewall_rule_group_id = aws_route53_resolver_firewall_rule_group.main.id
}

data "aws_route53_resolver_firewall_rules" "alerts" {
  action                 = "ALERT"
  firewall_rule_group_id = aws_route53_resolver_firewall_rule.tunnels.firewall_rule_group_id
  priority               = aws_route53_resolver_firewall_rule.tunnels.priority
}
