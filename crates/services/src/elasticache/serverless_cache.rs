//! `aws_elasticache_serverless_cache`, and its data source.

use engine::{Context, Definition, Status, Unique, call, minutes};
use planner::{Draft, Rules};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use crate::common::version::compare;

const LIMITS: &str = "cache_usage_limits";
const VERSION: &str = "major_engine_version";
const BUSY: &str = "InvalidServerlessCacheStateFault";
const STATUS: Status =
    Status { at: "Status", ready: &["available"], failed: &["create-failed"], gone: &[], reason_at: "" };
const SETTINGS: &[&str] = &[
    LIMITS,
    "daily_snapshot_time",
    "description",
    "security_group_ids",
    "snapshot_retention_limit",
    "user_group_id",
];

pub fn define() -> Definition {
    let rules = Rules::default()
        .times_out_after(
            &const { [("create", minutes(40)), ("update", minutes(80)), ("delete", minutes(40))] },
        )
        .in_place(&["cache_usage_limits.data_storage.unit", VERSION])
        .replace_if("engine", |old, new| {
            ![old, new].iter().all(|it| ["redis", "valkey"].contains(&it.text()))
        })
        .rule(replace_unless_upgraded);
    let describe = || call("DescribeServerlessCaches").at("ServerlessCaches");
    let modify = || call("ModifyServerlessCache").blocked_by(BUSY).then_wait();
    Definition::new(super::service())
        .planned_by(rules)
        .named_by("name", "ServerlessCacheName")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "ServerlessCacheAlreadyExistsFault", describe().sends(&["name"])))
        .holds_data()
        .gone_on(&["ServerlessCacheNotFoundFault"])
        .status(STATUS)
        .create(call("CreateServerlessCache"))
        .read(describe())
        .update(modify().sends(&["engine", "major_engine_version"]))
        .update(modify().sends_each(SETTINGS).adjust(&[], spell_out_removals))
        .delete(call("DeleteServerlessCache").retry_on(BUSY, minutes(10)).then_wait())
        .unreadable(&["snapshot_arns_to_restore"])
        .derive(LIMITS, limits)
}

pub fn lookup() -> Definition {
    let search = call("DescribeServerlessCaches").at("ServerlessCaches");
    Definition::new(super::service()).search(search).member("name", "ServerlessCacheName")
}

/// Only Valkey is upgraded in place.
fn replace_unless_upgraded(draft: &mut Draft) -> Result<(), Diagnostic> {
    let (old, new) = (draft.prior.get(VERSION), draft.get(VERSION));
    let is_upgrade = draft.get("engine").text() == "valkey" && compare(old.text(), new.text()).is_lt();
    if old.is_set() && new.is_set() && !is_upgrade {
        draft.replace(VERSION);
    }
    Ok(())
}

/// A limit is lifted by setting it to zero.
fn spell_out_removals(cx: &Context, input: &mut Json) {
    if input["UserGroupId"] == "" {
        input["UserGroupId"] = Json::Null;
        input["RemoveUserGroup"] = true.into();
    }
    if input["CacheUsageLimits"].is_null() {
        return;
    }
    for (block, member, none) in [
        ("data_storage", "DataStorage", json!({"Maximum": 0, "Minimum": 0, "Unit": "GB"})),
        ("ecpu_per_second", "ECPUPerSecond", json!({"Maximum": 0, "Minimum": 0})),
    ] {
        if !cx.get(LIMITS).at(block).is_set() && cx.prior.get(LIMITS).at(block).is_set() {
            input["CacheUsageLimits"][member] = none;
        }
    }
}

/// A lifted limit reads as zeros, and must not come back as a block.
fn limits(cx: &Context) -> Value {
    let mut held = cx.get(LIMITS).first().clone();
    let mut is_wanted = cx.prior.get(LIMITS).is_set();
    for block in ["data_storage", "ecpu_per_second"] {
        let binds = ["maximum", "minimum"].iter().any(|bound| held.get(block).at(bound).is_set());
        is_wanted |= binds;
        if !binds && !cx.prior.get(LIMITS).at(block).is_set() {
            held.insert(block, Value::List(Vec::new()));
        }
    }
    Value::List(if is_wanted { vec![held] } else { Vec::new() })
}
