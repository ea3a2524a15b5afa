# Gateways, route tables and routes to every kind of target.

variable "edit" { default = 0 }

locals {
  first  = var.edit == 0
  region = "eu-west-1"
  tags   = local.first ? { Name = "routing", Old = "yes" } : { Name = "routing" }
  core   = "arn:aws:networkmanager::123456789012:core-network/core-network-0${var.edit}"
}

resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }
resource "aws_vpc" "other" { cidr_block = "10.1.0.0/16" }

resource "aws_subnet" "main" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.1.0/24"
}

resource "aws_internet_gateway" "main" {
  region = local.region
  vpc_id = aws_vpc.main.id
  tags   = local.tags
}

resource "aws_vpc" "third" { cidr_block = "10.2.0.0/16" }

resource "aws_internet_gateway" "moves" {
  vpc_id = local.first ? aws_vpc.other.id : aws_vpc.third.id
}

resource "aws_egress_only_internet_gateway" "main" {
  region = local.region
  vpc_id = aws_vpc.main.id
  tags   = local.tags
}

resource "aws_route_table" "inline" {
  region           = local.region
  vpc_id           = aws_vpc.main.id
  propagating_vgws = ["vgw-0000000${var.edit}"]
  tags             = local.tags

  route {
    cidr_block     = "0.0.0.0/0"
    gateway_id     = local.first ? aws_internet_gateway.main.id : null
    nat_gateway_id = local.first ? null : "nat-00000001"
  }
  route {
    ipv6_cidr_block        = local.first ? "::/0" : "2001:db8::/32"
    egress_only_gateway_id = aws_egress_only_internet_gateway.main.id
  }
  route {
    destination_prefix_list_id = "pl-00000001"
    transit_gateway_id         = "tgw-0000000${var.edit}"
  }
  route {
    cidr_block      = "192.168.0.0/24"
    vpc_endpoint_id = "vpce-0000000${var.edit}"
  }
}

resource "aws_route_table" "cleared" {
  vpc_id           = aws_vpc.main.id
  propagating_vgws = local.first ? ["vgw-00000002"] : []
  route = [for index, target in local.first ? ["carrier_gateway_id", "local_gateway_id"] : [] : merge({
    carrier_gateway_id         = null
    cidr_block                 = "192.168.${index}.0/24"
    core_network_arn           = null
    destination_prefix_list_id = null
    egress_only_gateway_id     = null
    gateway_id                 = null
    ipv6_cidr_block            = null
    local_gateway_id           = null
    nat_gateway_id             = null
    network_interface_id       = null
    transit_gateway_id         = null
    vpc_endpoint_id            = null
    vpc_peering_connection_id  = null
  }, { (target) = "id-${index}" })]
}

resource "aws_default_route_table" "main" {
  region                 = local.region
  default_route_table_id = aws_vpc.other.default_route_table_id
  propagating_vgws       = local.first ? ["vgw-00000003"] : null
  tags                   = local.tags

  route {
    cidr_block                = "192.168.${var.edit}.0/24"
    vpc_peering_connection_id = "pcx-00000001"
  }
}

resource "aws_route_table" "apart" { vpc_id = aws_vpc.main.id }

resource "aws_route" "changes_kind" {
  region                 = local.region
  route_table_id         = aws_route_table.apart.id
  destination_cidr_block = "0.0.0.0/0"
  gateway_id             = local.first ? aws_internet_gateway.main.id : null
  nat_gateway_id         = local.first ? null : "nat-00000001"
}

resource "aws_route" "ipv6" {
  route_table_id              = aws_route_table.apart.id
  destination_ipv6_cidr_block = "::/0"
  egress_only_gateway_id      = local.first ? aws_egress_only_internet_gateway.main.id : null
  network_interface_id        = local.first ? null : var.interface
}

resource "aws_route" "prefix_list" {
  route_table_id             = aws_route_table.apart.id
  destination_prefix_list_id = "pl-00000001"
  transit_gateway_id         = local.first ? "tgw-00000001" : null
  vpc_peering_connection_id  = local.first ? null : "pcx-00000001"
}

resource "aws_route" "endpoint" {
  route_table_id         = aws_route_table.apart.id
  destination_cidr_block = "192.168.0.0/24"
  vpc_endpoint_id        = local.first ? "vpce-00000001" : null
  core_network_arn       = local.first ? null : local.core
}

resource "aws_route" "edge" {
  route_table_id         = aws_route_table.apart.id
  destination_cidr_block = "192.168.1.0/24"
  carrier_gateway_id     = local.first ? "cagw-00000001" : null
  local_gateway_id       = local.first ? null : "lgw-00000001"
}

resource "aws_route_table_association" "subnet" {
  region         = local.region
  subnet_id      = aws_subnet.main.id
  route_table_id = local.first ? aws_route_table.apart.id : aws_route_table.cleared.id
}

resource "aws_route_table_association" "gateway" {
  gateway_id     = aws_internet_gateway.main.id
  route_table_id = aws_route_table.cleared.id
}

data "aws_internet_gateway" "by_id" { internet_gateway_id = aws_internet_gateway.main.id }
data "aws_route_table" "by_id" { route_table_id = aws_route_table.inline.id }
data "aws_route_table" "by_gateway" { gateway_id = aws_route_table_association.gateway.gateway_id }

data "aws_route_tables" "tagged" {
  vpc_id = aws_route_table.inline.vpc_id
  tags   = { Name = "routing" }
}

data "aws_route" "default" {
  route_table_id         = aws_route.changes_kind.route_table_id
  destination_cidr_block = "0.0.0.0/0"
}
