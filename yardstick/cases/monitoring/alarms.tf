# Alarms of each kind, and metric streams.

locals {
  actions = local.first ? ["arn:aws:sns:eu-west-1:123456789012:pager"] : null
}

resource "aws_cloudwatch_metric_alarm" "cpu" {
  region                    = local.region
  alarm_name                = "cpu"
  alarm_description         = local.first ? "CPU > 80 & rising" : null
  actions_enabled           = local.first
  alarm_actions             = local.actions
  ok_actions                = local.actions
  insufficient_data_actions = local.actions
  comparison_operator       = local.first ? "GreaterThanThreshold" : "LessThanOrEqualToThreshold"
  evaluation_periods        = local.first ? 3 : 1
  datapoints_to_alarm       = local.first ? 2 : null
  namespace                 = "AWS/EC2"
  metric_name               = "CPUUtilization"
  dimensions                = local.first ? { InstanceId = "i-1", Zone = "a" } : null
  period                    = local.first ? 60 : 300
  statistic                 = local.first ? "Average" : null
  extended_statistic        = local.first ? null : "p99"
  threshold                 = local.first ? 80.5 : 0
  treat_missing_data        = local.first ? "breaching" : null
  unit                      = local.first ? "Percent" : null
  tags                      = local.tags

  evaluate_low_sample_count_percentiles = local.first ? null : "ignore"
}

resource "aws_cloudwatch_metric_alarm" "band" {
  alarm_name          = "band"
  comparison_operator = "GreaterThanUpperThreshold"
  evaluation_periods  = 2
  threshold_metric_id = "band"
  metric_query {
    id          = "band"
    expression  = "ANOMALY_DETECTION_BAND(requests)"
    label       = local.first ? "Expected" : null
    period      = local.first ? 60 : null
    return_data = true
  }
  metric_query {
    id          = "requests"
    account_id  = local.first ? "123456789012" : null
    return_data = true
    metric {
      namespace   = "AWS/ApplicationELB"
      metric_name = "RequestCount"
      dimensions  = local.first ? { LoadBalancer = "app/web" } : null
      period      = 120
      stat        = "Sum"
      unit        = local.first ? "Count" : null
    }
  }
}

resource "aws_cloudwatch_metric_alarm" "query" {
  alarm_name          = "query"
  evaluation_interval = local.first ? 30 : 60
  evaluation_criteria {
    promql_criteria {
      query           = "up == 0"
      pending_period  = local.first ? 120 : null
      recovery_period = local.first ? 60 : 300
    }
  }
}

resource "aws_cloudwatch_composite_alarm" "site" {
  region                    = local.region
  alarm_name                = "site"
  alarm_description         = local.first ? "The site is down" : null
  alarm_rule                = "${local.first ? "ALARM" : "OK"}(${aws_cloudwatch_metric_alarm.cpu.alarm_name})"
  actions_enabled           = false
  alarm_actions             = local.actions
  ok_actions                = local.actions
  insufficient_data_actions = local.actions
  tags                      = local.tags
  actions_suppressor {
    alarm            = aws_cloudwatch_metric_alarm.band.alarm_name
    extension_period = local.first ? 20 : 0
    wait_period      = local.first ? 10 : 30
  }
}

resource "aws_cloudwatch_metric_stream" "some" {
  region                          = local.region
  name                            = "some"
  firehose_arn                    = local.stream
  role_arn                        = local.role
  output_format                   = local.first ? "json" : "opentelemetry1.0"
  include_linked_accounts_metrics = local.first
  tags                            = local.tags
  include_filter {
    namespace    = "AWS/EC2"
    metric_names = local.first ? ["CPUUtilization", "NetworkIn"] : null
  }
  statistics_configuration {
    additional_statistics = local.first ? ["p99", "IQM"] : ["tm90"]
    include_metric {
      namespace   = "AWS/EC2"
      metric_name = "CPUUtilization"
    }
  }
}

resource "aws_cloudwatch_metric_stream" "most" {
  name_prefix   = "most-"
  firehose_arn  = local.stream
  role_arn      = local.role
  output_format = "json"
  exclude_filter {
    namespace    = "AWS/EBS"
    metric_names = ["VolumeIdleTime"]
  }
}
