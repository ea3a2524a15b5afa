//! `aws_lb`.

mod plan;

use engine::{Bag, Bulk, Call, Context, Definition, Error, JsonExt, Result, Status, Unique, call};
use planner::{When, is, is_set};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use plan::{APPLICATION, APPLICATION_ONLY, NETWORK, NETWORK_ONLY};

const GATEWAY: When = is("load_balancer_type", &["gateway"]);
const ENFORCE: &str = "enforce_security_group_inbound_rules_on_private_link_traffic";
const CAPACITY: &[&str] = &["minimum_load_balancer_capacity"];
const LOGS: &[&str] = &["access_logs", "connection_logs", "health_check_logs"];
const ACCESS_LOGS: [&str; 3] = ["access_logs.enabled", "access_logs.bucket", "access_logs.prefix"];
const CONNECTION_LOGS: [&str; 3] =
    ["connection_logs.enabled", "connection_logs.bucket", "connection_logs.prefix"];
const HEALTH_CHECK_LOGS: [&str; 3] =
    ["health_check_logs.enabled", "health_check_logs.bucket", "health_check_logs.prefix"];

pub fn define() -> Definition {
    super::identified_by("LoadBalancerArn")
        .planned_by(plan::rules())
        .generated_name("name", "tf-lb-")
        .unique(Unique::adopted(&["name"], "DuplicateLoadBalancerName", describe().sends(&["name"])))
        .holds_no_data()
        .gone_on(&["LoadBalancerNotFound"])
        .status(Status {
            at: "State.Code",
            ready: &["active", "active_impaired"],
            failed: &["failed"],
            reason_at: "State.Reason",
            ..Status::default()
        })
        .create(call("CreateLoadBalancer").at("LoadBalancers").refuses_tags_with(super::NO_TAGS_IN_CREATE))
        .read(describe())
        .in_bulk(
            Bulk::by_ids("DescribeLoadBalancers", "LoadBalancers.LoadBalancerArn").listed("PageSize", 100),
        )
        .delete(call("DeleteLoadBalancer"))
        .after_delete(|cx| super::wait_for_interfaces(cx, "arn_suffix"))
        .member("load_balancer_type", "Type")
        .member("zone_id", "CanonicalHostedZoneId")
        .member("internal", "Scheme")
        .convert("internal", super::scheme, |scheme| (scheme == "internal").into())
        .member("subnets", "AvailabilityZones.SubnetId")
        .member("subnet_mapping", "AvailabilityZones")
        .member("subnet_mapping.allocation_id", "LoadBalancerAddresses.AllocationId")
        .member("subnet_mapping.ipv6_address", "LoadBalancerAddresses.IPv6Address")
        .member("subnet_mapping.private_ipv4_address", "LoadBalancerAddresses.PrivateIPv4Address")
        .derive("arn_suffix", |cx| super::resource_in(cx.id()).trim_start_matches("loadbalancer/").into())
        .with(attributes)
        .update(call("SetSecurityGroups").sends(&["security_groups", ENFORCE]).then_wait())
        .update(
            call("SetSubnets")
                .sends_changed(&["subnets", "subnet_mapping"])
                .adjust(&[], one_form)
                .then_wait(),
        )
        .update(call("SetIpAddressType").sends(&["ip_address_type"]).then_wait())
        .update(call("ModifyIpPools").sends(&["ipam_pools"]).when(is_set("ipam_pools")).then_wait())
        .update(
            call("ModifyIpPools")
                .sends(&["ipam_pools"])
                .when(is_set("ipam_pools").not())
                .implies(&["ipam_pools"])
                .with("RemoveIpamPools", json!(["ipv4"])),
        )
        .update(call("ModifyCapacityReservation").sends(CAPACITY).via(&[], reserve_capacity))
        .side_read_with(CAPACITY, read_capacity)
}

pub fn lookup() -> Definition {
    define()
        .as_data_source()
        .search(describe().adjust(&[], super::prefer_arn))
        .matching_tags()
        .derive_several(LOGS, blank_logs)
}

/// Only to match the peer, whose data source has an empty block for logs that a load balancer cannot have.
fn blank_logs(cx: &Context) -> Value {
    let lacking = LOGS.iter().filter(|logs| cx.get(logs).is_zero());
    Value::object(lacking.map(|logs| (*logs, json!([{}]).into())))
}

pub fn plural() -> Definition {
    Definition::new(super::service())
        .identified_by("LoadBalancerArn")
        .gone_on(&["LoadBalancerNotFound"])
        .search_all(describe())
        .matching_tags()
        .collects("arns", "LoadBalancerArn")
}

fn describe() -> Call {
    call("DescribeLoadBalancers").at("LoadBalancers")
}

