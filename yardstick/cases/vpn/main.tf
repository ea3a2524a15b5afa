# Site-to-Site VPN: both gateways, and connections with every tunnel option.

variable "edit" { default = 0 }

locals {
  first  = var.edit == 0
  region = "eu-west-1"
  tags   = local.first ? { Name = "vpn", Old = "yes" } : { Name = "vpn" }
}

resource "aws_vpc" "each" {
  count      = 3
  cidr_block = "10.${count.index}.0.0/16"
}

resource "aws_customer_gateway" "by_address" {
  region      = local.region
  type        = "ipsec.1"
  bgp_asn     = 65001
  ip_address  = "203.0.113.1"
  device_name = "router"
  tags        = local.tags
}

resource "aws_customer_gateway" "by_certificate" {
  type             = "ipsec.1"
  bgp_asn_extended = 4200000001
  certificate_arn  = "arn:aws:acm:eu-west-1:123456789012:certificate/1"
}

resource "aws_vpn_gateway" "moves" {
  region            = local.region
  vpc_id            = aws_vpc.each[var.edit].id
  amazon_side_asn   = 64600
  availability_zone = "eu-west-1a"
  tags              = local.tags
}

resource "aws_vpn_gateway" "apart" {}

resource "aws_vpn_gateway_attachment" "apart" {
  region         = local.region
  vpc_id         = aws_vpc.each[2].id
  vpn_gateway_id = aws_vpn_gateway.apart.id
}

resource "aws_vpn_gateway_route_propagation" "apart" {
  region         = local.region
  route_table_id = aws_vpc.each[2].main_route_table_id
  vpn_gateway_id = aws_vpn_gateway_attachment.apart.vpn_gateway_id
}

resource "aws_vpn_connection" "static" {
  region                   = local.region
  type                     = "ipsec.1"
  customer_gateway_id      = local.first ? aws_customer_gateway.by_address.id : aws_customer_gateway.by_certificate.id
  vpn_gateway_id           = aws_vpn_gateway.apart.id
  static_routes_only       = true
  local_ipv4_network_cidr  = "192.168.${var.edit}.0/24"
  remote_ipv4_network_cidr = "10.2.${var.edit}.0/24"
  tags                     = local.tags
}

resource "aws_vpn_connection_route" "office" {
  region                 = local.region
  vpn_connection_id      = aws_vpn_connection.static.id
  destination_cidr_block = "192.168.0.0/24"
}

resource "aws_vpn_connection" "concentrated" {
  type                  = "ipsec.1"
  customer_gateway_id   = aws_customer_gateway.by_address.id
  vpn_concentrator_id   = "vcn-00000001"
  preshared_key_storage = "SecretsManager"
}

