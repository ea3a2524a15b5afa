//! `aws_mq_broker`, and its data source.

mod plan;
mod users;

use engine::{Context, Definition, JsonExt, Result, Status, Unique, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::version::compare;

const LDAP: &str = "ldap_server_metadata";
/// A broker that needs attention takes the changes that cure it.
const STATUS: Status = Status {
    at: "BrokerState",
    ready: &["RUNNING", "CRITICAL_ACTION_REQUIRED", "REPLICA"],
    failed: &["CREATION_FAILED"],
    gone: &[],
    reason_at: "ActionsRequired.ActionRequiredInfo",
};
/// In one call, since a version may need automatic upgrades, and a configuration that suits it.
const SETTINGS: &[&str] = &[
    "authentication_strategy",
    "auto_minor_version_upgrade",
    "configuration",
    "data_replication_mode",
    "engine_version",
    "host_instance_type",
    LDAP,
    "logs",
    "maintenance_window_start_time",
    "security_groups",
];
const AT_ONCE: [&str; 3] = ["auto_minor_version_upgrade", "maintenance_window_start_time", "security_groups"];

pub fn define() -> Definition {
    let create = call("CreateBroker").adjust(&["user"], users::add).adjust(&[], drop_audit);
    let update =
        call("UpdateBroker").sends_changed(SETTINGS).adjust(&[], drop_audit).blocked_by("ConflictException");
    Definition::new(super::service())
        .planned_by(plan::rules())
        .identified_by("BrokerId")
        .located_by("arn")
        .unique(Unique::ByToken)
        .holds_data()
        .gone_on(&["NotFoundException"])
        .status(STATUS)
        .create(create)
        .read(call("DescribeBroker"))
        .side_read_with(&["user"], users::read)
        .update(update)
        .update_with(&["user"], users::change)
        .update_when(needs_reboot, reboot)
        .delete(call("DeleteBroker").via(&[], delete))
        .local(&["apply_immediately"])
        .unreadable(&["data_replication_primary_broker_arn", "ldap_server_metadata.service_account_password"])
        .unchangeable(&["storage_type"])
        .with(members)
        .derive("engine_version", engine_version)
        .derive_several(&[], deferred)
        .derive_several(&[], super::as_spelled)
}

pub fn lookup() -> Definition {
    let search = call("DescribeBroker").via(&["broker_name"], describe_by_name);
    Definition::new(super::service())
        .search(search)
        .side_read_with(&["user"], users::read)
        .unreadable(&["ldap_server_metadata.service_account_password"])
        .member("id", "BrokerId")
        .with(members)
}

fn members(broker: Definition) -> Definition {
    broker
        .member("arn", "BrokerArn")
        .member("configuration", "Configurations.Current")
        .member("instances", "BrokerInstances")
}

async fn describe_by_name(cx: Context, mut input: Json) -> Result<Json> {
    if input["BrokerId"].is_null() {
        let listed = cx.call("ListBrokers", json!({})).await?;
        let mut brokers = listed.all("BrokerSummaries").into_iter();
        let Some(broker) = brokers.find(|it| it["BrokerName"] == cx.text("broker_name")) else {
            return Ok(Json::Null);
        };
        input["BrokerId"] = broker["BrokerId"].clone();
    }
    cx.call("DescribeBroker", input).await
}

fn is_rabbit(broker: &Value) -> bool {
    broker.get("engine_type").text().eq_ignore_ascii_case("RabbitMQ")
}

/// RabbitMQ has no audit log, and refuses even to be told that it is off.
fn drop_audit(cx: &Context, input: &mut Json) {
    let Some(logs) = input.get_mut("Logs").and_then(Json::as_object_mut) else { return };
    logs.entry("General").or_insert(false.into());
    if is_rabbit(&cx.object) {
        logs.remove("Audit");
    } else if logs.contains_key("Audit") {
        logs["Audit"] = (cx.text("logs.audit") == "true").into();
    }
}

fn needs_reboot(cx: &Context) -> bool {
    let mut waiting = SETTINGS.iter().chain(&["user"]).filter(|path| !AT_ONCE.contains(path));
    !cx.creating && cx.get("apply_immediately").is_true() && waiting.any(|path| cx.changed(path))
}

async fn reboot(mut cx: Context) -> Result<()> {
    cx.run(&call("RebootBroker")).await?;
    cx.wait_until_ready().await
}

/// AWS may answer for a broker that has just gone with a denial, which here follows a delete that it allowed.
async fn delete(cx: Context, input: Json) -> Result<Json> {
    cx.call("DeleteBroker", input.clone()).await?;
    let describe = call("DescribeBroker").tolerate("NotFoundException").tolerate("ForbiddenException");
    let mut patience = cx.patience("the broker to go");
    while !cx.send(&describe, input.clone()).await?.is_null() {
        patience.pause().await?;
    }
    Ok(Json::Null)
}

/// From ActiveMQ 5.18 and RabbitMQ 3.13 on, a version is written without its patch.
fn engine_version(cx: &Context) -> Value {
    let (stored, running) = (cx.prior.get("engine_version").text(), cx.found.text("EngineVersion"));
    let first_without_patch = if is_rabbit(&cx.object) { "3.13" } else { "5.18" };
    if super::is_version(stored, running) || super::is_version(stored, cx.found.text("PendingEngineVersion"))
    {
        stored.into()
    } else if compare(running, first_without_patch).is_ge() {
        running.split('.').take(2).collect::<Vec<_>>().join(".").into()
    } else {
        running.into()
    }
}

/// What waits for the next reboot counts as done, so that it is not planned again.
fn deferred(cx: &Context) -> Value {
    let mut kept = Value::Null;
    for (attribute, member) in [
        ("authentication_strategy", "PendingAuthenticationStrategy"),
        ("data_replication_mode", "PendingDataReplicationMode"),
        ("host_instance_type", "PendingHostInstanceType"),
    ] {
        let stored = cx.prior.get(attribute);
        if stored.is_set() && stored.text().eq_ignore_ascii_case(cx.found.text(member)) {
            kept.insert(attribute, stored);
        }
    }
    let (stored, pending) = (cx.prior.get("configuration"), cx.found.at("Configurations.Pending"));
    let is_revision = !stored.at("revision").is_set() || pending["Revision"] == stored.at("revision").int();
    if pending["Id"] == stored.at("id").text() && is_revision {
        kept.insert("configuration", json!([{"id": pending["Id"], "revision": pending["Revision"]}]));
    }
    if let Some(logs) = cx.found.at("Logs.Pending").as_object().filter(|_| cx.prior.get("arn").is_set()) {
        let audit = logs.get("Audit").map(Json::to_string);
        kept.insert("logs", json!([{"audit": audit, "general": logs.get("General")}]));
    }
    if !cx.found["PendingLdapServerMetadata"].is_null() && cx.prior.get(LDAP).is_set() {
        kept.insert(LDAP, cx.prior.get(LDAP));
    }
    kept
}
