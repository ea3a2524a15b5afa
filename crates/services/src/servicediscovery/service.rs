//! `aws_service_discovery_service`, its data source, and `aws_service_discovery_instance`.

use engine::{Context, Definition, JsonExt, Result, Unique, call, ids, minutes};
use planner::{Rules, checks};
use serde_json::json;
use tfplugin::Value;

use super::awaited;

const NO_SERVICE: &str = "ServiceNotFound";

pub fn define() -> Definition {
    // What an update leaves out is removed.
    let update = awaited("UpdateService")
        .sends_whole(&["description", "dns_config", "health_check_config"])
        .under("Service");
    super::definition()
        .planned_by(Rules::default().unset_means("health_check_custom_config.failure_threshold", 1))
        .identified_by("Id")
        .located_by_shared("arn")
        .unique(Unique::ByToken)
        .gone_on(&[NO_SERVICE])
        .create(call("CreateService").at("Service"))
        .read(call("GetService").at("Service"))
        .update(update)
        .before_delete(deregister_instances)
        .delete(call("DeleteService").retry_on("ResourceInUse", minutes(2)))
        .local(&["force_destroy"])
}

pub fn lookup() -> Definition {
    let search =
        call("ListServices").at("Services").implies(&["name"]).filter("NAMESPACE_ID", "namespace_id");
    define().as_data_source().search(search).picked_by(&["name"])
}

async fn deregister_instances(cx: Context) -> Result<()> {
    if !cx.get("force_destroy").is_true() {
        return Ok(());
    }
    let deregister = call("DeregisterInstance").tolerate("InstanceNotFound");
    let mut started = Vec::new();
    for instance in cx.call("ListInstances", json!({"ServiceId": cx.id()})).await?.all("Instances") {
        started
            .push(cx.send(&deregister, json!({"ServiceId": cx.id(), "InstanceId": instance["Id"]})).await?);
    }
    for operation in &started {
        super::outcome(&cx, operation).await?;
    }
    Ok(())
}

pub fn instance() -> Definition {
    const KEY: &[&str] = &["service_id", "instance_id"];
    let value =
        checks::matches(r"^([!-~]([ -~\t]{0,1022}[!-~])?)?$", "be printable, with no space at either end");
    let rules = Rules::default()
        .check("attributes", value)
        .check("instance_id", checks::matches(r"^[\w/:.@-]+$", "hold only letters, digits, and _ / : . @ -"));
    super::definition()
        .planned_by(rules)
        .keyed_by(KEY, ids::joined(&["instance_id"], ""), ids::split(KEY, "/"))
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .gone_on(&[NO_SERVICE, "InstanceNotFound"])
        .put(|| awaited("RegisterInstance"))
        .read(call("GetInstance").at("Instance"))
        .delete(awaited("DeregisterInstance"))
        .derive("attributes", without_implied_address)
}

/// AWS adds the address of an EC2 instance.
fn without_implied_address(cx: &Context) -> Value {
    let mut attributes = cx.get("attributes").entries().clone();
    if attributes.contains_key("AWS_EC2_INSTANCE_ID") {
        attributes.remove("AWS_INSTANCE_IPV4");
    }
    Value::Map(attributes)
}
