resource "aws_launch_template" "full" {
  region                               = "eu-west-1"
  name                                 = "full"
  description                          = local.first ? "First" : null
  disable_api_stop                     = local.first
  disable_api_termination              = local.first
  ebs_optimized                        = local.first ? "true" : "false"
  image_id                             = var.given.image
  instance_initiated_shutdown_behavior = local.first ? "terminate" : null
  instance_type                        = "t3.micro"
  kernel_id                            = local.first ? "aki-12345678" : null
  key_name                             = aws_key_pair.named.key_name
  ram_disk_id                          = local.first ? "ari-12345678" : null
  update_default_version               = true
  user_data                            = base64encode(local.first ? "echo one" : "echo two")
  vpc_security_group_ids               = local.first ? [var.given.group] : []
  tags                                 = local.first ? { Team = "ops" } : { Owner = "ops" }

  block_device_mappings {
    device_name = "/dev/sda1"
    ebs {
      delete_on_termination      = local.first
      encrypted                  = true
      iops                       = 3000
      kms_key_id                 = var.given.kms_key
      snapshot_id                = var.given.snapshot
      throughput                 = 200
      volume_initialization_rate = 150
      volume_size                = local.first ? 20 : 30
      volume_type                = "gp3"
    }
  }
  block_device_mappings {
    device_name  = "/dev/sdb"
    no_device    = local.first ? "true" : null
    virtual_name = local.first ? null : "ephemeral0"
  }
  capacity_reservation_specification {
    capacity_reservation_preference = "capacity-reservations-only"
    capacity_reservation_target {
      capacity_reservation_id = aws_ec2_capacity_reservation.main.id
    }
  }
  cpu_options {
    amd_sev_snp           = "enabled"
    core_count            = 2
    nested_virtualization = "disabled"
    threads_per_core      = local.first ? 2 : 1
  }
  credit_specification {
    cpu_credits = local.first ? "unlimited" : "standard"
  }
  enclave_options {
    enabled = local.first
  }
  hibernation_options {
    configured = local.first
  }
  iam_instance_profile {
    name = "worker"
  }
  instance_market_options {
    market_type = "spot"
    spot_options {
      block_duration_minutes         = 120
      instance_interruption_behavior = "stop"
      max_price                      = local.first ? "0.05" : null
      spot_instance_type             = "persistent"
      valid_until                    = "2040-01-02T15:04:05Z"
    }
  }
  license_specification {
    license_configuration_arn = "arn:aws:license-manager:eu-west-1:123456789012:license-configuration:lic-1"
  }
  maintenance_options {
    auto_recovery = local.first ? "disabled" : "default"
  }
  metadata_options {
    http_endpoint               = "enabled"
    http_protocol_ipv6          = "enabled"
    http_put_response_hop_limit = local.first ? 2 : 3
    http_tokens                 = "required"
    instance_metadata_tags      = "enabled"
  }
  monitoring {
    enabled = local.first
  }
  network_interfaces {
    associate_carrier_ip_address = false
    associate_public_ip_address  = local.first ? true : null
    delete_on_termination        = true
    description                  = "Primary"
    device_index                 = 0
    interface_type               = "efa"
    ipv4_addresses               = ["10.0.0.10", "10.0.0.11"]
    ipv4_prefixes                = ["10.0.1.0/28"]
    ipv6_addresses               = ["2001:db8::10"]
    ipv6_prefixes                = ["2001:db8:1::/80"]
    network_card_index           = 1
    primary_ipv6                 = true
    private_ip_address           = "10.0.0.10"
    security_groups              = [var.given.group]
    subnet_id                    = var.given.subnet
    connection_tracking_specification {
      tcp_established_timeout = 600
      udp_stream_timeout      = 120
      udp_timeout             = 45
    }
  }
  network_interfaces {
    device_index         = 1
    ipv4_address_count   = 2
    ipv4_prefix_count    = 1
    ipv6_address_count   = 3
    ipv6_prefix_count    = 1
    network_interface_id = var.given.interface
  }
  network_performance_options {
    bandwidth_weighting = local.first ? "vpc-1" : "ebs-1"
  }
  placement {
    affinity          = "host"
    availability_zone = "eu-west-1a"
    group_name        = aws_placement_group.racks.name
    host_id           = "h-0123456789abcdef0"
    partition_number  = 2
    spread_domain     = "domain"
    tenancy           = "host"
  }
  private_dns_name_options {
    enable_resource_name_dns_a_record    = true
    enable_resource_name_dns_aaaa_record = local.first
    hostname_type                        = "resource-name"
  }
  secondary_interfaces {
    delete_on_termination    = local.first
    device_index             = 1
    interface_type           = "secondary"
    network_card_index       = 2
    private_ip_address_count = 1
    private_ip_addresses     = ["172.16.0.4"]
    secondary_subnet_id      = "ss-0123456789abcdef0"
  }
  tag_specifications {
    resource_type = "instance"
    tags          = { Name = local.first ? "web" : "worker" }
  }
}

