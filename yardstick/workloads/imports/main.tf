# 500 objects that exist already, each with an import block.

variable "vpc_id" {}
variable "zone_id" {}
variable "subnets" { type = list(string) }

locals {
  hosts = toset([for number in range(200) : "host-${number}.old.example.com"])
  roles = toset([for number in range(100) : "role-${number}"])
}

import {
  for_each = var.subnets
  to       = aws_subnet.old[each.key]
  id       = each.value
}

resource "aws_subnet" "old" {
  count      = length(var.subnets)
  vpc_id     = var.vpc_id
  cidr_block = "10.0.${count.index}.0/24"
}

import {
  for_each = local.hosts
  to       = aws_route53_record.old[each.key]
  id       = "${var.zone_id}_${each.key}_A"
}

resource "aws_route53_record" "old" {
  for_each = local.hosts
  zone_id  = var.zone_id
  name     = each.key
  type     = "A"
  ttl      = 300
  records  = ["10.1.0.1"]
}

import {
  for_each = local.roles
  to       = aws_iam_role.old[each.key]
  id       = each.key
}

resource "aws_iam_role" "old" {
  for_each = local.roles
  name     = each.key
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
}
