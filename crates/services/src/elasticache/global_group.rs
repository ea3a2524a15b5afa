//! `aws_elasticache_global_replication_group`.

use engine::{Call, Context, Definition, JsonExt, Result, Status, Unique, call};
use planner::checks::invalid;
use planner::{Change, Draft, Rules};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use super::{settings, version};
use crate::common::version::major;

const SUFFIX: &str = "global_replication_group_id_suffix";
const DESCRIPTION: &str = "global_replication_group_description";
const STATUS: Status = Status {
    at: "Status",
    ready: &["available", "primary-only"],
    failed: &[],
    gone: &["deleted"],
    reason_at: "",
};

pub fn define() -> Definition {
    let describe =
        || call("DescribeGlobalReplicationGroups").at("GlobalReplicationGroups").with("ShowMemberInfo", true);
    let namesakes = describe().keeping(|cx, group| suffix(group) == cx.text(SUFFIX));
    let create = patiently("CreateGlobalReplicationGroup").at("GlobalReplicationGroup");
    let modify = || patiently("ModifyGlobalReplicationGroup").with("ApplyImmediately", true).then_wait();
    let upgrade =
        modify().sends(&["engine", "engine_version"]).adjust(&["parameter_group_name"], add_parameters);
    let delete = patiently("DeleteGlobalReplicationGroup").with("RetainPrimaryReplicationGroup", true);
    Definition::new(super::service())
        .planned_by(rules())
        .identified_by("GlobalReplicationGroupId")
        .located_by("arn")
        .unique(Unique::refused(&[SUFFIX], "GlobalReplicationGroupAlreadyExistsFault", namesakes))
        .holds_data()
        .gone_on(&["GlobalReplicationGroupNotFoundFault"])
        .status(STATUS)
        .create(create)
        .read(describe())
        .update(modify().sends_each(&["cache_node_type", "automatic_failover_enabled", DESCRIPTION]))
        .update(upgrade)
        .update_with(&["num_node_groups"], reshard)
        .delete(delete.then_wait())
        // It is sent with a major upgrade, and means nothing without one.
        .local(&["parameter_group_name"])
        .convert(DESCRIPTION, blank_for_none, |held| held.text("").into())
        .derive(SUFFIX, |cx| suffix(&cx.found).into())
        .derive("automatic_failover_enabled", |cx| {
            cx.found.all("Members").iter().all(|member| member["AutomaticFailover"] == "enabled").into()
        })
        .derive("engine_version", |cx| version::of_cluster(cx, &cx.found))
        .derive("engine_version_actual", |cx| cx.found.text("EngineVersion").into())
        .derive("num_node_groups", |cx| json!(cx.found.all("GlobalNodeGroups").len()).into())
        .derive("primary_replication_group_id", primary)
}

fn rules() -> Rules {
    Rules::default()
        .check("engine_version", version::redis_or_valkey())
        .check("primary_replication_group_id", settings::group_id())
        .in_place(&["engine", "engine_version"])
        .ignore_if(DESCRIPTION, |change| {
            [change.old, change.new].iter().all(|it| !it.is_unknown() && it.text().trim().is_empty())
        })
        .ignore_if("engine_version", is_within_series)
        .ignore_case("engine")
        .normalise(DESCRIPTION, |description| (&blank_for_none(description)).into())
        .unknown_after("num_node_groups", &["global_node_groups"])
        .rule(check_upgrade)
}

fn is_within_series(change: &Change) -> bool {
    change.new.text() == "6.x" && major(change.old.text()) == 6
}

fn check_upgrade(draft: &mut Draft) -> Result<(), Diagnostic> {
    if version::is_downgrade(draft) {
        let cure = "AWS cannot downgrade a global group. Replace it and each of its members, with -replace.";
        return Err(invalid("engine_version", cure));
    }
    let (old, new) = (draft.prior.get("engine_version").text(), draft.get("engine_version").text());
    let is_major = major(new) > major(old) || draft.changed("engine");
    if draft.changed("parameter_group_name") && draft.get("parameter_group_name").is_set() && !is_major {
        return Err(invalid("parameter_group_name", "It can be changed only with a major engine_version."));
    }
    Ok(())
}

fn patiently(operation: &'static str) -> Call {
    settings::patiently(operation).blocked_by("InvalidGlobalReplicationGroupState")
}

/// AWS puts a prefix of its own for the region before it.
fn suffix(group: &Json) -> &str {
    group.text("GlobalReplicationGroupId").split_once('-').map_or("", |(_, suffix)| suffix)
}

/// AWS ignores an empty description.
fn blank_for_none(description: &Value) -> Json {
    if description.is_set() { description.text() } else { " " }.into()
}

fn primary(cx: &Context) -> Value {
    let primary = cx.found.all("Members").into_iter().find(|member| member["Role"] == "PRIMARY");
    primary.map_or_else(
        || cx.get("primary_replication_group_id").clone(),
        |it| it.text("ReplicationGroupId").into(),
    )
}

/// AWS takes a parameter group only with a new major version or engine.
fn add_parameters(cx: &Context, input: &mut Json) {
    let is_major = major(cx.text("engine_version")) > major(cx.prior.get("engine_version").text());
    if (is_major || cx.changed("engine")) && cx.get("parameter_group_name").is_set() {
        input["CacheParameterGroupName"] = cx.text("parameter_group_name").into();
    }
}

async fn reshard(mut cx: Context) -> Result<()> {
    cx.wait_until_ready().await?;
    let wanted = usize::try_from(cx.get("num_node_groups").int()).unwrap_or_default();
    let mut shards = cx.found.all("GlobalNodeGroups.GlobalNodeGroupId");
    shards.sort_by_key(|id| id.as_str());
    let mut input =
        json!({"GlobalReplicationGroupId": cx.id(), "NodeGroupCount": wanted, "ApplyImmediately": true});
    let operation = match shards.get(..wanted) {
        _ if shards.len() == wanted => return Ok(()),
        Some(kept) => {
            input["GlobalNodeGroupsToRetain"] = json!(kept);
            "DecreaseNodeGroupsInGlobalReplicationGroup"
        }
        None => "IncreaseNodeGroupsInGlobalReplicationGroup",
    };
    cx.send(&patiently(operation), input).await?;
    cx.wait_until("the resharding", |group| Ok(group.all("GlobalNodeGroups").len() == wanted)).await?;
    cx.wait_until_ready().await
}
