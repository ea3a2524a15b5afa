# Elastic IP addresses, and NAT gateways of each kind.

variable "instances" { type = list(string) }
variable "interface" { type = string }
variable "private_ips" { type = list(string) }

resource "aws_eip" "for_nat" { count = 6 }

resource "aws_eip" "of_instance" {
  region               = local.region
  domain               = "vpc"
  instance             = var.instances[var.edit]
  network_border_group = local.region
  public_ipv4_pool     = "ipv4pool-ec2-00000001"
  address              = "203.0.113.7"
  tags                 = local.tags
}

resource "aws_eip" "of_interface" {
  network_interface         = var.interface
  associate_with_private_ip = var.private_ips[var.edit]
  customer_owned_ipv4_pool  = "ipv4pool-coip-00000001"
}

resource "aws_eip" "pooled" { ipam_pool_id = "ipam-pool-00000000000000004" }

resource "aws_nat_gateway" "public" {
  region                   = local.region
  subnet_id                = aws_subnet.main.id
  allocation_id            = aws_eip.for_nat[0].id
  secondary_allocation_ids = [aws_eip.for_nat[1 + var.edit].id]
  tags                     = local.tags
}

resource "aws_nat_gateway" "private" {
  connectivity_type              = "private"
  subnet_id                      = aws_subnet.main.id
  private_ip                     = "10.0.1.10"
  secondary_private_ip_addresses = ["10.0.1.11", "10.0.1.2${var.edit}"]
}

resource "aws_nat_gateway" "counted" {
  connectivity_type                  = "private"
  subnet_id                          = aws_subnet.main.id
  secondary_private_ip_address_count = 2
}

resource "aws_nat_gateway" "regional" {
  availability_mode = "regional"
  vpc_id            = aws_vpc.main.id

  availability_zone_address {
    availability_zone = "eu-west-1a"
    allocation_ids    = [aws_eip.for_nat[3].id]
  }
  availability_zone_address {
    availability_zone_id = "euw1-az2"
    allocation_ids       = [aws_eip.for_nat[4 + var.edit].id]
  }
}

resource "aws_nat_gateway" "automatic" {
  availability_mode = "regional"
  vpc_id            = aws_vpc.other.id
}

data "aws_eip" "by_id" { id = aws_eip.of_instance.id }
data "aws_eips" "tagged" { tags = { Name = aws_eip.of_instance.tags.Name } }
data "aws_nat_gateway" "public" { id = aws_nat_gateway.public.id }
data "aws_nat_gateway" "regional" { id = aws_nat_gateway.regional.id }
data "aws_nat_gateways" "in_vpc" { vpc_id = aws_nat_gateway.automatic.vpc_id }
