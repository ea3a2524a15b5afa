//! `aws_route53_health_check`.

use std::net::IpAddr;

use engine::{Context, Definition, Unique, call};
use planner::{Rules, When, checks, is};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const CONFIG: &str = "HealthCheckConfig";
const HAS_NO_ENDPOINT: When = is("type", &["CALCULATED", "CLOUDWATCH_METRIC", "RECOVERY_CONTROL"]);
const CHANGEABLE: &[&str] = &[
    "child_health_threshold",
    "child_healthchecks",
    "disabled",
    "enable_sni",
    "failure_threshold",
    "fqdn",
    "insufficient_data_health_status",
    "invert_healthcheck",
    "ip_address",
    "port",
    "regions",
    "resource_path",
    "search_string",
];
/// A change of `triggers` makes Route 53 read the alarm's settings again.
const ALARM: &[&str] = &["cloudwatch_alarm_name", "cloudwatch_alarm_region", "triggers"];
const CHECKED_FROM: &[&str] = &[
    "ap-northeast-1",
    "ap-southeast-1",
    "ap-southeast-2",
    "eu-west-1",
    "sa-east-1",
    "us-east-1",
    "us-west-1",
    "us-west-2",
];
/// These are cleared by naming them in `ResetElements`.
const RESETTABLE: [&str; 4] = ["ChildHealthChecks", "FullyQualifiedDomainName", "Regions", "ResourcePath"];

pub fn define() -> Definition {
    let create = super::with_named_reference("CreateHealthCheck")
        .at("HealthCheck")
        .under(CONFIG)
        .adjust(&[], keep_zero_threshold);
    Definition::new(super::service_tagging("healthcheck"))
        .planned_by(rules())
        .identified_by("Id")
        .located_by("arn")
        .unique(Unique::ByToken)
        .gone_on(&["NoSuchHealthCheck"])
        .create(create.implies(&["triggers"]))
        .read(call("GetHealthCheck").at("HealthCheck").under(CONFIG))
        .update(call("UpdateHealthCheck").sends_changed(CHANGEABLE).adjust(&[], reset_cleared))
        .update(
            call("UpdateHealthCheck")
                .sends(ALARM)
                .implies(&["triggers"])
                .when(is("type", &["CLOUDWATCH_METRIC"])),
        )
        .delete(call("DeleteHealthCheck"))
        .unreadable(&["reference_name", "triggers"])
        .only_when(HAS_NO_ENDPOINT.not(), &["measure_latency"])
        .member("id", "HealthCheckId")
        .member("child_health_threshold", "HealthThreshold")
        .member("cloudwatch_alarm_name", "AlarmIdentifier.Name")
        .member("cloudwatch_alarm_region", "AlarmIdentifier.Region")
        .member("fqdn", "FullyQualifiedDomainName")
        .member("invert_healthcheck", "Inverted")
        .derive("arn", |cx| super::arn(cx, "healthcheck"))
}

/// A threshold of 0 means always healthy.
fn keep_zero_threshold(cx: &Context, input: &mut Json) {
    if cx.text("type") == "CALCULATED" {
        input[CONFIG]["HealthThreshold"] = cx.config.get("child_health_threshold").to_json();
    }
}

fn reset_cleared(_: &Context, input: &mut Json) {
    let mut cleared = RESETTABLE.to_vec();
    cleared.retain(|member| input[member] == "" || input[member] == json!([]));
    for member in &cleared {
        input[member] = Json::Null;
    }
    input["ResetElements"] = (!cleared.is_empty()).then_some(cleared).into();
}

fn rules() -> Rules {
    let same_address = |old: &Value, new: &Value| {
        let address = |text: &Value| text.text().parse::<IpAddr>().ok();
        address(old).is_some() && address(old) == address(new)
    };
    Rules::default()
        .upper_case("type")
        .check("ip_address", checks::ip_address)
        .same_when("ip_address", same_address)
        .check("regions", checks::one_of(CHECKED_FROM))
        .ignore_if("triggers", |change| change.new.is_zero() && change.old.is_set())
        .check("port", checks::between(1..=65_535))
}
