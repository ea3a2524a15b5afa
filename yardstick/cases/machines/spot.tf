resource "aws_spot_instance_request" "full" {
  region                         = "eu-west-1"
  ami                            = var.given.image
  associate_public_ip_address    = true
  availability_zone              = "eu-west-1a"
  ebs_optimized                  = true
  get_password_data              = false
  iam_instance_profile           = "worker"
  instance_interruption_behavior = "terminate"
  instance_type                  = "m5.large"
  key_name                       = aws_key_pair.named.key_name
  launch_group                   = "batch"
  monitoring                     = true
  placement_group                = aws_placement_group.racks.name
  private_ip                     = "10.0.0.50"
  secondary_private_ips          = ["10.0.0.51"]
  spot_price                     = "0.05"
  spot_type                      = "one-time"
  subnet_id                      = var.given.subnet
  tenancy                        = "default"
  user_data                      = "echo spot"
  valid_from                     = "2039-01-02T15:04:05Z"
  valid_until                    = "2040-01-02T15:04:05Z"
  vpc_security_group_ids         = [var.given.group]
  wait_for_fulfillment           = true
  tags                           = local.first ? { Team = "ops" } : { Owner = "ops" }

  ebs_block_device {
    delete_on_termination = true
    device_name           = "/dev/sdf"
    encrypted             = true
    iops                  = 3000
    kms_key_id            = var.given.kms_key
    snapshot_id           = var.given.snapshot
    throughput            = 150
    volume_size           = 12
    volume_type           = "gp3"
  }
  ephemeral_block_device {
    device_name  = "/dev/sdb"
    no_device    = false
    virtual_name = "ephemeral0"
  }
  root_block_device {
    delete_on_termination = true
    encrypted             = true
    iops                  = 3000
    kms_key_id            = var.given.kms_key
    throughput            = 125
    volume_size           = 10
    volume_type           = "gp3"
  }
}

resource "aws_spot_instance_request" "on_interface" {
  ami                            = var.given.image
  instance_interruption_behavior = "stop"
  instance_type                  = "t3.micro"
  user_data_base64               = base64encode("echo spot")
  wait_for_fulfillment           = local.first

  network_interface {
    delete_on_termination = false
    device_index          = 0
    network_interface_id  = var.given.interface
  }
}
