//! `aws_cloudwatch_metric_alarm`.

use engine::{Context, Definition, call};
use planner::checks::{self, Outcome, invalid, matches, must};
use planner::{Draft, Rules};
use serde_json::Value as Json;
use tfplugin::{Diagnostic, Value};

const MISSING_DATA: &str = "treat_missing_data";
const ON_INSTANCE: &str = r"^arn:[\w-]+:automate:[\w-]+:ec2:(reboot|recover|stop|terminate)$";
const PERCENTILE: &str = concat!(
    r"^(p|(tm)|(wm)|(tc)|(ts))((\d{1,2}(\.\d{1,2})?)|(100))$|^IQM$|",
    r"^(TM|WM|PR|TC|TS)\(((\d+(\.\d+)?%?)?):((\d+(\.\d+)?%?)?)\)$"
);

pub fn define() -> Definition {
    super::alarm("MetricAlarm", "MetricAlarms.AlarmName")
        .planned_by(rules())
        .put(|| call("PutMetricAlarm").adjust(&[], suit_the_kind))
        .member("evaluate_low_sample_count_percentiles", "EvaluateLowSampleCountPercentile")
        .members(&[("metric_query", "Metrics"), ("metric_query.metric", "MetricStat")])
        .members_in(
            "metric_query.metric",
            &[
                ("dimensions", "Metric.Dimensions"),
                ("metric_name", "Metric.MetricName"),
                ("namespace", "Metric.Namespace"),
            ],
        )
        // AWS leaves the default out for an alarm that was made without it.
        .derive(MISSING_DATA, |cx| {
            Some(cx.text(MISSING_DATA)).filter(|it| !it.is_empty()).or(Some("missing")).into()
        })
        .upgrade(0, |state| state.insert(MISSING_DATA, "missing"))
}

/// A threshold of zero is a threshold. An alarm on a PromQL query takes none.
fn suit_the_kind(cx: &Context, input: &mut Json) {
    if cx.get("evaluation_criteria").is_set() {
        input["TreatMissingData"] = Json::Null;
    } else if !cx.get("threshold_metric_id").is_set() && input["Threshold"].is_null() {
        input["Threshold"] = 0.into();
    }
}

fn rules() -> Rules {
    let is_percentile = || matches(PERCENTILE, "be a percentile, such as p99, or another extended statistic");
    let is_namespace = || matches("[^:]", "hold more than colons");
    let statistics = checks::one_of(&["Average", "Maximum", "Minimum", "SampleCount", "Sum"]);
    let is_action =
        || checks::empty_or(checks::either(checks::arn, matches(ON_INSTANCE, "act on an instance")));
    ["alarm_actions", "insufficient_data_actions", "ok_actions"]
        .into_iter()
        .fold(Rules::default(), |rules, path| rules.check(path, is_action()))
        .check("evaluation_interval", is_period(&[10, 20, 30]))
        .check("extended_statistic", is_percentile())
        .check("namespace", is_namespace())
        .check("period", is_period(&[10, 20, 30]))
        .check("metric_query.period", is_period(&[1, 5, 10, 20, 30]))
        .check("metric_query.metric.namespace", is_namespace())
        .check("metric_query.metric.period", is_period(&[1, 5, 10, 20, 30]))
        .check("metric_query.metric.stat", checks::either(statistics, is_percentile()))
        .rule(check_what_is_measured)
}

fn is_period(short: &'static [i64]) -> impl Fn(&Value) -> Outcome {
    let requirement = format!("be a multiple of 60, or one of {short:?}");
    move |period| must(short.contains(&period.int()) || period.int() % 60 == 0, &requirement)
}

fn check_what_is_measured(draft: &mut Draft) -> Result<(), Diagnostic> {
    let is_given = |path: &str| !draft.get(path).is_zero();
    let is_of_one_metric = draft.get("metric_name").is_set() && !is_given("metric_query");
    if is_of_one_metric && !is_given("statistic") && !is_given("extended_statistic") {
        return Err(invalid("metric_name", "An alarm on one metric needs statistic or extended_statistic."));
    }
    let needed = ["comparison_operator", "evaluation_periods"].into_iter().find(|path| !is_given(path));
    if let Some(path) = needed.filter(|_| !is_given("evaluation_criteria")) {
        return Err(invalid(path, "Only an alarm with evaluation_criteria goes without it."));
    }
    let has_both = |query: &Value| query.get("expression").is_set() && query.get("metric").is_set();
    if draft.get("metric_query").items().iter().any(has_both) {
        return Err(invalid("metric_query", "A query takes an expression or a metric, and not both."));
    }
    Ok(())
}
