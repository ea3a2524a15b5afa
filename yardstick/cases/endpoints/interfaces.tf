# Network interfaces, with their addresses given as sets, as counts and as lists.

variable "instance" { type = string }
variable "instance_subnet" { type = string }

resource "aws_network_interface" "sets" {
  region            = local.region
  subnet_id         = aws_subnet.each[0].id
  description       = local.first ? "first" : null
  interface_type    = "efa"
  security_groups   = [aws_security_group.each[var.edit].id]
  source_dest_check = !local.first
  private_ips       = local.first ? ["10.0.0.10"] : ["10.0.0.10", "10.0.0.11"]
  ipv4_prefixes     = [local.first ? "10.0.0.32/28" : "10.0.0.48/28"]
  ipv6_addresses    = ["2001:db8:0:1::1${var.edit}"]
  ipv6_prefixes     = ["2001:db8:0:1:${1 + var.edit}::/80"]
  tags              = local.tags
}

resource "aws_network_interface" "counts" {
  subnet_id           = aws_subnet.each[1].id
  private_ips_count   = 2 - var.edit
  ipv4_prefix_count   = 1 + var.edit
  ipv6_address_count  = 1
  ipv6_prefix_count   = 1 + var.edit
  enable_primary_ipv6 = !local.first
}

resource "aws_network_interface" "lists" {
  subnet_id                 = aws_subnet.each[0].id
  private_ip                = "10.0.0.20"
  private_ip_list_enabled   = true
  private_ip_list           = local.first ? ["10.0.0.20", "10.0.0.21", "10.0.0.22"] : ["10.0.0.20", "10.0.0.22", "10.0.0.21"]
  ipv6_address_list_enabled = true
  ipv6_address_list         = ["2001:db8:0:1::2${var.edit}", "2001:db8:0:1::2${1 - var.edit}"]
}

resource "aws_network_interface" "attached" {
  subnet_id = var.instance_subnet

  attachment {
    instance           = var.instance
    device_index       = 1
    network_card_index = 0
  }

  ena_srd_specification {
    ena_srd_enabled = true
    ena_srd_udp_specification { ena_srd_udp_enabled = local.first }
  }
}

data "aws_network_interface" "attached" { id = aws_network_interface.attached.id }
data "aws_network_interfaces" "tagged" { tags = { Name = aws_network_interface.sets.tags.Name } }
