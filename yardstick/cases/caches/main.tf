# ElastiCache. The edit resizes, upgrades, changes and clears.

variable "edited" { default = false }
# A second final snapshot could not take the name of the first.
variable "protected" { default = true }

provider "aws" {
  default_tags { tags = { Env = var.edited ? "prod" : "dev" } }
}

locals {
  key    = "arn:aws:kms:eu-west-1:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab"
  topic  = "arn:aws:sns:eu-west-1:123456789012:alerts"
  tags   = var.edited ? { Team = "data" } : { Owner = "ann" }
  window = var.edited ? "tue:05:00-tue:06:00" : "Mon:05:00-Mon:06:00"
  secret = var.edited ? "second-not-a-real-password" : "first-not-a-real-password"
}

resource "aws_elasticache_parameter_group" "tuned" {
  name        = "tuned"
  family      = "redis7"
  description = "Tuned"
  tags        = local.tags

  parameter {
    name  = "maxmemory-policy"
    value = var.edited ? "allkeys-lfu" : "allkeys-lru"
  }
  parameter {
    name  = var.edited ? "lazyfree-lazy-expire" : "activedefrag"
    value = "yes"
  }
}

resource "aws_elasticache_cluster" "memcached" {
  cluster_id                   = "pages"
  engine                       = "memcached"
  engine_version               = "1.6.17"
  node_type                    = "cache.t4g.small"
  num_cache_nodes              = var.edited ? 3 : 2
  az_mode                      = "cross-az"
  preferred_availability_zones = slice(["eu-west-1a", "eu-west-1b", "eu-west-1c"], 0, var.edited ? 3 : 2)
  apply_immediately            = true
  ip_discovery                 = var.edited ? "ipv6" : "ipv4"
  network_type                 = "dual_stack"
  port                         = 11212
  transit_encryption_enabled   = true
}

resource "aws_elasticache_cluster" "redis" {
  cluster_id                 = "sessions"
  engine                     = "redis"
  engine_version             = var.edited ? "7.1" : "6.x"
  node_type                  = var.edited ? "cache.t4g.medium" : "cache.t4g.small"
  num_cache_nodes            = 1
  apply_immediately          = true
  auto_minor_version_upgrade = var.edited
  availability_zone          = "eu-west-1b"
  final_snapshot_identifier  = var.edited && var.protected ? "sessions-last" : null
  maintenance_window         = local.window
  notification_topic_arn     = var.edited ? null : local.topic
  outpost_mode               = "single-outpost"
  preferred_outpost_arn      = "arn:aws:outposts:eu-west-1:123456789012:outpost/op-0123456789abcdef0"
  parameter_group_name       = var.edited ? aws_elasticache_parameter_group.tuned.name : "default.redis6.x"
  security_group_ids         = var.edited ? ["sg-0b"] : ["sg-0a"]
  snapshot_arns              = ["arn:aws:s3:::backups/sessions.rdb"]
  snapshot_name              = "nightly"
  snapshot_retention_limit   = var.edited ? null : 3
  snapshot_window            = var.edited ? "02:00-03:00" : "01:00-02:00"
  subnet_group_name          = "private"
  tags                       = local.tags

  log_delivery_configuration {
    destination      = "cache"
    destination_type = var.edited ? "kinesis-firehose" : "cloudwatch-logs"
    log_format       = "json"
    log_type         = var.edited ? "engine-log" : "slow-log"
  }
}

resource "aws_elasticache_replication_group" "replicated" {
  replication_group_id        = "replicated"
  description                 = var.edited ? "Second" : "First"
  engine                      = var.edited ? "valkey" : "redis"
  engine_version              = var.edited ? "8.0" : "7.1"
  node_type                   = var.edited ? "cache.r6gd.2xlarge" : "cache.r6gd.xlarge"
  num_cache_clusters          = var.edited ? 3 : 2
  preferred_cache_cluster_azs = ["eu-west-1b", "eu-west-1a"]
  apply_immediately           = true
  at_rest_encryption_enabled  = true
  kms_key_id                  = local.key
  auth_token                  = local.secret
  auth_token_update_strategy  = var.edited ? "ROTATE" : null
  auto_minor_version_upgrade  = var.edited
  automatic_failover_enabled  = true
  multi_az_enabled            = !var.edited
  data_tiering_enabled        = true
  final_snapshot_identifier   = var.edited && var.protected ? "replicated-last" : null
  ip_discovery                = var.edited ? "ipv6" : "ipv4"
  network_type                = "dual_stack"
  maintenance_window          = local.window
  notification_topic_arn      = local.topic
  parameter_group_name        = var.edited ? "default.valkey8" : aws_elasticache_parameter_group.tuned.name
  port                        = 6380
  security_group_ids          = var.edited ? ["sg-0b"] : ["sg-0a"]
  snapshot_arns               = ["arn:aws:s3:::backups/replicated.rdb"]
  snapshot_name               = "nightly"
  snapshot_retention_limit    = var.edited ? 5 : null
  snapshot_window             = var.edited ? "02:00-03:00" : "01:00-02:00"
  subnet_group_name           = "private"
  transit_encryption_enabled  = true
  transit_encryption_mode     = var.edited ? "required" : "preferred"
  tags                        = local.tags

  log_delivery_configuration {
    destination      = "cache"
    destination_type = "cloudwatch-logs"
    log_format       = var.edited ? "text" : "json"
    log_type         = var.edited ? "engine-log" : "slow-log"
  }
}

