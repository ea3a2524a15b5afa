# An IPAM, its pools and their blocks.

variable "edit" { default = 0 }

locals {
  first  = var.edit == 0
  region = "eu-west-1"
  tags   = local.first ? { Name = "ipam", Old = "yes" } : { Name = "ipam" }
}

resource "aws_vpc_ipam" "main" {
  region             = local.region
  description        = local.first ? "first" : null
  tier               = local.first ? "free" : "advanced"
  enable_private_gua = !local.first
  metered_account    = local.first ? "resource-owner" : "ipam-owner"
  cascade            = !local.first
  tags               = local.tags

  operating_regions { region_name = local.region }
  operating_regions { region_name = local.first ? "eu-central-1" : "us-west-2" }
}

# The peer never reads the three lengths back, so a change of one would show as drift that only we see.
resource "aws_vpc_ipam_pool" "top" {
  region                            = local.region
  ipam_scope_id                     = aws_vpc_ipam.main.private_default_scope_id
  address_family                    = "ipv4"
  description                       = "edit ${var.edit}"
  auto_import                       = local.first
  allocation_default_netmask_length = 24
  allocation_max_netmask_length     = 27
  allocation_min_netmask_length     = 16
  allocation_resource_tags          = { "Team${var.edit}" = "network" }
  cascade                           = !local.first
  tags                              = local.tags
}

resource "aws_vpc_ipam_pool" "inner" {
  ipam_scope_id       = aws_vpc_ipam.main.private_default_scope_id
  address_family      = "ipv4"
  locale              = local.region
  source_ipam_pool_id = aws_vpc_ipam_pool_cidr.given.ipam_pool_id
}

resource "aws_vpc" "planned" { cidr_block = "10.9.0.0/16" }

resource "aws_vpc_ipam_pool" "public" {
  ipam_scope_id         = aws_vpc_ipam.main.public_default_scope_id
  address_family        = "ipv6"
  locale                = local.region
  aws_service           = "ec2"
  public_ip_source      = "byoip"
  publicly_advertisable = true
}

resource "aws_vpc_ipam_pool" "of_vpc" {
  ipam_scope_id       = aws_vpc_ipam.main.private_default_scope_id
  address_family      = "ipv4"
  locale              = local.region
  source_ipam_pool_id = aws_vpc_ipam_pool.top.id

  source_resource {
    resource_id     = aws_vpc.planned.id
    resource_owner  = aws_vpc.planned.owner_id
    resource_region = local.region
    resource_type   = "vpc"
  }
}

resource "aws_vpc_ipam_pool_cidr" "given" {
  region       = local.region
  ipam_pool_id = aws_vpc_ipam_pool.top.id
  cidr         = "10.0.0.0/12"
}

resource "aws_vpc_ipam_pool_cidr" "chosen" {
  ipam_pool_id   = aws_vpc_ipam_pool.inner.id
  netmask_length = 16
}

resource "aws_vpc_ipam_pool_cidr" "brought" {
  ipam_pool_id = aws_vpc_ipam_pool.public.id
  cidr         = "2001:db8::/48"

  cidr_authorization_context {
    message   = "message"
    signature = "signature"
  }
}

resource "aws_vpc_ipam_preview_next_cidr" "next" {
  region           = local.region
  ipam_pool_id     = aws_vpc_ipam_pool_cidr.given.ipam_pool_id
  netmask_length   = 20 + var.edit
  disallowed_cidrs = ["10.0.0.0/16"]
}

data "aws_vpc_ipam" "main" { id = aws_vpc_ipam.main.id }
data "aws_vpc_ipams" "main" { ipam_ids = [aws_vpc_ipam.main.id] }
data "aws_vpc_ipam_pool" "top" { ipam_pool_id = aws_vpc_ipam_pool.top.id }
data "aws_vpc_ipam_pool_cidrs" "top" { ipam_pool_id = aws_vpc_ipam_pool_cidr.given.ipam_pool_id }

data "aws_vpc_ipam_pools" "top" {
  filter {
    name   = "ipam-pool-id"
    values = [aws_vpc_ipam_pool.top.id]
  }
}

data "aws_vpc_ipam_preview_next_cidr" "next" {
  ipam_pool_id     = aws_vpc_ipam_pool_cidr.given.ipam_pool_id
  netmask_length   = 22
  disallowed_cidrs = ["10.0.0.0/20"]
}
