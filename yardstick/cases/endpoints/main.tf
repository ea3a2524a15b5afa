# VPC endpoints, flow logs, prefix lists, peering and Block Public Access.

variable "edit" { default = 0 }

locals {
  first  = var.edit == 0
  region = "eu-west-1"
  tags   = local.first ? { Name = "endpoints", Old = "yes" } : { Name = "endpoints" }
}

variable "own_service" { type = string }

resource "aws_vpc" "main" {
  cidr_block        = "10.0.0.0/16"
  ipv6_ipam_pool_id = "ipam-pool-00000000000000006"
  ipv6_cidr_block   = "2001:db8::/56"
}

resource "aws_subnet" "each" {
  count           = 2
  vpc_id          = aws_vpc.main.id
  cidr_block      = "10.0.${count.index}.0/24"
  ipv6_cidr_block = "2001:db8:0:${count.index + 1}::/64"
}

resource "aws_route_table" "each" {
  count  = 2
  vpc_id = aws_vpc.main.id
}

resource "aws_security_group" "each" {
  count  = 2
  name   = "group-${count.index}"
  vpc_id = aws_vpc.main.id
}

data "aws_vpc_endpoint_service" "s3" {
  service      = "s3"
  service_type = "Gateway"
}

resource "aws_vpc_endpoint" "gateway" {
  region          = local.region
  vpc_id          = aws_vpc.main.id
  service_name    = data.aws_vpc_endpoint_service.s3.service_name
  route_table_ids = [aws_route_table.each[var.edit].id]
  tags            = local.tags
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = "*", Action = local.first ? "s3:Get*" : "s3:*", Resource = "*" }]
  })
}

resource "aws_vpc_endpoint" "interface" {
  vpc_id              = aws_vpc.main.id
  vpc_endpoint_type   = "Interface"
  service_name        = "com.amazonaws.eu-west-1.s3"
  service_region      = local.region
  subnet_ids          = [aws_subnet.each[var.edit].id]
  security_group_ids  = [aws_security_group.each[var.edit].id]
  ip_address_type     = local.first ? "ipv4" : "dualstack"
  private_dns_enabled = true

  dns_options {
    dns_record_ip_type                             = local.first ? "ipv4" : "dualstack"
    private_dns_only_for_inbound_resolver_endpoint = local.first
  }
}

resource "aws_vpc_endpoint" "accepted" {
  vpc_id              = aws_vpc.main.id
  vpc_endpoint_type   = "Interface"
  service_name        = var.own_service
  auto_accept         = true
  private_dns_enabled = !local.first
  subnet_ids          = [aws_subnet.each[0].id]

  subnet_configuration {
    subnet_id = aws_subnet.each[0].id
    ipv4      = "10.0.0.20${var.edit}"
    ipv6      = "2001:db8:0:1::200"
  }
}

resource "aws_vpc_endpoint" "network" {
  vpc_id              = aws_vpc.main.id
  vpc_endpoint_type   = "ServiceNetwork"
  service_network_arn = "arn:aws:vpc-lattice:eu-west-1:123456789012:servicenetwork/sn-1"
  private_dns_enabled = true

  dns_options {
    private_dns_preference        = "SPECIFIED_DOMAINS_ONLY"
    private_dns_specified_domains = ["example.com"]
  }
}

resource "aws_vpc_endpoint" "resource" {
  vpc_id                     = aws_vpc.main.id
  vpc_endpoint_type          = "Resource"
  resource_configuration_arn = "arn:aws:vpc-lattice:eu-west-1:123456789012:resourceconfiguration/rcfg-1"
}

resource "aws_flow_log" "vpc" {
  region                     = local.region
  vpc_id                     = aws_vpc.main.id
  traffic_type               = "ALL"
  iam_role_arn               = "arn:aws:iam::123456789012:role/logs"
  deliver_cross_account_role = "arn:aws:iam::210987654321:role/logs"
  log_destination            = "arn:aws:logs:eu-west-1:123456789012:log-group:flows"
  log_format                 = "$${srcaddr} $${dstaddr}"
  max_aggregation_interval   = 60
  tags                       = local.tags
}

