# What goes with MSK's clusters, MSK Connect, and Amazon MQ. The edit changes and clears.

variable "cluster" {}
variable "edited" { default = false }

provider "aws" {
  default_tags { tags = { Env = var.edited ? "prod" : "dev" } }
}

locals {
  tags     = var.edited ? { Team = "data" } : { Owner = "ann" }
  password = var.edited ? "second-not-a-real-password" : "first-not-a-real-password"
  secret   = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:AmazonMSK_"
}

resource "aws_msk_cluster_policy" "events" {
  cluster_arn = var.cluster
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { AWS = "arn:aws:iam::210987654321:root" }
      Action    = var.edited ? "kafka:Describe*" : "kafka:CreateVpcConnection"
      Resource  = var.cluster
    }]
  })
}

resource "aws_msk_configuration" "tuned" {
  name              = "tuned"
  description       = var.edited ? null : "Tuned"
  kafka_versions    = ["3.6.0"]
  server_properties = "auto.create.topics.enable = ${var.edited}\n"
}

resource "aws_msk_scram_secret_association" "events" {
  cluster_arn     = var.cluster
  secret_arn_list = [for number in var.edited ? range(11, 14) : range(12) : "${local.secret}${number}"]
}

resource "aws_msk_serverless_cluster" "elastic" {
  cluster_name = "elastic"
  tags         = local.tags

  client_authentication {
    sasl {
      iam { enabled = true }
    }
  }
  vpc_config {
    subnet_ids         = ["subnet-0a", "subnet-0b"]
    security_group_ids = ["sg-0a"]
  }
  vpc_config {
    subnet_ids = ["subnet-0c", "subnet-0d"]
  }
}

resource "aws_msk_topic" "orders" {
  cluster_arn        = var.cluster
  name               = "orders"
  partition_count    = var.edited ? 4 : 2
  replication_factor = 2
  configs            = jsonencode({ "retention.ms" = var.edited ? "7200000" : "3600000" })
}

resource "aws_msk_vpc_connection" "events" {
  target_cluster_arn = var.cluster
  authentication     = "SASL_IAM"
  vpc_id             = "vpc-0a"
  client_subnets     = ["subnet-0a", "subnet-0b"]
  security_groups    = ["sg-0a"]
  tags               = local.tags
}

resource "aws_mskconnect_custom_plugin" "sink" {
  name         = "sink"
  description  = "Writes to S3"
  content_type = "ZIP"
  tags         = local.tags

  location {
    s3 {
      bucket_arn     = "arn:aws:s3:::plugins"
      file_key       = "sink.zip"
      object_version = "3"
    }
  }
}

resource "aws_mskconnect_worker_configuration" "strings" {
  name                    = "strings"
  description             = "Plain text"
  properties_file_content = "key.converter=org.apache.kafka.connect.storage.StringConverter\n"
  tags                    = local.tags
}

resource "aws_mq_configuration" "tuned" {
  name                    = "tuned"
  description             = var.edited ? "Second" : "First"
  engine_type             = "ActiveMQ"
  engine_version          = "5.17.6"
  authentication_strategy = "simple"
  data                    = "<broker xmlns=\"http://activemq.apache.org/schema/core\" schedulerSupport=\"${var.edited}\"/>"
  skip_destroy            = false
  tags                    = local.tags
}

resource "aws_mq_broker" "active" {
  broker_name                = "active"
  engine_type                = "ActiveMQ"
  engine_version             = var.edited ? "5.18" : "5.17.6"
  host_instance_type         = var.edited ? "mq.m5.xlarge" : "mq.m5.large"
  apply_immediately          = true
  authentication_strategy    = "simple"
  auto_minor_version_upgrade = var.edited
  data_replication_mode      = "NONE"
  deployment_mode            = "ACTIVE_STANDBY_MULTI_AZ"
  publicly_accessible        = true
  security_groups            = var.edited ? ["sg-0b"] : ["sg-0a"]
  storage_type               = "efs"
  subnet_ids                 = ["subnet-0a", "subnet-0b"]
  tags                       = local.tags

  configuration {
    id       = aws_mq_configuration.tuned.id
    revision = aws_mq_configuration.tuned.latest_revision
  }
  encryption_options {
    kms_key_id        = "arn:aws:kms:eu-west-1:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab"
    use_aws_owned_key = false
  }
  logs {
    audit   = !var.edited
    general = !var.edited
  }
  maintenance_window_start_time {
    day_of_week = var.edited ? "TUESDAY" : "MONDAY"
    time_of_day = "03:00"
    time_zone   = "CET"
  }
  user {
    username         = "admin"
    password         = local.password
    console_access   = !var.edited
    groups           = var.edited ? ["staff"] : ["admins", "staff"]
    replication_user = false
  }
  user {
    username = var.edited ? "second" : "first"
    password = local.password
  }
}

resource "aws_mq_broker" "directory" {
  broker_name             = "directory"
  engine_type             = "ActiveMQ"
  engine_version          = "5.17.6"
  host_instance_type      = "mq.m5.large"
  authentication_strategy = "ldap"

  ldap_server_metadata {
    hosts                    = ["ldap.example.com"]
    role_base                = "ou=roles"
    role_name                = "cn"
    role_search_matching     = "(member={0})"
    role_search_subtree      = true
    service_account_password = "not-a-real-password"
    service_account_username = "broker"
    user_base                = "ou=users"
    user_role_name           = "memberOf"
    user_search_matching     = "(uid={0})"
    user_search_subtree      = true
  }
  user {
    username = "admin"
    password = "not-a-real-password"
  }
}

resource "aws_mq_broker" "rabbit" {
  broker_name                = "rabbit"
  engine_type                = "RabbitMQ"
  engine_version             = "3.13"
  host_instance_type         = "mq.m7g.medium"
  auto_minor_version_upgrade = true

  logs { general = true }
  user {
    username = "admin"
    password = "not-a-real-password"
  }
}

data "aws_mq_broker" "by_id" { broker_id = aws_mq_broker.active.id }
data "aws_mq_broker" "by_name" { broker_name = element(split(":", aws_mq_broker.directory.arn), 6) }
data "aws_msk_bootstrap_brokers" "events" { cluster_arn = var.cluster }
data "aws_msk_broker_nodes" "events" { cluster_arn = var.cluster }
data "aws_msk_kafka_version" "exact" { version = "2.8.1" }
data "aws_msk_kafka_version" "preferred" { preferred_versions = ["4.0.x", "3.9.x", "3.6.0"] }
data "aws_msk_vpc_connection" "events" { arn = aws_msk_vpc_connection.events.arn }
data "aws_msk_configuration" "tuned" { name = aws_msk_configuration.tuned.name }
data "aws_mskconnect_custom_plugin" "sink" { name = aws_mskconnect_custom_plugin.sink.name }
data "aws_mskconnect_worker_configuration" "strings" { name = aws_mskconnect_worker_configuration.strings.name }

data "aws_msk_topic" "orders" {
  cluster_arn = var.cluster
  name        = aws_msk_topic.orders.name
}
