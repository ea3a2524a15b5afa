resource "aws_autoscaling_policy" "simple" {
  region                   = "eu-west-1"
  autoscaling_group_name   = aws_autoscaling_group.mixed_by_name.name
  name                     = "simple"
  adjustment_type          = local.first ? "PercentChangeInCapacity" : "ExactCapacity"
  cooldown                 = local.first ? 120 : 0
  enabled                  = local.first
  min_adjustment_magnitude = local.first ? 2 : null
  scaling_adjustment       = local.first ? 25 : 0
}

resource "aws_autoscaling_policy" "step" {
  autoscaling_group_name    = aws_autoscaling_group.mixed_by_name.name
  name                      = "step"
  adjustment_type           = "ChangeInCapacity"
  estimated_instance_warmup = local.first ? 200 : null
  metric_aggregation_type   = local.first ? "Maximum" : "Minimum"
  policy_type               = "StepScaling"

  step_adjustment {
    metric_interval_lower_bound = 0
    metric_interval_upper_bound = 2.5
    scaling_adjustment          = local.first ? 1 : 0
  }
  step_adjustment {
    metric_interval_lower_bound = 2.5
    scaling_adjustment          = 2
  }
}

resource "aws_autoscaling_policy" "predefined" {
  autoscaling_group_name = aws_autoscaling_group.mixed_by_name.name
  name                   = "predefined"
  policy_type            = "TargetTrackingScaling"

  target_tracking_configuration {
    disable_scale_in = local.first
    target_value     = local.first ? 40.5 : 60
    predefined_metric_specification {
      predefined_metric_type = "ALBRequestCountPerTarget"
      resource_label         = "app/web/1/targetgroup/blue/2"
    }
  }
}

resource "aws_autoscaling_policy" "customized" {
  autoscaling_group_name = aws_autoscaling_group.mixed_by_name.name
  name                   = "customized"
  policy_type            = "TargetTrackingScaling"

  target_tracking_configuration {
    target_value = 10
    customized_metric_specification {
      metric_name = "Backlog"
      namespace   = "Shop"
      period      = local.first ? 30 : 60
      statistic   = "Average"
      unit        = local.first ? "Count" : null
      metric_dimension {
        name  = "Queue"
        value = "orders"
      }
    }
  }
}

resource "aws_autoscaling_policy" "computed" {
  autoscaling_group_name = aws_autoscaling_group.mixed_by_name.name
  name                   = "computed"
  policy_type            = "TargetTrackingScaling"

  target_tracking_configuration {
    target_value = 10
    customized_metric_specification {
      metrics {
        id          = "raw"
        label       = "Raw"
        return_data = false
        metric_stat {
          stat   = "Sum"
          unit   = "Count"
          period = 10
          metric {
            metric_name = "Requests"
            namespace   = "Shop"
            dimensions {
              name  = "Queue"
              value = "orders"
            }
          }
        }
      }
      metrics {
        id         = "scaled"
        expression = local.first ? "raw * 2" : "raw * 3"
      }
    }
  }
}

resource "aws_autoscaling_policy" "forecast" {
  autoscaling_group_name = aws_autoscaling_group.mixed_by_name.name
  name                   = "forecast"
  policy_type            = "PredictiveScaling"

  predictive_scaling_configuration {
    max_capacity_breach_behavior = local.first ? "IncreaseMaxCapacity" : null
    max_capacity_buffer          = local.first ? 10 : null
    mode                         = local.first ? "ForecastAndScale" : null
    scheduling_buffer_time       = local.first ? 300 : 0
    metric_specification {
      target_value = 32
      customized_capacity_metric_specification {
        metric_data_queries {
          id          = "raw"
          label       = "Raw"
          return_data = false
          metric_stat {
            stat = "Sum"
            unit = "Count"

            metric {
              metric_name = "Requests"
              namespace   = "Shop"
              dimensions {
                name  = "Queue"
                value = "orders"
              }
            }
          }
        }
        metric_data_queries {
          id         = "capacity"
          expression = "raw * 2"
        }
      }
      customized_load_metric_specification {
        metric_data_queries {
          id          = "raw"
          label       = "Raw"
          return_data = false
          metric_stat {
            stat = "Sum"
            unit = "Count"

            metric {
              metric_name = "Requests"
              namespace   = "Shop"
              dimensions {
                name  = "Queue"
                value = "orders"
              }
            }
          }
        }
        metric_data_queries {
          id         = "load"
          expression = "raw * 2"
        }
      }
      customized_scaling_metric_specification {
        metric_data_queries {
          id          = "raw"
          label       = "Raw"
          return_data = false
          metric_stat {
            stat = "Sum"
            unit = "Count"

            metric {
              metric_name = "Requests"
              namespace   = "Shop"
              dimensions {
                name  = "Queue"
                value = "orders"
              }
            }
          }
        }
        metric_data_queries {
          id         = "scaling"
          expression = "raw * 2"
        }
      }
    }
  }
}

resource "aws_autoscaling_policy" "forecast_predefined" {
  autoscaling_group_name = aws_autoscaling_group.mixed_by_name.name
  name                   = "forecast-predefined"
  policy_type            = "PredictiveScaling"

  predictive_scaling_configuration {
    metric_specification {
      target_value = 32
      predefined_load_metric_specification {
        predefined_metric_type = "ALBTargetGroupRequestCount"
        resource_label         = "app/web/1/targetgroup/blue/2"
      }
      predefined_scaling_metric_specification {
        predefined_metric_type = "ALBRequestCountPerTarget"
        resource_label         = "app/web/1/targetgroup/blue/2"
      }
    }
  }
}

resource "aws_autoscaling_policy" "forecast_pair" {
  autoscaling_group_name = aws_autoscaling_group.mixed_by_name.name
  name                   = "forecast-pair"
  policy_type            = "PredictiveScaling"

  predictive_scaling_configuration {
    metric_specification {
      target_value = 32
      predefined_metric_pair_specification {
        predefined_metric_type = "ALBRequestCount"
        resource_label         = "app/web/1/targetgroup/blue/2"
      }
    }
  }
}