resource "aws_vpn_connection" "tuned" {
  type                                    = "ipsec.1"
  customer_gateway_id                     = aws_customer_gateway.by_address.id
  transit_gateway_id                      = "tgw-00000001"
  transport_transit_gateway_attachment_id = "tgw-attach-00000001"
  outside_ip_address_type                 = "PrivateIpv4"
  enable_acceleration                     = true
  tunnel_bandwidth                        = "large"
  tunnel_inside_ip_version                = "ipv6"
  local_ipv6_network_cidr                 = "2001:db8:1::/48"
  remote_ipv6_network_cidr                = "2001:db8:2::/48"

  tunnel1_dpd_timeout_action              = local.first ? "restart" : null
  tunnel1_dpd_timeout_seconds             = 41 + var.edit
  tunnel1_enable_tunnel_lifecycle_control = local.first
  tunnel1_ike_versions                    = [local.first ? "ikev1" : "ikev2"]
  tunnel1_inside_cidr                     = "169.254.1${var.edit}.0/30"
  tunnel1_inside_ipv6_cidr                = "fd00:1${var.edit}::/126"
  tunnel1_phase1_dh_group_numbers         = [14, 15 + var.edit]
  tunnel1_phase1_encryption_algorithms    = [local.first ? "AES128" : "AES256"]
  tunnel1_phase1_integrity_algorithms     = [local.first ? "SHA1" : "SHA2-256"]
  tunnel1_phase1_lifetime_seconds         = local.first ? 20001 : null
  tunnel1_phase2_dh_group_numbers         = [17 + var.edit]
  tunnel1_phase2_encryption_algorithms    = [local.first ? "AES256" : "AES256-GCM-16"]
  tunnel1_phase2_integrity_algorithms     = [local.first ? "SHA2-384" : "SHA2-512"]
  tunnel1_phase2_lifetime_seconds         = 3001 + var.edit
  tunnel1_preshared_key                   = "key_of_tunnel_1_${var.edit}"
  tunnel1_rekey_fuzz_percentage           = 51 + var.edit
  tunnel1_rekey_margin_time_seconds       = 101 + var.edit
  tunnel1_replay_window_size              = local.first ? 511 : null
  tunnel1_startup_action                  = local.first ? "start" : null

  tunnel1_log_options {
    cloudwatch_log_options {
      log_enabled           = true
      log_group_arn         = "arn:aws:logs:eu-west-1:123456789012:log-group:tunnel-1"
      log_output_format     = local.first ? "json" : "text"
      bgp_log_enabled       = local.first
      bgp_log_group_arn     = local.first ? "arn:aws:logs:eu-west-1:123456789012:log-group:bgp" : null
      bgp_log_output_format = local.first ? "json" : null
    }
  }

  tunnel2_dpd_timeout_action              = local.first ? "restart" : null
  tunnel2_dpd_timeout_seconds             = 42 + var.edit
  tunnel2_enable_tunnel_lifecycle_control = local.first
  tunnel2_ike_versions                    = [local.first ? "ikev1" : "ikev2"]
  tunnel2_inside_cidr                     = "169.254.2${var.edit}.0/30"
  tunnel2_inside_ipv6_cidr                = "fd00:2${var.edit}::/126"
  tunnel2_phase1_dh_group_numbers         = [14, 15 + var.edit]
  tunnel2_phase1_encryption_algorithms    = [local.first ? "AES128" : "AES256"]
  tunnel2_phase1_integrity_algorithms     = [local.first ? "SHA1" : "SHA2-256"]
  tunnel2_phase1_lifetime_seconds         = local.first ? 20002 : null
  tunnel2_phase2_dh_group_numbers         = [17 + var.edit]
  tunnel2_phase2_encryption_algorithms    = [local.first ? "AES256" : "AES256-GCM-16"]
  tunnel2_phase2_integrity_algorithms     = [local.first ? "SHA2-384" : "SHA2-512"]
  tunnel2_phase2_lifetime_seconds         = 3002 + var.edit
  tunnel2_preshared_key                   = "key_of_tunnel_2_${var.edit}"
  tunnel2_rekey_fuzz_percentage           = 52 + var.edit
  tunnel2_rekey_margin_time_seconds       = 102 + var.edit
  tunnel2_replay_window_size              = local.first ? 512 : null
  tunnel2_startup_action                  = local.first ? "start" : null

  tunnel2_log_options {
    cloudwatch_log_options {
      log_enabled           = true
      log_group_arn         = "arn:aws:logs:eu-west-1:123456789012:log-group:tunnel-2"
      log_output_format     = local.first ? "json" : "text"
      bgp_log_enabled       = local.first
      bgp_log_group_arn     = local.first ? "arn:aws:logs:eu-west-1:123456789012:log-group:bgp" : null
      bgp_log_output_format = local.first ? "json" : null
    }
  }
}

data "aws_customer_gateway" "by_id" { id = aws_customer_gateway.by_address.id }
data "aws_vpn_gateway" "attached" { attached_vpc_id = aws_vpn_gateway_attachment.apart.vpc_id }
data "aws_vpn_connection" "static" { vpn_connection_id = aws_vpn_connection_route.office.vpn_connection_id }
