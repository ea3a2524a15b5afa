# Cloud Map.

locals {
  description = local.first ? "Shop" : "Store"
}

resource "aws_service_discovery_http_namespace" "shop" {
  region      = "eu-west-1"
  name        = "shop"
  description = "Shop"
  tags        = local.tags
}

resource "aws_service_discovery_private_dns_namespace" "shop" {
  region      = "eu-west-1"
  name        = "shop.internal"
  vpc         = "vpc-0000000000000000a"
  description = local.description
  tags        = local.tags
}

resource "aws_service_discovery_public_dns_namespace" "shop" {
  region      = "eu-west-1"
  name        = "shop.example.com"
  description = local.description
  tags        = local.tags
}

resource "aws_service_discovery_service" "web" {
  region        = "eu-west-1"
  name          = "web"
  description   = local.first ? "Web" : null
  force_destroy = true
  tags          = local.tags
  dns_config {
    namespace_id   = aws_service_discovery_public_dns_namespace.shop.id
    routing_policy = "WEIGHTED"
    dns_records {
      type = "A"
      ttl  = local.first ? 10 : 0
    }
  }
  health_check_config {
    type              = "HTTP"
    resource_path     = local.first ? "/" : "/health"
    failure_threshold = 3
  }
}

resource "aws_service_discovery_service" "api" {
  name         = "api"
  type         = "HTTP"
  namespace_id = aws_service_discovery_http_namespace.shop.id
  health_check_custom_config { failure_threshold = 1 }
}

resource "aws_service_discovery_instance" "first" {
  region      = "eu-west-1"
  service_id  = aws_service_discovery_service.web.id
  instance_id = "first"
  attributes  = local.first ? { AWS_INSTANCE_IPV4 = "192.0.2.1", old = "yes" } : { AWS_INSTANCE_IPV4 = "192.0.2.2" }
}

data "aws_service_discovery_http_namespace" "shop" {
  name = aws_service_discovery_http_namespace.shop.name
}

data "aws_service_discovery_dns_namespace" "shop" {
  name = aws_service_discovery_private_dns_namespace.shop.name
  type = "DNS_PRIVATE"
}

data "aws_service_discovery_service" "web" {
  name         = aws_service_discovery_service.web.name
  namespace_id = aws_service_discovery_service.web.namespace_id
}
