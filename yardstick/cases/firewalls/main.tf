# Network ACLs and security group rules, inline and apart.

variable "edit" { default = 0 }

locals {
  first  = var.edit == 0
  region = "eu-west-1"
  tags   = local.first ? { Name = "firewalls", Old = "yes" } : { Name = "firewalls" }
}

resource "aws_subnet" "each" {
  count      = 2
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.${count.index}.0/24"
  tags       = { Index = count.index }
}

resource "aws_network_acl" "inline" {
  region     = local.region
  vpc_id     = aws_vpc.main.id
  subnet_ids = [aws_subnet.each[var.edit].id]
  tags       = local.tags

  ingress {
    rule_no    = 100
    action     = "allow"
    protocol   = "tcp"
    cidr_block = "10.0.0.0/8"
    from_port  = 80
    to_port    = local.first ? 80 : 81
  }
  ingress {
    rule_no         = 110 + var.edit
    action          = "deny"
    protocol        = "58"
    ipv6_cidr_block = "::/0"
    from_port       = 0
    to_port         = 0
    icmp_type       = 128
    icmp_code       = -1
  }
  egress {
    rule_no    = 100
    action     = local.first ? "allow" : "deny"
    protocol   = "-1"
    cidr_block = "0.0.0.0/0"
    from_port  = 0
    to_port    = 0
  }
}

resource "aws_vpc" "other" { cidr_block = "10.1.0.0/16" }

resource "aws_subnet" "other" {
  vpc_id     = aws_vpc.other.id
  cidr_block = "10.1.0.0/24"
}

resource "aws_default_network_acl" "other" {
  region                 = local.region
  default_network_acl_id = aws_vpc.other.default_network_acl_id
  subnet_ids             = [aws_subnet.other.id]
  tags                   = local.tags

  ingress {
    rule_no    = 100
    action     = "allow"
    protocol   = "icmp"
    cidr_block = "10.0.0.0/8"
    from_port  = 0
    to_port    = 0
    icmp_type  = local.first ? 8 : 3
    icmp_code  = -1
  }
  ingress {
    rule_no         = 101
    action          = "allow"
    protocol        = "udp"
    ipv6_cidr_block = "::/0"
    from_port       = 53
    to_port         = 53
  }
  egress {
    rule_no    = 200 + var.edit
    action     = "allow"
    protocol   = "1"
    cidr_block = "0.0.0.0/0"
    from_port  = 0
    to_port    = 0
    icmp_type  = 8
    icmp_code  = -1
  }
  egress {
    rule_no         = 300
    action          = "deny"
    protocol        = "-1"
    ipv6_cidr_block = "::/0"
    from_port       = 0
    to_port         = 0
  }
}

resource "aws_network_acl" "apart" { vpc_id = aws_vpc.main.id }

resource "aws_network_acl_rule" "ports" {
  region         = local.region
  network_acl_id = aws_network_acl.apart.id
  rule_number    = 100
  rule_action    = "allow"
  protocol       = "tcp"
  cidr_block     = "10.0.0.0/8"
  from_port      = 443
  to_port        = 443 + var.edit
}

resource "aws_network_acl_rule" "icmp" {
  network_acl_id  = aws_network_acl.apart.id
  rule_number     = 100
  egress          = true
  rule_action     = "deny"
  protocol        = "58"
  ipv6_cidr_block = "::/0"
  icmp_type       = 128
  icmp_code       = -1
}

resource "aws_default_security_group" "other" {
  region                 = local.region
  vpc_id                 = aws_vpc.other.id
  revoke_rules_on_delete = !local.first
  tags                   = local.tags

  ingress {
    protocol  = "tcp"
    from_port = 22 + var.edit
    to_port   = 23
    self      = true
  }
  egress {
    protocol    = "udp"
    from_port   = 53
    to_port     = 53
    cidr_blocks = ["10.${var.edit}.0.0/16"]
  }
}

resource "aws_security_group" "apart" {
  name   = "apart"
  vpc_id = aws_vpc.main.id
  tags   = local.tags
}

resource "aws_security_group" "source" {
  name   = "source"
  vpc_id = aws_vpc.main.id
}

resource "aws_security_group_rule" "blocks" {
  region            = local.region
  security_group_id = aws_security_group.apart.id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 80
  to_port           = 81
  cidr_blocks       = ["10.2.0.0/16", "10.1.0.0/16"]
  ipv6_cidr_blocks  = ["2001:db8::/48"]
  prefix_list_ids   = ["pl-00000001"]
  description       = "web ${var.edit}"
}

resource "aws_security_group_rule" "group" {
  security_group_id        = aws_security_group.apart.id
  type                     = "egress"
  protocol                 = "6"
  from_port                = 5432 + var.edit
  to_port                  = 5433
  source_security_group_id = aws_security_group.source.id
}

resource "aws_security_group_rule" "self" {
  security_group_id = aws_security_group.apart.id
  type              = "ingress"
  protocol          = "all"
  from_port         = -1
  to_port           = -1
  self              = true
  description       = "edit ${var.edit}"
}

resource "aws_vpc_security_group_egress_rule" "ipv4" {
  region            = local.region
  security_group_id = aws_security_group.source.id
  ip_protocol       = local.first ? "tcp" : "udp"
  from_port         = 53
  to_port           = 53 + var.edit
  cidr_ipv4         = "10.${var.edit}.0.0/16"
  description       = local.first ? "names" : null
  tags              = local.tags
}

resource "aws_vpc_security_group_egress_rule" "changes_kind" {
  security_group_id = aws_security_group.source.id
  ip_protocol       = "-1"
  cidr_ipv6         = local.first ? "::/0" : null
  prefix_list_id    = local.first ? null : "pl-00000001"
}

resource "aws_vpc_security_group_egress_rule" "group" {
  security_group_id            = aws_security_group.source.id
  ip_protocol                  = "tcp"
  from_port                    = 80
  to_port                      = 80
  referenced_security_group_id = aws_security_group.apart.id
}

data "aws_network_acls" "tagged" {
  vpc_id = aws_network_acl.inline.vpc_id
  tags   = { Name = "firewalls" }
}

data "aws_security_group" "by_name" {
  name   = aws_security_group.apart.name
  vpc_id = aws_vpc.main.id
}

data "aws_security_groups" "filtered" {
  filter {
    name   = "group-id"
    values = [aws_security_group.source.id]
  }
}

data "aws_vpc_security_group_rule" "ipv4" { security_group_rule_id = aws_vpc_security_group_egress_rule.ipv4.id }
data "aws_vpc_security_group_rule" "group" { security_group_rule_id = aws_vpc_security_group_egress_rule.group.id }
data "aws_vpc_security_group_rules" "tagged" { tags = { Name = aws_vpc_security_group_egress_rule.ipv4.tags.Name } }