resource "aws_flow_log" "subnet" {
  subnet_id            = aws_subnet.each[0].id
  traffic_type         = local.first ? "REJECT" : "ACCEPT"
  log_destination_type = "s3"
  log_destination      = "arn:aws:s3:::flows"

  destination_options {
    file_format                = "parquet"
    hive_compatible_partitions = true
    per_hour_partition         = true
  }
}

resource "aws_flow_log" "others" {
  count                         = 4
  eni_id                        = count.index == 0 ? "eni-00000001" : null
  regional_nat_gateway_id       = count.index == 1 ? "nat-00000001" : null
  transit_gateway_id            = count.index == 2 ? "tgw-00000001" : null
  transit_gateway_attachment_id = count.index == 3 ? "tgw-attach-00000001" : null
  traffic_type                  = count.index < 2 ? "ALL" : null
  log_destination_type          = "s3"
  log_destination               = "arn:aws:s3:::flows"
  max_aggregation_interval      = 60
}

resource "aws_ec2_managed_prefix_list" "grows" {
  region         = local.region
  name           = "offices-${var.edit}"
  address_family = "IPv4"
  max_entries    = 2 + var.edit
  tags           = local.tags

  entry {
    cidr        = "192.168.0.0/24"
    description = "edit ${var.edit}"
  }
  entry { cidr = "192.168.${1 + var.edit}.0/24" }
}

resource "aws_vpc" "peer" { cidr_block = "10.1.0.0/16" }

resource "aws_vpc" "far" {
  region     = "eu-central-1"
  cidr_block = "10.2.0.0/16"
}

resource "aws_vpc_peering_connection" "near" {
  region        = local.region
  vpc_id        = aws_vpc.main.id
  peer_vpc_id   = aws_vpc.peer.id
  peer_owner_id = aws_vpc.peer.owner_id
  auto_accept   = true
  tags          = local.tags

  accepter { allow_remote_vpc_dns_resolution = local.first }
  requester { allow_remote_vpc_dns_resolution = !local.first }
}

resource "aws_vpc_peering_connection" "far" {
  vpc_id      = aws_vpc.main.id
  peer_vpc_id = aws_vpc.far.id
  peer_region = "eu-central-1"
}

resource "aws_vpc_peering_connection_accepter" "far" {
  region                    = "eu-central-1"
  vpc_peering_connection_id = aws_vpc_peering_connection.far.id
  auto_accept               = true
  tags                      = {}

  accepter { allow_remote_vpc_dns_resolution = local.first }
}

resource "aws_vpc_block_public_access_options" "this" {
  region                      = local.region
  internet_gateway_block_mode = local.first ? "block-ingress" : "block-bidirectional"
}

resource "aws_vpc_block_public_access_exclusion" "vpc" {
  region                          = local.region
  vpc_id                          = aws_vpc.peer.id
  internet_gateway_exclusion_mode = local.first ? "allow-egress" : "allow-bidirectional"
  tags                            = local.tags
}

resource "aws_vpc_block_public_access_exclusion" "subnet" {
  subnet_id                       = aws_subnet.each[0].id
  internet_gateway_exclusion_mode = "allow-egress"
}

data "aws_vpc_endpoint" "interface" { id = aws_vpc_endpoint.interface.id }
data "aws_prefix_list" "s3" { name = "com.amazonaws.eu-west-1.s3" }
data "aws_ec2_managed_prefix_list" "own" { id = aws_ec2_managed_prefix_list.grows.id }
data "aws_ec2_managed_prefix_lists" "tagged" { tags = { Name = aws_ec2_managed_prefix_list.grows.tags.Name } }
data "aws_vpc_peering_connection" "near" { peer_vpc_id = aws_vpc_peering_connection.near.peer_vpc_id }

data "aws_vpc_peering_connections" "near" {
  filter {
    name   = "vpc-peering-connection-id"
    values = [aws_vpc_peering_connection.near.id]
  }
}
