# Trust stores, further certificates and classic load balancers, with an edit that changes or clears each argument.

variable "given" {}
variable "edited" { default = false }

locals {
  first = !var.edited
}

resource "aws_lb_listener_certificate" "extra" {
  region          = "eu-west-1"
  certificate_arn = var.given.certificates[1]
  listener_arn    = var.given.listener
}

resource "aws_alb_listener_certificate" "default_too" {
  region          = "eu-west-1"
  certificate_arn = var.given.certificates[0]
  listener_arn    = var.given.listener
}

resource "aws_lb_trust_store" "named" {
  region                                   = "eu-west-1"
  name                                     = "clients"
  ca_certificates_bundle_s3_bucket         = local.first ? "bundles" : "new-bundles"
  ca_certificates_bundle_s3_key            = local.first ? "one.pem" : "two.pem"
  ca_certificates_bundle_s3_object_version = local.first ? "v1" : null
  tags                                     = local.first ? { Team = "ops" } : { Owner = "ops" }
}

resource "aws_lb_trust_store" "prefixed" {
  name_prefix                      = "ca-"
  ca_certificates_bundle_s3_bucket = "bundles"
  ca_certificates_bundle_s3_key    = "one.pem"
}

resource "aws_lb_trust_store_revocation" "main" {
  region                        = "eu-west-1"
  revocations_s3_bucket         = "bundles"
  revocations_s3_key            = "revoked.crl"
  revocations_s3_object_version = "v7"
  trust_store_arn               = aws_lb_trust_store.named.arn
}

resource "aws_elb" "full" {
  region                      = "eu-west-1"
  name                        = "classic"
  connection_draining         = local.first
  connection_draining_timeout = local.first ? 400 : 200
  cross_zone_load_balancing   = !local.first
  desync_mitigation_mode      = local.first ? "strictest" : null
  idle_timeout                = local.first ? 120 : null
  instances                   = [var.given.instances[local.first ? 0 : 1]]
  internal                    = true
  security_groups             = [var.given.groups[local.first ? 0 : 1]]
  subnets                     = slice(var.given.subnets, local.first ? 0 : 1, local.first ? 2 : 3)
  tags                        = local.first ? { Team = "ops" } : { Owner = "ops" }

  access_logs {
    bucket        = "logs"
    bucket_prefix = local.first ? "classic" : null
    enabled       = true
    interval      = local.first ? 5 : 60
  }
  health_check {
    healthy_threshold   = local.first ? 2 : 3
    interval            = 30
    target              = local.first ? "HTTP:8000/" : "TCP:8000"
    timeout             = 4
    unhealthy_threshold = 5
  }
  listener {
    instance_port     = local.first ? 8000 : 8080
    instance_protocol = "HTTP"
    lb_port           = 80
    lb_protocol       = "HTTP"
  }
  listener {
    instance_port      = 8000
    instance_protocol  = "http"
    lb_port            = 443
    lb_protocol        = "https"
    ssl_certificate_id = var.given.certificates[local.first ? 0 : 1]
  }
}

resource "aws_elb" "zonal" {
  name_prefix        = "zone-"
  availability_zones = local.first ? ["eu-west-1a", "eu-west-1b"] : ["eu-west-1b", "eu-west-1c"]

  dynamic "access_logs" {
    for_each = local.first ? ["logs"] : []
    content {
      bucket = access_logs.value
    }
  }
  listener {
    instance_port     = 22
    instance_protocol = "tcp"
    lb_port           = 22
    lb_protocol       = "tcp"
  }
}

resource "aws_elb_attachment" "main" {
  region   = "eu-west-1"
  elb      = aws_elb.zonal.id
  instance = var.given.instances[0]
}
