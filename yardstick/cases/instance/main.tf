# Every argument of aws_instance, over instances that each take one kind of change.
# A list indexed by var.step gives a value for the first apply, then for each edit.

variable "step" { default = 0 }
variable "protected" { default = true }

variable "given" { type = any }

provider "aws" {
  region = "eu-west-1"
  default_tags {
    tags = { Env = "dev" }
  }
}

data "aws_availability_zones" "usable" {
  state            = "available"
  exclude_names    = ["eu-west-1c"]
  exclude_zone_ids = ["euw1-az9"]
}

data "aws_availability_zones" "elsewhere" {
  region                 = "us-west-2"
  all_availability_zones = true
  filter {
    name   = "zone-name"
    values = ["us-west-2a", "us-west-2b"]
  }
}

data "aws_ami" "linux" {
  most_recent        = true
  include_deprecated = true
  owners             = ["amazon"]
  name_regex         = "^amzn2-ami-hvm-.*-x86_64-gp2$"
}

data "aws_ami" "windows" {
  most_recent = true
  owners      = ["amazon"]
  filter {
    name   = "platform"
    values = ["windows"]
  }
}

data "aws_ami" "own" {
  owners = ["self"]
  filter {
    name   = "tag:Role"
    values = ["golden"]
  }
}

data "aws_ami" "by_id" {
  filter {
    name   = "image-id"
    values = [data.aws_ami.linux.id]
  }
}

data "aws_ami" "anyones" {
  region              = "eu-west-1"
  most_recent         = true
  allow_unsafe_filter = true
  filter {
    name   = "name"
    values = ["golden-*"]
  }
}

resource "aws_instance" "plain" {
  region                               = "eu-west-1"
  ami                                  = data.aws_ami.linux.id
  instance_type                        = ["t3.micro", "t3.small", "t3.small"][var.step]
  availability_zone                    = data.aws_availability_zones.usable.names[1]
  key_name                             = "operator"
  security_groups                      = ["by-name"]
  user_data                            = ["#!/bin/sh\necho one\n", "#!/bin/sh\necho two\n", null][var.step]
  iam_instance_profile                 = [null, "first", "second"][var.step]
  monitoring                           = var.step == 1
  instance_initiated_shutdown_behavior = ["terminate", "stop", "terminate"][var.step]
  tags                                 = [{ Name = "one", Old = "yes" }, { Name = "two", Env = "test" }, {}][var.step]

  credit_specification {
    cpu_credits = ["standard", "unlimited", "standard"][var.step]
  }
}

resource "aws_instance" "networked" {
  ami                         = data.aws_ami.linux.id
  instance_type               = "t3.medium"
  subnet_id                   = var.given.subnet
  private_ip                  = "10.0.0.10"
  secondary_private_ips       = [["10.0.0.11", "10.0.0.12"], ["10.0.0.12", "10.0.0.13"], []][var.step]
  associate_public_ip_address = true
  ipv6_address_count          = [1, 3, 2][var.step]
  enable_primary_ipv6         = var.step == 2
  vpc_security_group_ids      = [[var.given.groups[0]], var.given.groups, [var.given.groups[1]]][var.step]
  source_dest_check           = var.step == 1
  iam_instance_profile        = ["first", "second", ""][var.step]
  disable_api_stop            = var.step != 1
  disable_api_termination     = var.step != 1
  force_destroy               = true

  maintenance_options {
    auto_recovery = ["disabled", "default", "disabled"][var.step]
  }
  metadata_options {
    http_endpoint               = ["enabled", "enabled", "disabled"][var.step]
    http_protocol_ipv6          = ["enabled", "disabled", "disabled"][var.step]
    http_put_response_hop_limit = [2, 3, 3][var.step]
    http_tokens                 = ["optional", "required", "required"][var.step]
    instance_metadata_tags      = ["enabled", "disabled", "disabled"][var.step]
  }
  private_dns_name_options {
    enable_resource_name_dns_a_record    = var.step != 1
    enable_resource_name_dns_aaaa_record = var.step == 1
    hostname_type                        = ["ip-name", "ip-name", "resource-name"][var.step]
  }
}

resource "aws_instance" "stored" {
  ami           = data.aws_ami.linux.id
  instance_type = "m5d.large"
  subnet_id     = var.given.subnet
  hibernation   = true

  root_block_device {
    delete_on_termination = var.step != 1
    encrypted             = true
    kms_key_id            = var.given.kms_key
    volume_type           = ["gp3", "gp3", "io2"][var.step]
    volume_size           = [20, 30, 30][var.step]
    iops                  = [3100, 3200, 3200][var.step]
    throughput            = [130, 140, null][var.step]
    tags                  = [{ Name = "root", Old = "yes" }, { Name = "system" }, {}][var.step]
  }
  ebs_block_device {
    device_name           = "/dev/sdf"
    delete_on_termination = false
    encrypted             = true
    kms_key_id            = var.given.kms_key
    volume_type           = "gp3"
    volume_size           = 50
    iops                  = 3300
    throughput            = 150
    tags                  = { Name = ["data", "records", "records"][var.step] }
  }
  ebs_block_device {
    device_name = "/dev/sdg"
    snapshot_id = var.given.snapshot
  }
  ephemeral_block_device {
    device_name  = "/dev/sdb"
    virtual_name = "ephemeral0"
  }
  ephemeral_block_device {
    device_name = "/dev/sdc"
    no_device   = true
  }
}