resource "aws_elasticache_replication_group" "sharded" {
  replication_group_id       = "sharded"
  description                = "Sharded"
  node_type                  = "cache.t4g.small"
  cluster_mode               = "enabled"
  num_node_groups            = var.edited ? 2 : 3
  replicas_per_node_group    = var.edited ? 1 : 2
  automatic_failover_enabled = true
  apply_immediately          = true
  transit_encryption_enabled = true
  user_group_ids             = var.edited ? null : ["readers"]
}

resource "aws_elasticache_replication_group" "placed" {
  replication_group_id       = "placed"
  description                = "Placed"
  node_type                  = "cache.t4g.small"
  cluster_mode               = "enabled"
  num_node_groups            = 1
  replicas_per_node_group    = 1
  automatic_failover_enabled = true

  node_group_configuration {
    node_group_id              = "0007"
    primary_availability_zone  = "eu-west-1c"
    replica_availability_zones = ["eu-west-1a"]
    replica_count              = 1
    slots                      = "0-16383"
  }
}

resource "aws_elasticache_global_replication_group" "worldwide" {
  global_replication_group_id_suffix   = "worldwide"
  global_replication_group_description = var.edited ? "Second" : "First"
  primary_replication_group_id         = "primary"
  automatic_failover_enabled           = true
  cache_node_type                      = "cache.r6g.large"
  engine                               = "redis"
  engine_version                       = var.edited ? "7.1" : "6.2"
  parameter_group_name                 = var.edited ? "default.redis7.cluster.on" : null
  num_node_groups                      = 2
}

resource "aws_elasticache_replication_group" "secondary" {
  region                      = "eu-central-1"
  replication_group_id        = "secondary"
  description                 = "Secondary"
  global_replication_group_id = aws_elasticache_global_replication_group.worldwide.id
  automatic_failover_enabled  = true
  num_cache_clusters          = 2
}

resource "aws_elasticache_serverless_cache" "elastic" {
  name                     = "elastic"
  engine                   = var.edited ? "valkey" : "redis"
  major_engine_version     = var.edited ? "8" : "7"
  description              = var.edited ? "Second" : "First"
  daily_snapshot_time      = var.edited ? "10:00" : "09:00"
  kms_key_id               = local.key
  security_group_ids       = var.edited ? ["sg-0b"] : ["sg-0a"]
  snapshot_arns_to_restore = ["arn:aws:s3:::backups/elastic.rdb"]
  snapshot_retention_limit = var.edited ? 2 : 1
  subnet_ids               = ["subnet-0a", "subnet-0c"]
  user_group_id            = var.edited ? null : "readers"
  tags                     = local.tags

  cache_usage_limits {
    data_storage {
      maximum = var.edited ? 20 : 10
      minimum = 1
      unit    = "GB"
    }
    ecpu_per_second {
      maximum = 5000
      minimum = var.edited ? 2000 : 1000
    }
  }
}

resource "aws_elasticache_user" "listed" {
  user_id       = "listed"
  user_name     = "default"
  engine        = var.edited ? "valkey" : "redis"
  access_string = var.edited ? "on ~app:* -@all +@read" : "on ~* +@all"
  passwords     = [local.secret]
  tags          = local.tags
}

resource "aws_elasticache_user" "moded" {
  user_id              = "moded"
  user_name            = "moded"
  engine               = "redis"
  access_string        = "on ~* +@all"
  no_password_required = false

  authentication_mode {
    type      = var.edited ? "iam" : "password"
    passwords = var.edited ? null : [local.secret]
  }
}

resource "aws_elasticache_user" "hidden" {
  user_id              = "hidden"
  user_name            = "hidden"
  engine               = "redis"
  access_string        = "on ~* +@all"
  passwords_wo         = local.secret
  passwords_wo_version = var.edited ? 2 : 1
}

resource "aws_elasticache_user_group" "staff" {
  user_group_id = "staff"
  engine        = var.edited ? "valkey" : "redis"
  user_ids      = ["default", var.edited ? "second" : "first"]
  tags          = local.tags
}

resource "aws_elasticache_user_group_association" "reader" {
  user_group_id = "readers"
  user_id       = aws_elasticache_user.moded.id
}

data "aws_elasticache_cluster" "memcached" { cluster_id = aws_elasticache_cluster.memcached.id }
data "aws_elasticache_cluster" "redis" { cluster_id = aws_elasticache_cluster.redis.id }
data "aws_elasticache_serverless_cache" "elastic" { name = aws_elasticache_serverless_cache.elastic.id }
data "aws_elasticache_user" "listed" { user_id = aws_elasticache_user.listed.id }

data "aws_elasticache_replication_group" "replicated" {
  replication_group_id = aws_elasticache_replication_group.replicated.id
}

data "aws_elasticache_replication_group" "sharded" {
  replication_group_id = aws_elasticache_replication_group.sharded.id
}
