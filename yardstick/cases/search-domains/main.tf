# OpenSearch domains. The peer sleeps ten minutes after a create and after a delete: give parity --timeout 1200.

variable "edited" { default = false }

locals {
  first = !var.edited
  role  = "arn:aws:iam::123456789012:role/search"
  logs  = "arn:aws:logs:eu-west-1:123456789012:log-group"
}

resource "aws_opensearch_domain" "full" {
  region           = "eu-west-1"
  domain_name      = "full"
  engine_version   = local.first ? "OpenSearch_2.17" : "OpenSearch_2.19"
  ip_address_type  = "dualstack"
  advanced_options = { "indices.query.bool.max_clause_count" = local.first ? "1024" : "2048" }
  tags             = local.first ? { Team = "web", Old = "yes" } : { Team = "shop" }
  access_policies = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = local.first ? "es:*" : "es:ESHttpGet", Principal = { AWS = local.role }, Resource = "*" }]
  })
  advanced_security_options {
    enabled                        = true
    anonymous_auth_enabled         = false
    internal_user_database_enabled = local.first
    master_user_options {
      master_user_name     = local.first ? "admin" : null
      master_user_password = local.first ? "Correct-horse-1" : null
      master_user_arn      = local.first ? null : local.role
    }
    jwt_options {
      enabled     = true
      public_key  = "-----BEGIN PUBLIC KEY-----AAAA-----END PUBLIC KEY-----"
      roles_key   = local.first ? "roles" : "groups"
      subject_key = "sub"
    }
  }
  aiml_options {
    natural_language_query_generation_options { desired_state = local.first ? "ENABLED" : "DISABLED" }
    s3_vectors_engine { enabled = local.first }
    serverless_vector_acceleration { enabled = true }
  }
  auto_tune_options {
    desired_state       = local.first ? "ENABLED" : "DISABLED"
    rollback_on_disable = "DEFAULT_ROLLBACK"
    use_off_peak_window = false
    maintenance_schedule {
      cron_expression_for_recurrence = "cron(0 0 ? * 1 *)"
      start_at                       = "2040-01-01T00:00:00Z"
      duration {
        unit  = "HOURS"
        value = local.first ? 2 : 3
      }
    }
  }
  cluster_config {
    instance_type                 = "r6g.large.search"
    instance_count                = local.first ? 3 : 6
    dedicated_master_enabled      = true
    dedicated_master_count        = 3
    dedicated_master_type         = "m6g.large.search"
    multi_az_with_standby_enabled = local.first
    warm_enabled                  = true
    warm_count                    = local.first ? 2 : 4
    warm_type                     = "ultrawarm1.medium.search"
    zone_awareness_enabled        = true
    zone_awareness_config { availability_zone_count = 3 }
    cold_storage_options { enabled = local.first }
    node_options {
      node_type = "coordinator"
      node_config {
        enabled = true
        count   = 2
        type    = "m6g.large.search"
      }
    }
  }
  cognito_options {
    enabled          = true
    identity_pool_id = "eu-west-1:12345678-1234-1234-1234-123456789012"
    user_pool_id     = local.first ? "eu-west-1_first" : "eu-west-1_second"
    role_arn         = local.role
  }
  deployment_strategy_options { deployment_strategy = local.first ? "Default" : "CapacityOptimized" }
  domain_endpoint_options {
    enforce_https                   = true
    tls_security_policy             = "Policy-Min-TLS-1-2-PFS-2023-10"
    custom_endpoint_enabled         = true
    custom_endpoint                 = local.first ? "search.example.com" : "find.example.com"
    custom_endpoint_certificate_arn = "arn:aws:acm:eu-west-1:123456789012:certificate/1"
  }
  ebs_options {
    ebs_enabled = true
    volume_type = "gp3"
    volume_size = local.first ? 20 : 30
    iops        = 3000
    throughput  = 125
  }
  encrypt_at_rest {
    enabled    = true
    kms_key_id = "arn:aws:kms:eu-west-1:123456789012:key/12345678-1234-1234-1234-123456789012"
  }
  identity_center_options {
    enabled_api_access           = true
    identity_center_instance_arn = "arn:aws:sso:::instance/ssoins-1234567890123456"
    roles_key                    = "GroupName"
    subject_key                  = local.first ? "Email" : "UserId"
  }
  log_publishing_options {
    log_type                 = "INDEX_SLOW_LOGS"
    cloudwatch_log_group_arn = "${local.logs}:slow"
    enabled                  = local.first
  }
  log_publishing_options {
    log_type                 = "AUDIT_LOGS"
    cloudwatch_log_group_arn = "${local.logs}:${local.first ? "audit" : "trail"}"
  }
  node_to_node_encryption { enabled = true }
  off_peak_window_options {
    enabled = true
    off_peak_window {
      window_start_time {
        hours   = local.first ? 9 : 0
        minutes = 30
      }
    }
  }
  snapshot_options { automated_snapshot_start_hour = local.first ? 23 : 0 }
  software_update_options { auto_software_update_enabled = local.first }
  vpc_options {
    subnet_ids         = ["subnet-0000000000000000a"]
    security_group_ids = [local.first ? "sg-0000000000000000a" : "sg-0000000000000000b"]
  }
}

resource "aws_opensearch_domain" "plain" {
  domain_name = "plain"
  ebs_options {
    ebs_enabled = true
    volume_size = 10
  }
  encrypt_at_rest { enabled = var.edited }
  node_to_node_encryption { enabled = var.edited }
}

data "aws_opensearch_domain" "full" {
  domain_name = aws_opensearch_domain.full.domain_name
}
