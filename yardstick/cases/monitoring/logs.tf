# Log groups and what hangs on them, with an edit that changes or clears each setting.

variable "edited" { default = false }
variable "protected" { default = true }

locals {
  first  = !var.edited
  region = "eu-west-1"
  tags   = local.first ? { Team = "web", Old = "yes" } : { Team = "shop" }
  key    = "arn:aws:kms:eu-west-1:123456789012:key/11111111-1111-1111-1111-111111111111"
  role   = "arn:aws:iam::123456789012:role/${local.first ? "first" : "second"}"
  stream = "arn:aws:firehose:eu-west-1:123456789012:deliverystream/logs"
}

resource "aws_cloudwatch_log_group" "web" {
  name                        = "/app/web"
  region                      = local.region
  kms_key_id                  = local.first ? local.key : null
  retention_in_days           = local.first ? 7 : null
  deletion_protection_enabled = local.first && var.protected
  log_group_class             = "STANDARD"
  skip_destroy                = false
  tags                        = local.tags
}

# Its name starts with the other's.
resource "aws_cloudwatch_log_group" "jobs" {
  name_prefix       = "/app/web-"
  kms_key_id        = local.first ? null : local.key
  retention_in_days = local.first ? null : 30
}

resource "aws_cloudwatch_log_group" "passing" {
  name            = "passing"
  log_group_class = "DELIVERY"
}

data "aws_cloudwatch_log_group" "web" {
  name = aws_cloudwatch_log_group.web.id
}

data "aws_cloudwatch_log_groups" "app" {
  log_group_name_prefix = "/app/"
  depends_on            = [aws_cloudwatch_log_group.web, aws_cloudwatch_log_group.jobs]
}

resource "aws_cloudwatch_log_stream" "web" {
  for_each       = toset(["web", "web-2"])
  name           = each.key
  region         = local.region
  log_group_name = aws_cloudwatch_log_group.web.name
}

resource "aws_cloudwatch_log_metric_filter" "errors" {
  name                      = "errors"
  region                    = local.region
  log_group_name            = aws_cloudwatch_log_group.web.name
  pattern                   = local.first ? "{ $.level = \"error\" }\n" : ""
  apply_on_transformed_logs = local.first
  metric_transformation {
    name          = "Errors"
    namespace     = local.first ? "Web" : "Shop"
    value         = "1"
    unit          = local.first ? "Count" : null
    dimensions    = local.first ? { Path = "$.path" } : null
    default_value = local.first ? null : "0"
  }
}

resource "aws_cloudwatch_log_subscription_filter" "archive" {
  name                      = "archive"
  region                    = local.region
  log_group_name            = aws_cloudwatch_log_group.web.name
  destination_arn           = local.stream
  filter_pattern            = local.first ? "ERROR" : ""
  role_arn                  = local.role
  distribution              = local.first ? "Random" : null
  emit_system_fields        = local.first ? ["@aws.account"] : null
  apply_on_transformed_logs = local.first
}

data "aws_cloudwatch_log_data_protection_policy_document" "masks" {
  name        = "masks"
  description = "Hides <addresses>"
  configuration {
    custom_data_identifier {
      name  = "Order"
      regex = "order-\\d+"
    }
  }
  statement {
    sid              = local.first ? "Audit" : null
    data_identifiers = ["arn:aws:dataprotection::aws:data-identifier/EmailAddress", "Order", "Name"]
    operation {
      audit {
        findings_destination {
          cloudwatch_logs { log_group = "findings" }
          firehose { delivery_stream = "findings" }
          s3 { bucket = "findings" }
        }
      }
    }
  }
  statement {
    data_identifiers = ["arn:aws:dataprotection::aws:data-identifier/EmailAddress", "Order", "Name"]
    operation {
      deidentify {
        mask_config {}
      }
    }
  }
}

