//! `aws_cloudwatch_log_metric_filter`.

use engine::{Definition, call, ids};
use planner::Rules;
use planner::checks::{self, length, matches};

pub fn define() -> Definition {
    super::filter(("DescribeMetricFilters", "metricFilters"), ids::joined(&["name"], ""), ":")
        .planned_by(rules())
        .put(|| call("PutMetricFilter"))
        .delete(call("DeleteMetricFilter"))
        .member("pattern", "filterPattern")
        .members_in(
            "metric_transformation",
            &[("name", "metricName"), ("namespace", "metricNamespace"), ("value", "metricValue")],
        )
}

fn rules() -> Rules {
    let is_metric_name = || matches(r"^[^:*$]{0,255}$", "be up to 255 characters, with none of : * $");
    Rules::default()
        .check("log_group_name", super::is_group_name())
        .check("name", matches("^[^:*]{1,512}$", "be 1 to 512 characters, with no colon or asterisk"))
        .check("pattern", length(0..=1024))
        .normalise("pattern", |pattern| pattern.text().trim().into())
        .check("metric_transformation.name", is_metric_name())
        .check("metric_transformation.namespace", is_metric_name())
        .check("metric_transformation.default_value", checks::number)
}
