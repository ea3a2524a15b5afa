# What a VPC gains after it is made, and the default VPC.

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
  tags       = { Name = "firewalls" }
}

resource "aws_vpc_ipv4_cidr_block_association" "given" {
  region     = local.region
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.${5 + var.edit}.0.0/16"
}

resource "aws_vpc_ipv4_cidr_block_association" "pooled" {
  vpc_id              = aws_vpc.other.id
  ipv4_ipam_pool_id   = "ipam-pool-00000000000000004"
  ipv4_netmask_length = 24
}

resource "aws_vpc_dhcp_options" "all" {
  region                            = local.region
  domain_name                       = "corp.example"
  domain_name_servers               = ["10.0.0.3", "10.0.0.2"]
  ipv6_address_preferred_lease_time = 1440
  netbios_name_servers              = ["10.0.0.4"]
  netbios_node_type                 = 2
  ntp_servers                       = ["10.0.0.5"]
  tags                              = local.tags
}

resource "aws_vpc_dhcp_options" "few" { domain_name_servers = ["AmazonProvidedDNS"] }

resource "aws_vpc_dhcp_options_association" "main" {
  region          = local.region
  vpc_id          = aws_vpc.other.id
  dhcp_options_id = local.first ? aws_vpc_dhcp_options.all.id : aws_vpc_dhcp_options.few.id
}

resource "aws_default_vpc" "this" {
  region                               = local.region
  enable_dns_hostnames                 = !local.first
  enable_dns_support                   = true
  enable_network_address_usage_metrics = local.first
  assign_generated_ipv6_cidr_block     = true
  ipv6_cidr_block_network_border_group = local.region
  force_destroy                        = false
  tags                                 = local.tags
}

resource "aws_default_vpc" "pooled" {
  region              = "eu-central-1"
  ipv6_ipam_pool_id   = "ipam-pool-00000000000000006"
  ipv6_netmask_length = 56
}

data "aws_vpc" "by_id" { id = aws_vpc_ipv4_cidr_block_association.given.vpc_id }
data "aws_vpcs" "tagged" { tags = { Name = aws_vpc.main.tags.Name } }
data "aws_vpc_dhcp_options" "all" { dhcp_options_id = aws_vpc_dhcp_options.all.id }

data "aws_vpc" "default" {
  default    = true
  depends_on = [aws_default_vpc.this]
}

data "aws_subnet" "by_block" {
  vpc_id     = aws_vpc.main.id
  cidr_block = aws_subnet.each[1].cidr_block
  depends_on = [aws_subnet.each]
}

data "aws_subnets" "in_vpc" {
  filter {
    name   = "vpc-id"
    values = [aws_subnet.other.vpc_id]
  }
}