resource "aws_instance" "tagged_alike" {
  ami                         = data.aws_ami.own.id
  instance_type               = "t2.micro"
  subnet_id                   = var.given.subnet
  associate_public_ip_address = false
  ipv6_addresses              = [cidrhost(var.given.ipv6_block, 20), cidrhost(var.given.ipv6_block, 21)]
  placement_group_id          = var.given.placement_group
  user_data_base64            = [base64gzip("one"), base64gzip("two"), base64encode("three")][var.step]
  volume_tags                 = [{ Backup = "daily", Old = "yes" }, { Backup = "weekly" }, null][var.step]

  ebs_block_device {
    device_name = "/dev/sdf"
    volume_size = 5
  }
  metadata_options {
    http_endpoint = "disabled"
    http_tokens   = "required"
  }
}

resource "aws_instance" "tuned" {
  ami                        = data.aws_ami.linux.id
  instance_type              = "m6a.2xlarge"
  subnet_id                  = var.given.subnet
  ebs_optimized              = true
  placement_group            = "racks"
  placement_partition_number = 2

  capacity_reservation_specification {
    capacity_reservation_preference = ["none", "open", "none"][var.step]
  }
  cpu_options {
    amd_sev_snp           = "enabled"
    core_count            = [2, 2, 4][var.step]
    threads_per_core      = [2, 1, 1][var.step]
    nested_virtualization = ["enabled", "enabled", "disabled"][var.step]
  }
  enclave_options {
    enabled = true
  }
  secondary_network_interface {
    secondary_subnet_id      = "ss-0123456789abcdef0"
    network_card_index       = 1
    device_index             = 1
    interface_type           = "secondary"
    private_ip_address_count = 2
    delete_on_termination    = true
  }
}

# The first edit names the same version in other words. The second names another, and replaces the instance.
resource "aws_instance" "templated" {
  subnet_id = var.given.subnet

  launch_template {
    id      = var.given.template
    version = ["1", "$Default", "$Latest"][var.step]
  }
  root_block_device {
    volume_type = ["gp2", "gp3", "gp3"][var.step]
  }
}

resource "aws_instance" "spot" {
  subnet_id = var.given.subnet

  launch_template {
    name = "fleet"
  }
  instance_market_options {
    market_type = "spot"
    spot_options {
      instance_interruption_behavior = "stop"
      max_price                      = "0.05"
      spot_instance_type             = "persistent"
      valid_until                    = "2099-01-02T03:04:05Z"
    }
  }
}

resource "aws_instance" "attached" {
  ami           = data.aws_ami.linux.id
  instance_type = "m5.large"
  tenancy       = "host"
  host_id       = var.given.host

  capacity_reservation_specification {
    capacity_reservation_target {
      capacity_reservation_id = ["cr-0123456789abcdef0", "cr-0123456789abcdef1", "cr-0123456789abcdef1"][var.step]
    }
  }
  network_interface {
    network_interface_id = var.given.interfaces[0]
    device_index         = 0
  }
  network_interface {
    network_interface_id  = var.given.interfaces[1]
    device_index          = 1
    network_card_index    = 0
    delete_on_termination = var.protected
  }
}

resource "aws_instance" "replaced_by_script" {
  ami                         = data.aws_ami.windows.id
  instance_type               = "m5.large"
  host_resource_group_arn     = "arn:aws:resource-groups:eu-west-1:123456789012:group/hosts-${max(var.step, 1)}"
  get_password_data           = true
  user_data                   = ["echo one", "echo two", "echo two"][var.step]
  user_data_replace_on_change = true

  capacity_reservation_specification {
    capacity_reservation_target {
      capacity_reservation_resource_group_arn = "arn:aws:resource-groups:eu-west-1:123456789012:group/reserved"
    }
  }
  primary_network_interface {
    network_interface_id = var.given.interfaces[2]
  }
}

# A type of another architecture replaces the instance. The second edit names the root device in an ebs_block_device.
resource "aws_instance" "replaced_by_type" {
  ami           = data.aws_ami.own.id
  instance_type = ["t3.micro", "t4g.micro", "t4g.micro"][var.step]
  subnet_id     = var.given.subnet

  dynamic "ebs_block_device" {
    for_each = var.step == 2 ? ["/dev/sda1"] : []
    content {
      device_name = ebs_block_device.value
      volume_size = 12
    }
  }
}
