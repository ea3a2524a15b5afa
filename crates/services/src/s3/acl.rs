//! `aws_s3_bucket_acl`.

use engine::{Context, Definition, Result, call};
use planner::Draft;
use serde_json::Value as Json;
use tfplugin::{Diagnostic, Value};

use super::setting::{self, OWNER};

const POLICY: &str = "access_control_policy";

pub fn define() -> Definition {
    setting::of_bucket(&[])
        .planned_by(setting::rules_for_late_owner().rule(plan_grants))
        .keyed_by(&["bucket", OWNER, "acl"], id, parse_id)
        .put(|| setting::write("PutBucketAcl").adjust(&[], choose_form))
        .read(call("GetBucketAcl").inline(POLICY))
        .with(setting::listed)
        // A bucket cannot be without an ACL.
        .only_forgotten()
        .derive(OWNER, |cx| cx.text(OWNER).into())
        .derive("acl", |cx| cx.text("acl").into())
}

/// Beside a canned ACL, the state holds the grants that the earlier one gave.
fn choose_form(cx: &Context, input: &mut Json) {
    if cx.get("acl").is_set() {
        input["AccessControlPolicy"] = Json::Null;
    }
}

fn plan_grants(draft: &mut Draft) -> Result<(), Diagnostic> {
    if draft.changed("acl") && draft.config.get(POLICY).is_zero() {
        draft.set(POLICY, Value::Unknown);
    }
    Ok(())
}

fn id(acl: &Value) -> String {
    match acl.get("acl").text() {
        "" => setting::id(acl),
        canned => format!("{},{canned}", setting::id(acl)),
    }
}

/// A canned ACL's name follows the bucket and any owner, and unlike an owner is not a number.
fn parse_id(id: &str) -> Result<Value> {
    let canned =
        id.rsplit_once(',').filter(|(_, last)| last.contains(|letter: char| !letter.is_ascii_digit()));
    let mut key = setting::parse_id(canned.map_or(id, |(rest, _)| rest))?;
    key.insert("acl", canned.map(|(_, name)| name));
    Ok(key)
}