resource "aws_cloudwatch_log_data_protection_policy" "web" {
  region          = local.region
  log_group_name  = aws_cloudwatch_log_group.web.name
  policy_document = data.aws_cloudwatch_log_data_protection_policy_document.masks.json
}

resource "aws_cloudwatch_log_account_policy" "archive" {
  region             = local.region
  policy_name        = "archive"
  policy_type        = "SUBSCRIPTION_FILTER_POLICY"
  scope              = "ALL"
  selection_criteria = "LogGroupName NOT IN [\"passing\"]"
  policy_document    = jsonencode({ DestinationArn = local.stream, RoleArn = "arn:aws:iam::123456789012:role/first", FilterPattern = "" })
}

# The peer sees drift only in the members that an access policy has too, so the edit changes a Sid.
resource "aws_cloudwatch_log_account_policy" "masks" {
  policy_name     = "masks"
  policy_type     = "DATA_PROTECTION_POLICY"
  policy_document = data.aws_cloudwatch_log_data_protection_policy_document.masks.json
}

locals {
  may_write = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = local.first ? "route53.amazonaws.com" : "es.amazonaws.com" }
      Action    = ["logs:PutLogEvents", "logs:CreateLogStream"]
      Resource  = "*"
    }]
  })
}

resource "aws_cloudwatch_log_resource_policy" "account" {
  region          = local.region
  policy_name     = "services"
  policy_document = local.may_write
}

resource "aws_cloudwatch_log_resource_policy" "web" {
  resource_arn    = aws_cloudwatch_log_group.web.arn
  policy_document = local.may_write
}

resource "aws_cloudwatch_query_definition" "slow" {
  region          = local.region
  name            = local.first ? "web/slow" : "shop/slow"
  log_group_names = local.first ? [aws_cloudwatch_log_group.web.name] : null
  query_string    = "fields @message | limit ${local.first ? 10 : 20}"
}

resource "aws_cloudwatch_log_anomaly_detector" "web" {
  region                  = local.region
  detector_name           = "web"
  log_group_arn_list      = [aws_cloudwatch_log_group.web.arn]
  enabled                 = true # The peer neither pauses a new detector nor sees one paused.
  anomaly_visibility_time = local.first ? 7 : 14
  evaluation_frequency    = local.first ? "TEN_MIN" : "ONE_HOUR"
  filter_pattern          = local.first ? "ERROR" : "WARN"
  kms_key_id              = local.key
  tags                    = local.tags
}

resource "aws_cloudwatch_log_delivery_source" "edge" {
  region       = local.region
  name         = "edge"
  log_type     = "ACCESS_LOGS"
  resource_arn = "arn:aws:cloudfront::123456789012:distribution/E1"
  tags         = local.tags
}

resource "aws_cloudwatch_log_delivery_destination" "bucket" {
  region        = local.region
  name          = "bucket"
  output_format = "plain"
  tags          = local.tags
  delivery_destination_configuration {
    destination_resource_arn = "arn:aws:s3:::${local.first ? "logs" : "archive"}"
  }
}

resource "aws_cloudwatch_log_delivery_destination" "traces" {
  name                      = "traces"
  delivery_destination_type = "XRAY"
}

resource "aws_cloudwatch_log_delivery" "edge" {
  region                   = local.region
  delivery_source_name     = aws_cloudwatch_log_delivery_source.edge.name
  delivery_destination_arn = aws_cloudwatch_log_delivery_destination.bucket.arn
  field_delimiter          = local.first ? "," : " "
  record_fields            = local.first ? ["date", "c-ip"] : ["time"]
  tags                     = local.tags
  s3_delivery_configuration = [{
    enable_hive_compatible_path = local.first
    suffix_path                 = local.first ? "{yyyy}" : "{yyyy}/{MM}"
  }]
}

resource "aws_cloudwatch_log_delivery" "traces" {
  delivery_source_name     = aws_cloudwatch_log_delivery_source.edge.name
  delivery_destination_arn = aws_cloudwatch_log_delivery_destination.traces.arn
}
