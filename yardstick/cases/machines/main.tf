# What instances are launched from and with, and an edit that changes or clears each argument.

variable "given" {}
variable "edited" { default = false }
variable "protected" { default = true }

locals {
  first = !var.edited
}

resource "aws_key_pair" "named" {
  region     = "eu-west-1"
  key_name   = "operator"
  public_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGVqn0k1S4cYB9pPQd1C0b9W8u1eKz3b3o5y5dXq0m7T operator"
  tags       = local.first ? { Team = "ops" } : { Owner = "ops" }
}

resource "aws_key_pair" "prefixed" {
  key_name_prefix = "deploy-"
  public_key      = aws_key_pair.named.public_key
}

resource "aws_placement_group" "racks" {
  region          = "eu-west-1"
  name            = "racks"
  strategy        = "partition"
  partition_count = 3
  tags            = local.first ? { Team = "ops" } : { Owner = "ops" }
}

resource "aws_placement_group" "apart" {
  name         = "apart"
  strategy     = "spread"
  spread_level = "rack"
}

resource "aws_ec2_capacity_reservation" "main" {
  region                  = "eu-west-1"
  availability_zone       = "eu-west-1a"
  ebs_optimized           = true
  end_date                = local.first ? "2040-01-02T15:04:05Z" : null
  end_date_type           = local.first ? "limited" : "unlimited"
  ephemeral_storage       = true
  instance_count          = local.first ? 1 : 3
  instance_match_criteria = "targeted"
  instance_platform       = "Linux/UNIX"
  instance_type           = "m5.large"
  outpost_arn             = "arn:aws:outposts:eu-west-1:123456789012:outpost/op-0123456789abcdef0"
  placement_group_arn     = aws_placement_group.apart.arn
  tenancy                 = "dedicated"
  tags                    = local.first ? { Team = "ops" } : {}
}

resource "aws_ebs_volume" "data" {
  region                     = "eu-west-1"
  availability_zone          = "eu-west-1a"
  encrypted                  = true
  final_snapshot             = !local.first
  iops                       = local.first ? 3000 : 4000
  kms_key_id                 = var.given.kms_key
  size                       = local.first ? 10 : 20
  snapshot_id                = var.given.snapshot
  throughput                 = local.first ? 125 : 250
  type                       = "gp3"
  volume_initialization_rate = 100
  tags                       = { Case = "machines", Use = local.first ? "data" : "logs" }
}

resource "aws_ebs_volume" "shared" {
  availability_zone    = "eu-west-1a"
  iops                 = 100
  multi_attach_enabled = true
  outpost_arn          = "arn:aws:outposts:eu-west-1:123456789012:outpost/op-0123456789abcdef0"
  size                 = 4
  type                 = local.first ? "io1" : "io2"
  tags                 = { Case = "machines" }
}

resource "aws_volume_attachment" "data" {
  region                         = "eu-west-1"
  device_name                    = "/dev/sdf"
  force_detach                   = !local.first
  instance_id                    = var.given.host
  skip_destroy                   = false
  stop_instance_before_detaching = !local.first
  volume_id                      = aws_ebs_volume.data.id
}

resource "aws_ec2_tag" "vpc" {
  region      = "eu-west-1"
  resource_id = var.given.vpc
  key         = "kubernetes.io/cluster/a,b"
  value       = local.first ? "owned" : "shared"
}

data "aws_ebs_volume" "shared" {
  most_recent = true
  filter {
    name   = "volume-id"
    values = [aws_ebs_volume.shared.id]
  }
}

data "aws_ebs_volumes" "tagged" {
  tags = aws_ebs_volume.data.tags
  filter {
    name   = "volume-id"
    values = [aws_ebs_volume.data.id]
  }
}

data "aws_ec2_instance_type" "each" {
  for_each      = toset(["t3.micro", "g4dn.xlarge", "inf2.xlarge"])
  instance_type = each.key
}

data "aws_instance" "by_id" {
  instance_id   = var.given.observed
  get_user_data = true
}

data "aws_instance" "by_tags" {
  instance_tags = { Role = "observed" }
}

data "aws_instances" "observed" {
  instance_tags        = { Role = "observed" }
  instance_state_names = ["running", "stopped"]
}

data "aws_key_pair" "named" {
  key_pair_id        = aws_key_pair.named.key_pair_id
  include_public_key = true
}
