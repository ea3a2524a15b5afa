//! `aws_lb_target_group`.

mod plan;
mod users;

use engine::{Bag, Bulk, Call, Definition, Unique, call, minutes};
use planner::{When, is, is_set};
use tfplugin::Value;

use plan::{HTTP, LAMBDA, TCP_CHECK};

const SERVERS: When = is("target_type", &["instance", "ip"]);
const GENEVE: When = is("protocol", &["GENEVE"]);
const GRPC: When = is("protocol_version", &["GRPC"]);

pub fn define() -> Definition {
    super::identified_by("TargetGroupArn")
        .planned_by(plan::rules())
        .generated_name("name", "tf-")
        .unique(Unique::adopted(&["name"], "DuplicateTargetGroupName", describe().sends(&["name"])))
        .recreated_through_twin(users::exist, users::repoint)
        .blockers(users::names)
        .gone_on(&["TargetGroupNotFound"])
        .create(call("CreateTargetGroup").at("TargetGroups").refuses_tags_with(super::NO_TAGS_IN_CREATE))
        .read(describe())
        .in_bulk(Bulk::by_ids("DescribeTargetGroups", "TargetGroups.TargetGroupArn").listed("PageSize", 100))
        .delete(call("DeleteTargetGroup").retry_on("ResourceInUse", minutes(2)))
        .derive("arn_suffix", |cx| super::resource_in(cx.id()).into())
        .only_when(
            LAMBDA.not(),
            &["port", "protocol", "vpc_id", "health_check.port", "health_check.protocol"],
        )
        .only_when(LAMBDA.not().and(HTTP), &["protocol_version"])
        .only_when(SERVERS, &["ip_address_type", "stickiness", "target_group_health", "target_health_state"])
        .with(health_check)
        .bag(attributes())
        .only_when(
            is_set("target_health_state.enable_unhealthy_connection_termination").not(),
            &["target_health_state.unhealthy_draining_interval"],
        )
}

pub fn lookup() -> Definition {
    let search = describe().sends(&["arn", "name"]).adjust(&[], super::prefer_arn);
    define().as_data_source().search(search).matching_tags().read_only(&["load_balancing_anomaly_mitigation"])
}

fn describe() -> Call {
    call("DescribeTargetGroups").at("TargetGroups")
}

/// Travels in the create and read calls; only a change needs a call of its own.
fn health_check(group: Definition) -> Definition {
    group
        .inline("health_check", "HealthCheck")
        .member("health_check.interval", "HealthCheckIntervalSeconds")
        .member("health_check.timeout", "HealthCheckTimeoutSeconds")
        .member("health_check.healthy_threshold", "HealthyThresholdCount")
        .member("health_check.unhealthy_threshold", "UnhealthyThresholdCount")
        .member_when(GRPC.not(), "health_check.matcher", "Matcher.HttpCode")
        .member_when(GRPC, "health_check.matcher", "Matcher.GrpcCode")
        .only_when(TCP_CHECK.not(), &["health_check.matcher", "health_check.path"])
        .update(call("ModifyTargetGroup").sends(&["health_check"]))
}

/// AWS refuses a key that does not suit the target type or the protocol.
fn attributes() -> Bag {
    Bag::new(call("ModifyTargetGroupAttributes"), call("DescribeTargetGroupAttributes"))
        .same_keys(&["stickiness.enabled", "stickiness.type"])
        .when(LAMBDA)
        .key("lambda_multi_value_headers_enabled", "lambda.multi_value_headers.enabled")
        .when(SERVERS)
        .key("connection_termination", "deregistration_delay.connection_termination.enabled")
        .key("deregistration_delay", "deregistration_delay.timeout_seconds")
        .key("load_balancing_algorithm_type", "load_balancing.algorithm.type")
        .key("load_balancing_anomaly_mitigation", "load_balancing.algorithm.anomaly_mitigation")
        .key("load_balancing_cross_zone_enabled", "load_balancing.cross_zone.enabled")
        .key("preserve_client_ip", "preserve_client_ip.enabled")
        .key("proxy_protocol_v2", "proxy_protocol_v2.enabled")
        .key("slow_start", "slow_start.duration_seconds")
        .when(HTTP)
        .key_from("stickiness.cookie_duration", cookie_duration_key)
        .key_from("stickiness.cookie_name", cookie_name_key)
        .when(GENEVE)
        .same_keys(&["target_failover.on_deregistration", "target_failover.on_unhealthy"])
        .when(is("protocol", &["TCP", "TLS"]))
        .key(
            "target_health_state.enable_unhealthy_connection_termination",
            "target_health_state.unhealthy.connection_termination.enabled",
        )
        .key(
            "target_health_state.unhealthy_draining_interval",
            "target_health_state.unhealthy.draining_interval_seconds",
        )
        .when(GENEVE.not())
        .with_keys(
            &[
                "target_group_health.dns_failover.minimum_healthy_targets_count",
                "target_group_health.dns_failover.minimum_healthy_targets_percentage",
                "target_group_health.unhealthy_state_routing.minimum_healthy_targets_count",
                "target_group_health.unhealthy_state_routing.minimum_healthy_targets_percentage",
            ],
            |path| path.replace("targets_", "targets."),
        )
}

fn cookie_duration_key(group: &Value) -> &'static str {
    match group.at("stickiness.type").text() {
        "app_cookie" => "stickiness.app_cookie.duration_seconds",
        "lb_cookie" => "stickiness.lb_cookie.duration_seconds",
        _ => "",
    }
}

fn cookie_name_key(group: &Value) -> &'static str {
    if group.at("stickiness.type").text() == "app_cookie" { "stickiness.app_cookie.cookie_name" } else { "" }
}
