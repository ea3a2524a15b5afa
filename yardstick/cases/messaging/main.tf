# The settings of queues and topics as resources of their own, subscriptions, and the permissions that they need.

variable "edited" { default = false }

locals {
  first  = !var.edited
  region = "eu-west-1"
  role   = "arn:aws:iam::123456789012:role/worker"
  tags   = local.first ? { Team = "web", Old = "yes" } : { Team = "shop" }
}

resource "aws_sqs_queue" "jobs" {
  name = "jobs"
  tags = { Team = "web" }
}

resource "aws_sqs_queue" "dead" { name = "jobs-dead" }

resource "aws_sqs_queue_policy" "jobs" {
  region    = local.region
  queue_url = aws_sqs_queue.jobs.id
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = local.first ? "sns.amazonaws.com" : "events.amazonaws.com" }
      Action    = "sqs:SendMessage"
      Resource  = aws_sqs_queue.jobs.arn
    }]
  })
}

resource "aws_sqs_queue_redrive_policy" "jobs" {
  region         = local.region
  queue_url      = aws_sqs_queue.jobs.id
  redrive_policy = jsonencode({ deadLetterTargetArn = aws_sqs_queue.dead.arn, maxReceiveCount = local.first ? 4 : 7 })
}

resource "aws_sqs_queue_redrive_allow_policy" "dead" {
  region               = local.region
  queue_url            = aws_sqs_queue.dead.id
  redrive_allow_policy = jsonencode({ redrivePermission = local.first ? "allowAll" : "denyAll" })
}

data "aws_sqs_queue" "jobs" { name = basename(aws_sqs_queue.jobs.id) }

data "aws_sqs_queues" "jobs" {
  queue_name_prefix = "jobs"
  depends_on        = [aws_sqs_queue.jobs, aws_sqs_queue.dead]
}

resource "aws_sns_topic" "orders" {
  name = "orders"
  tags = { Team = "web" }
}

data "aws_sns_topic" "orders" { name = data.aws_arn.orders.resource }

data "aws_arn" "orders" { arn = aws_sns_topic.orders.arn }

resource "aws_sns_topic_policy" "orders" {
  region = local.region
  arn    = aws_sns_topic.orders.arn
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = data.aws_service_principal.publisher.name }
      Action    = "sns:Publish"
      Resource  = aws_sns_topic.orders.arn
    }]
  })
}

data "aws_service_principal" "publisher" { service_name = local.first ? "s3" : "events" }

data "aws_service_principal" "in_china" {
  service_name = "logs"
  region       = "cn-north-1"
}

resource "aws_sns_topic_data_protection_policy" "orders" {
  region = local.region
  arn    = aws_sns_topic.orders.arn
  policy = jsonencode({
    Name    = "no-addresses"
    Version = "2021-06-01"
    Statement = [{
      # The peer sees a change only in the members that an access policy has too.
      Sid            = local.first ? "In" : "Out"
      DataDirection  = local.first ? "Inbound" : "Outbound"
      DataIdentifier = ["arn:aws:dataprotection::aws:data-identifier/EmailAddress"]
      Operation      = { Deny = {} }
      Principal      = ["*"]
    }]
  })
}

resource "aws_sns_topic_subscription" "jobs" {
  region               = local.region
  topic_arn            = aws_sns_topic.orders.arn
  protocol             = "sqs"
  endpoint             = aws_sqs_queue.jobs.arn
  raw_message_delivery = local.first
  filter_policy        = local.first ? jsonencode({ order = { kind = ["new"] } }) : jsonencode({ kind = ["new"] })
  filter_policy_scope  = local.first ? "MessageBody" : "MessageAttributes"
  redrive_policy       = local.first ? jsonencode({ deadLetterTargetArn = aws_sqs_queue.dead.arn }) : null
  replay_policy        = local.first ? null : jsonencode({ PointType = "Timestamp", StartingPoint = "2026-01-01T00:00:00Z" })
}

resource "aws_sns_topic_subscription" "hook" {
  topic_arn                       = aws_sns_topic.orders.arn
  protocol                        = "https"
  endpoint                        = "https://hook.invalid/orders"
  endpoint_auto_confirms          = local.first
  confirmation_timeout_in_minutes = 2
  filter_policy                   = local.first ? jsonencode({ kind = ["late"] }) : null
  delivery_policy                 = local.first ? jsonencode({ throttlePolicy = { maxReceivesPerSecond = 5 } }) : null
}

resource "aws_sns_topic_subscription" "archive" {
  topic_arn             = aws_sns_topic.orders.arn
  protocol              = "firehose"
  endpoint              = "arn:aws:firehose:eu-west-1:123456789012:deliverystream/orders"
  subscription_role_arn = local.first ? local.role : "${local.role}-2"
}

resource "aws_sns_platform_application" "phones" {
  region                           = local.region
  name                             = "phones"
  platform                         = "APNS"
  platform_credential              = local.first ? "first key" : "second key"
  platform_principal               = "KEY1234567"
  apple_platform_bundle_id         = "com.example.shop"
  apple_platform_team_id           = local.first ? "1111111111" : "2222222222"
  event_delivery_failure_topic_arn = local.first ? aws_sns_topic.orders.arn : null
  event_endpoint_created_topic_arn = local.first ? aws_sns_topic.orders.arn : null
  event_endpoint_deleted_topic_arn = local.first ? null : aws_sns_topic.orders.arn
  event_endpoint_updated_topic_arn = aws_sns_topic.orders.arn
  failure_feedback_role_arn        = local.first ? local.role : null
  success_feedback_role_arn        = local.role
  success_feedback_sample_rate     = local.first ? "50" : "100"
}

resource "aws_sns_sms_preferences" "account" {
  region                                = local.region
  default_sender_id                     = local.first ? "Shop" : null
  default_sms_type                      = local.first ? "Promotional" : "Transactional"
  delivery_status_iam_role_arn          = local.role
  delivery_status_success_sampling_rate = local.first ? "75" : null
  monthly_spend_limit                   = local.first ? 5 : 10
  usage_report_s3_bucket                = local.first ? "usage" : null
}

resource "aws_lambda_permission" "orders" {
  region             = local.region
  statement_id       = "orders"
  function_name      = "worker"
  qualifier          = "live"
  action             = "lambda:InvokeFunction"
  principal          = "sns.amazonaws.com"
  source_arn         = aws_sns_topic.orders.arn
  source_account     = "123456789012"
  event_source_token = local.first ? "first" : null
}

resource "aws_lambda_permission" "url" {
  statement_id_prefix    = "url-"
  function_name          = "worker"
  action                 = "lambda:InvokeFunctionUrl"
  principal              = "*"
  principal_org_id       = "o-a1b2c3d4e5"
  function_url_auth_type = "AWS_IAM"
}

resource "aws_lambda_permission" "through_url" {
  function_name            = "arn:aws:lambda:eu-west-1:123456789012:function:worker"
  action                   = "lambda:InvokeFunction"
  principal                = local.role
  invoked_via_function_url = true
}
