//! What the four resources for keys share.

use engine::{Call, Context, Definition, Error, JsonExt, Result, Status, call, minutes};
use planner::{Rules, is_set};
use serde_json::Value as Json;
use tfplugin::Value;

use crate::common::{json, policy};

pub const BYPASS: &str = "bypass_policy_lockout_safety_check";
const WINDOW: &str = "deletion_window_in_days";

pub const STATUS: Status = Status {
    at: "KeyState",
    ready: &["Enabled", "Disabled", "PendingImport", "Unavailable"],
    failed: &[],
    gone: &["PendingDeletion", "PendingReplicaDeletion"],
    reason_at: "",
};

/// `enabled` is the attribute that switches the key. `updates` are those that a disabled key would refuse.
pub fn define(enabled: &'static [&'static str], updates: fn(Definition) -> Definition) -> Definition {
    let switch = |operation| patient(operation).sends(enabled).implies(enabled);
    let delete = call("ScheduleKeyDeletion")
        .adjust(&[], |cx, input| input["PendingWindowInDays"] = nonzero(cx.get(WINDOW)))
        .tolerate("KMSInvalidStateException: is pending deletion")
        .tolerate("KMSInvalidStateException: is pending replica deletion");
    Definition::new(super::service())
        .identified_by("KeyId")
        .located_by("arn")
        .gone_on(&[super::NOT_FOUND])
        .status(STATUS)
        .read(describe())
        .side_read(read_policy())
        .update(switch("EnableKey").when(is_set(enabled[0])))
        .with(updates)
        .update(call("UpdateKeyDescription").sends(&["description"]))
        .update(put_policy())
        .update(switch("DisableKey").when(is_set(enabled[0]).not()))
        .delete(delete.then_wait())
        .local(&[BYPASS, WINDOW])
        .member(enabled[0], "Enabled")
        .with(|it| json::document(it, "policy"))
}

pub fn rules() -> Rules {
    policy::rules(Rules::default(), "policy")
}

pub fn describe() -> Call {
    call("DescribeKey").at("KeyMetadata")
}

pub fn read_policy() -> Call {
    call("GetKeyPolicy").with("PolicyName", "default").reads(&["policy"])
}

pub fn put_policy() -> Call {
    call("PutKeyPolicy").with("PolicyName", "default").sends(&["policy"]).adjust(&[], add_bypass)
}

pub fn add_bypass(cx: &Context, input: &mut Json) {
    input["BypassPolicyLockoutSafetyCheck"] = cx.get(BYPASS).is_true().into();
}

/// A call that may follow a change of the key's state before all of KMS has seen that.
pub fn patient(operation: &'static str) -> Call {
    call(operation).retry_on("DisabledException", minutes(2)).retry_on("KMSInvalidStateException", minutes(2))
}

/// Refuses a key of another kind, since managing it as this one would plan to replace it.
pub fn only_of_kind(keys: Vec<Json>, is_replica: bool, is_external: bool) -> Result<Vec<Json>> {
    let kind = |key: &Json| {
        (key.text("MultiRegionConfiguration.MultiRegionKeyType") == "REPLICA", key["Origin"] == "EXTERNAL")
    };
    let is_other =
        |key: &&Json| kind(key) != (is_replica, is_external) && !STATUS.gone.contains(&key.text("KeyState"));
    let fitting = match keys.iter().find(is_other).map(kind) {
        None => return Ok(keys),
        Some((false, false)) => "aws_kms_key",
        Some((false, true)) => "aws_kms_external_key",
        Some((true, false)) => "aws_kms_replica_key",
        Some((true, true)) => "aws_kms_replica_external_key",
    };
    Err(Error::Failed(format!("This key is of the kind that {fitting} manages.")))
}

fn nonzero(number: &Value) -> Json {
    if number.is_set() { number.to_json() } else { Json::Null }
}
