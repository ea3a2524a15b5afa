# Shares, what they hold and whom they reach, with an edit that changes or clears each argument.

variable "invited_to" {}
variable "edited" { default = false }

locals {
  first = !var.edited
}

resource "aws_ram_resource_share" "main" {
  region                    = "eu-west-1"
  name                      = local.first ? "network" : "networks"
  allow_external_principals = local.first
  permission_arns           = ["arn:aws:ram::aws:permission/AWSRAMDefaultPermissionSubnet"]
  tags                      = local.first ? { Team = "ops" } : { Owner = "ops" }

  resource_share_configuration {
    retain_sharing_on_account_leave_organization = true
  }
}

resource "aws_ram_resource_share" "offered" {
  name                      = "offered"
  allow_external_principals = true
  tags                      = { Offered = "yes" }
}

resource "aws_ram_resource_association" "subnet" {
  region             = "eu-west-1"
  resource_arn       = "arn:aws:ec2:eu-west-1:123456789012:subnet/subnet-0123456789abcdef0"
  resource_share_arn = aws_ram_resource_share.offered.arn
}

resource "aws_ram_principal_association" "organization" {
  region             = "eu-west-1"
  principal          = "arn:aws:organizations::123456789012:organization/o-a1b2c3d4e5"
  resource_share_arn = aws_ram_resource_share.main.arn
}

resource "aws_ram_principal_association" "account" {
  principal          = "111122223333"
  resource_share_arn = aws_ram_resource_association.subnet.resource_share_arn
}

resource "aws_ram_resource_share_accepter" "main" {
  region    = "eu-west-1"
  share_arn = var.invited_to
}

data "aws_ram_resource_share" "offered" {
  name                  = aws_ram_resource_share.offered.name
  resource_owner        = "SELF"
  resource_share_status = "ACTIVE"
  depends_on            = [aws_ram_resource_association.subnet]

  filter {
    name   = "Offered"
    values = ["yes"]
  }
}
