//! `aws_s3_bucket_versioning`.

use engine::{Context, Definition, JsonExt, Result, call};
use planner::checks::invalid;
use planner::{Draft, is};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use super::setting;

const PUT: &str = "PutBucketVersioning";
const STATUS: &str = "versioning_configuration.status";
/// Stands for a bucket whose versioning has never been set. No call can set it.
const NEVER_SET: &str = "Disabled";

pub fn define() -> Definition {
    let suspend = call(PUT)
        .sends(&["mfa"])
        .with("VersioningConfiguration", json!({"Status": "Suspended"}))
        .tolerate("InvalidBucketState: Object Lock configuration is present");
    setting::of_owners_bucket(&[])
        .planned_by(setting::rules_for_late_owner().rule(refuse_return_to_never_set))
        .put(|| setting::write(PUT).via(&[], put))
        .read(call("GetBucketVersioning"))
        .with(setting::listed)
        .delete(suspend.when(is(STATUS, &[NEVER_SET]).not()))
        .unreadable(&["mfa"])
        .derive("versioning_configuration", configuration)
}

async fn put(cx: Context, input: Json) -> Result<Json> {
    if cx.text(STATUS) == NEVER_SET {
        return Ok(Json::Null);
    }
    cx.send(&setting::write(PUT), input).await
}

fn configuration(cx: &Context) -> Value {
    let status = cx.found["Status"].as_str().unwrap_or(NEVER_SET);
    // AWS says nothing of MFA until it has been set once, which is the same as its being off.
    let was_off = cx.prior.at("versioning_configuration.mfa_delete").text() == "Disabled";
    let mfa_delete = match cx.found.text("MFADelete") {
        "" if was_off => "Disabled",
        held => held,
    };
    json!([{"status": status, "mfa_delete": mfa_delete}]).into()
}

fn refuse_return_to_never_set(draft: &mut Draft) -> Result<(), Diagnostic> {
    let earlier = draft.prior.at(STATUS).text();
    if draft.get(STATUS).text() == NEVER_SET && ["Enabled", "Suspended"].contains(&earlier) {
        return Err(invalid(STATUS, "Versioning that has been set cannot be Disabled again. Use Suspended."));
    }
    Ok(())
}