resource "aws_launch_template" "by_needs" {
  name_prefix          = "needs-"
  default_version      = local.first || !var.protected ? 1 : 2
  security_group_names = local.first ? ["default"] : null

  capacity_reservation_specification {
    capacity_reservation_target {
      capacity_reservation_resource_group_arn = "arn:aws:resource-groups:eu-west-1:123456789012:group/reserved"
    }
  }
  iam_instance_profile {
    arn = "arn:aws:iam::123456789012:instance-profile/worker"
  }
  instance_requirements {
    accelerator_manufacturers                        = ["nvidia"]
    accelerator_names                                = ["t4"]
    accelerator_types                                = ["gpu"]
    allowed_instance_types                           = ["g4dn.*"]
    bare_metal                                       = "excluded"
    burstable_performance                            = local.first ? "included" : null
    cpu_manufacturers                                = ["amd", "intel"]
    instance_generations                             = ["current"]
    local_storage                                    = "included"
    local_storage_types                              = ["ssd"]
    on_demand_max_price_percentage_over_lowest_price = 30
    require_hibernate_support                        = local.first
    spot_max_price_percentage_over_lowest_price      = 60
    accelerator_count {
      min = 1
      max = 2
    }
    accelerator_total_memory_mib {
      min = 1024
      max = 32768
    }
    baseline_ebs_bandwidth_mbps {
      min = 10
      max = 9000
    }
    memory_gib_per_vcpu {
      min = 0.5
      max = 8
    }
    memory_mib {
      min = 2048
      max = 65536
    }
    network_bandwidth_gbps {
      min = 1.5
      max = 25
    }
    network_interface_count {
      min = 1
      max = 4
    }
    total_local_storage_gb {
      min = 10
      max = 900.5
    }
    vcpu_count {
      min = 2
      max = 16
    }
  }
  placement {
    group_id                = aws_placement_group.apart.placement_group_id
    host_resource_group_arn = "arn:aws:resource-groups:eu-west-1:123456789012:group/hosts"
  }
}

# Credits are left out for a type that has none.
resource "aws_launch_template" "without_credits" {
  instance_type = "m5.large"

  # The peer's data source fails on a template with these.
  network_interfaces {
    ena_srd_specification {
      ena_srd_enabled = true
      ena_srd_udp_specification {
        ena_srd_udp_enabled = local.first
      }
    }
  }
  credit_specification {
    cpu_credits = "standard"
  }
}

resource "aws_launch_template" "without_accelerators" {
  credit_specification {
    cpu_credits = "standard"
  }
  instance_requirements {
    excluded_instance_types                                 = ["t2.*"]
    max_spot_price_as_percentage_of_optimal_on_demand_price = 80
    accelerator_count {
      max = 0
    }
    memory_mib {
      min = 1024
    }
    vcpu_count {
      min = 1
    }
  }
}

data "aws_launch_template" "by_id" {
  id = aws_launch_template.full.id
}

data "aws_launch_template" "by_name" {
  name = aws_launch_template.by_needs.name
}