fn attributes(balancer: Definition) -> Definition {
    let bag = Bag::new(call("ModifyLoadBalancerAttributes"), call("DescribeLoadBalancerAttributes"))
        .skip_defaults_on("ValidationError: is not recognized")
        .key("client_keep_alive", "client_keep_alive.seconds")
        .key("desync_mitigation_mode", "routing.http.desync_mitigation_mode")
        .key("dns_record_client_routing_policy", "dns_record.client_routing_policy")
        .key("drop_invalid_header_fields", "routing.http.drop_invalid_header_fields.enabled")
        .key("enable_cross_zone_load_balancing", "load_balancing.cross_zone.enabled")
        .key("enable_deletion_protection", "deletion_protection.enabled")
        .key("enable_http2", "routing.http2.enabled")
        .key(
            "enable_tls_version_and_cipher_suite_headers",
            "routing.http.x_amzn_tls_version_and_cipher_suite.enabled",
        )
        .key("enable_waf_fail_open", "waf.fail_open.enabled")
        .key("enable_xff_client_port", "routing.http.xff_client_port.enabled")
        .key("enable_zonal_shift", "zonal_shift.config.enabled")
        .key("idle_timeout", "idle_timeout.timeout_seconds")
        .key("preserve_host_header", "routing.http.preserve_host_header.enabled")
        .key("secondary_ips_auto_assigned_per_subnet", "secondary_ips.auto_assigned.per_subnet")
        .key("xff_header_processing_mode", "routing.http.xff_header_processing.mode")
        .with_keys(&ACCESS_LOGS, log_key)
        .when(APPLICATION)
        .with_keys(&CONNECTION_LOGS, log_key)
        .with_keys(&HEALTH_CHECK_LOGS, log_key);
    // AWS checks that it can write to the bucket even while the logs are off.
    let only_when_on =
        |balancer: Definition, logs: &'static [&str; 3]| balancer.only_when(is_set(logs[0]), &logs[1..]);
    [&ACCESS_LOGS, &CONNECTION_LOGS, &HEALTH_CHECK_LOGS]
        .into_iter()
        .fold(balancer, only_when_on)
        .bag(bag)
        .derive_several(&["connection_logs", "health_check_logs"], logs_of_application_only)
        .only_when(APPLICATION, APPLICATION_ONLY)
        .only_when(NETWORK, NETWORK_ONLY)
        .only_when(APPLICATION.not(), &["enable_cross_zone_load_balancing"])
        .only_when(GATEWAY.not(), &["access_logs", "enable_zonal_shift", "minimum_load_balancer_capacity"])
}

fn logs_of_application_only(cx: &Context) -> Value {
    let absent = json!({"connection_logs": [], "health_check_logs": []});
    if APPLICATION.holds(&cx.object) { Value::Null } else { absent.into() }
}

fn log_key(path: &str) -> String {
    path.replace('.', ".s3.")
}

/// AWS takes subnets in one form or the other.
fn one_form(_: &Context, input: &mut Json) {
    if !input["SubnetMappings"].is_null() {
        input["Subnets"] = Json::Null;
    }
}

async fn reserve_capacity(cx: Context, mut input: Json) -> Result<Json> {
    let balancer = json!({"LoadBalancerArn": cx.id()});
    if cx.get(CAPACITY[0]).is_zero() {
        input = json!({"LoadBalancerArn": cx.id(), "ResetCapacityReservation": true});
    }
    let reply = cx.call("ModifyCapacityReservation", input).await?;
    let mut patience = cx.patience("the capacity to be reserved");
    loop {
        let reservation = cx.call("DescribeCapacityReservation", balancer.clone()).await?;
        let states = reservation.all("CapacityReservationState.State");
        if let Some(failed) = states.iter().find(|state| state["Code"] == "failed") {
            return Err(Error::Failed(format!(
                "The capacity could not be reserved: {}",
                failed.text("Reason")
            )));
        }
        if states.iter().all(|state| state["Code"] == "provisioned") {
            return Ok(reply);
        }
        patience.pause().await?;
    }
}

/// As with the peer, the caller need not be allowed this call, nor the region have it.
async fn read_capacity(cx: Context) -> Result<Value> {
    if GATEWAY.holds(&cx.object) {
        return Ok(Value::Null);
    }
    match cx.call("DescribeCapacityReservation", json!({"LoadBalancerArn": cx.id()})).await {
        Ok(reply) => {
            let units = Some(Value::from(reply.at("MinimumLoadBalancerCapacity.CapacityUnits")))
                .filter(Value::is_set);
            let block = units.map(|units| Value::object([("capacity_units", units)]));
            Ok(Value::object([(CAPACITY[0], block.into_iter().collect())]))
        }
        Err(error) if error.is_denied() || error.has_code("InvalidAction") => Ok(Value::Null),
        Err(error) => Err(error),
    }
}
