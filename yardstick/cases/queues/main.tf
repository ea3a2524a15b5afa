# Standard and FIFO queues with every setting, and an edit that changes or clears each.

variable "edited" { default = false }

locals {
  first = !var.edited
}

resource "aws_sqs_queue" "dead" {
  name_prefix             = "dead-"
  sqs_managed_sse_enabled = !local.first
  redrive_allow_policy    = jsonencode({ redrivePermission = local.first ? "allowAll" : "denyAll" })
}

resource "aws_sqs_queue" "jobs" {
  name                              = "jobs"
  region                            = "eu-west-1"
  delay_seconds                     = local.first ? 90 : null
  max_message_size                  = local.first ? 2048 : null
  message_retention_seconds         = local.first ? 86400 : 600
  receive_wait_time_seconds         = local.first ? 10 : null
  visibility_timeout_seconds        = local.first ? 0 : 45
  kms_master_key_id                 = local.first ? "alias/aws/sqs" : "alias/jobs"
  kms_data_key_reuse_period_seconds = local.first ? 600 : 900
  redrive_policy = jsonencode({
    deadLetterTargetArn = aws_sqs_queue.dead.arn
    maxReceiveCount     = local.first ? 4 : 7
  })
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = local.first ? "sns.amazonaws.com" : "events.amazonaws.com" }
      Action    = "sqs:SendMessage"
      Resource  = "*"
    }]
  })
  tags = local.first ? { Team = "web", Old = "yes" } : { Team = "shop" }

  timeouts {
    create = "4m"
    update = "4m"
    delete = "4m"
  }
}

resource "aws_sqs_queue" "ordered" {
  name_prefix                 = "ordered-"
  fifo_queue                  = true
  content_based_deduplication = local.first ? true : null
  deduplication_scope         = local.first ? "messageGroup" : "queue"
  fifo_throughput_limit       = local.first ? "perMessageGroupId" : "perQueue"
  kms_master_key_id           = local.first ? "alias/aws/sqs" : null
}
