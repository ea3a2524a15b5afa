# Transit gateways, their attachments, tables and routes.

variable "protected" { default = true }
variable "edit" { default = 0 }

locals {
  first  = var.edit == 0
  region = "eu-west-1"
  tags   = local.first ? { Name = "transit", Old = "yes" } : { Name = "transit" }
}

resource "aws_vpc" "each" {
  count      = 2
  cidr_block = "10.${count.index}.0.0/16"
}

resource "aws_subnet" "each" {
  count      = 3
  vpc_id     = aws_vpc.each[floor(count.index / 2)].id
  cidr_block = "10.${floor(count.index / 2)}.${count.index}.0/24"
}

resource "aws_ec2_transit_gateway" "main" {}

resource "aws_ec2_transit_gateway" "tuned" {
  region                             = local.region
  description                        = local.first ? "first" : null
  amazon_side_asn                    = 64600 + var.edit
  auto_accept_shared_attachments     = local.first ? "enable" : null
  default_route_table_association    = local.first ? "enable" : "disable"
  default_route_table_propagation    = local.first ? "enable" : "disable"
  dns_support                        = local.first ? "disable" : null
  encryption_support                 = local.first ? "enable" : "disable"
  multicast_support                  = "enable"
  security_group_referencing_support = local.first ? "enable" : null
  transit_gateway_cidr_blocks        = ["10.10${var.edit}.0.0/24"]
  vpn_ecmp_support                   = local.first ? "disable" : null
  tags                               = local.tags
}

resource "aws_ec2_transit_gateway_vpc_attachment" "tuned" {
  region                                          = local.region
  transit_gateway_id                              = aws_ec2_transit_gateway.main.id
  vpc_id                                          = aws_vpc.each[0].id
  subnet_ids                                      = [aws_subnet.each[var.edit].id]
  appliance_mode_support                          = local.first ? "enable" : null
  dns_support                                     = local.first ? "disable" : null
  ipv6_support                                    = local.first ? "enable" : null
  security_group_referencing_support              = local.first ? "disable" : "enable"
  transit_gateway_default_route_table_association = !local.first
  transit_gateway_default_route_table_propagation = local.first
  tags                                            = local.tags
}

resource "aws_ec2_transit_gateway_vpc_attachment" "plain" {
  transit_gateway_id = aws_ec2_transit_gateway.main.id
  vpc_id             = aws_vpc.each[1].id
  subnet_ids         = [aws_subnet.each[2].id]
}

resource "aws_ec2_transit_gateway_route_table" "own" {
  region             = local.region
  transit_gateway_id = aws_ec2_transit_gateway.main.id
  tags               = local.tags
}

resource "aws_ec2_transit_gateway_route_table_association" "plain" {
  region                         = local.region
  transit_gateway_route_table_id = aws_ec2_transit_gateway_route_table.own.id
  transit_gateway_attachment_id  = aws_ec2_transit_gateway_vpc_attachment.plain.id
  replace_existing_association   = local.first || !var.protected
}

resource "aws_ec2_transit_gateway_route_table_propagation" "plain" {
  region                         = local.region
  transit_gateway_route_table_id = aws_ec2_transit_gateway_route_table.own.id
  transit_gateway_attachment_id  = aws_ec2_transit_gateway_vpc_attachment.plain.id
}

resource "aws_ec2_transit_gateway_route" "to_vpc" {
  region                         = local.region
  transit_gateway_route_table_id = aws_ec2_transit_gateway_route_table.own.id
  transit_gateway_attachment_id  = aws_ec2_transit_gateway_vpc_attachment.plain.id
  destination_cidr_block         = "10.1.0.0/16"
}

resource "aws_ec2_transit_gateway_route" "nowhere" {
  transit_gateway_route_table_id = aws_ec2_transit_gateway_route_table.own.id
  destination_cidr_block         = "2001:db8:${1 + var.edit}::/48"
  blackhole                      = true
}

data "aws_ec2_transit_gateway" "tuned" { id = aws_ec2_transit_gateway.tuned.id }
data "aws_ec2_transit_gateway_route_table" "own" { id = aws_ec2_transit_gateway_route_table.own.id }
data "aws_ec2_transit_gateway_vpc_attachment" "tuned" { id = aws_ec2_transit_gateway_vpc_attachment.tuned.id }

data "aws_ec2_transit_gateway_route_tables" "tagged" {
  tags = { Name = aws_ec2_transit_gateway_route_table.own.tags.Name }
}

data "aws_ec2_transit_gateway_vpc_attachments" "of_vpc" {
  filter {
    name   = "vpc-id"
    values = [aws_ec2_transit_gateway_vpc_attachment.plain.vpc_id]
  }
}

data "aws_ec2_transit_gateway_route_table_associations" "own" {
  transit_gateway_route_table_id = aws_ec2_transit_gateway_route_table_association.plain.transit_gateway_route_table_id
}

data "aws_ec2_transit_gateway_route_table_propagations" "own" {
  transit_gateway_route_table_id = aws_ec2_transit_gateway_route_table_propagation.plain.transit_gateway_route_table_id
}

data "aws_ec2_transit_gateway_route_table_routes" "active" {
  transit_gateway_route_table_id = aws_ec2_transit_gateway_route.to_vpc.transit_gateway_route_table_id

  filter {
    name   = "state"
    values = ["active"]
  }
}
