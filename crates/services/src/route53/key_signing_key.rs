//! `aws_route53_key_signing_key`.

use engine::{Call, Context, Definition, JsonExt, Result, Status, Unique, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};

use super::changes;

pub fn define() -> Definition {
    let describe = || call("GetDNSSEC").at("KeySigningKeys");
    let rules = Rules::default()
        .check("name", checks::matches("^[0-9A-Za-z_.-]", "start with a letter, a digit or one of _.-"))
        // No call changes it. The peer plans an update that does nothing.
        .replaced_by(&["key_management_service_arn"]);
    let create = changing("CreateKeySigningKey").with_token("CallerReference");
    Definition::new(super::service())
        .planned_by(rules)
        .joined_key(&["hosted_zone_id", "name"], ",")
        .unlocated()
        .unique(Unique::refused(&["name", "hosted_zone_id"], "KeySigningKeyAlreadyExists", describe()))
        .holds_data()
        .gone_on(&[super::NO_ZONE, "NoSuchKeySigningKey"])
        .one_at_a_time_per("hosted_zone_id")
        .status(Status {
            at: "Status",
            ready: &["ACTIVE", "INACTIVE"],
            failed: &["ACTION_NEEDED", "INTERNAL_FAILURE"],
            reason_at: "StatusMessage",
            ..Status::default()
        })
        .create(create)
        .after_create(&[], |cx: Context| async move { changes::wait_for(&cx, &cx.created).await })
        .read(describe())
        .picked_by(&["name"])
        .update_with(&["status"], |cx: Context| async move {
            let is_active = cx.text("status") == "ACTIVE";
            change(&cx, if is_active { "ActivateKeySigningKey" } else { "DeactivateKeySigningKey" }).await
        })
        .before_delete(deactivate)
        .delete(
            call("DeleteKeySigningKey").via(&[], |cx, _| async move {
                change(&cx, "DeleteKeySigningKey").await.map(|()| Json::Null)
            }),
        )
        .member("key_management_service_arn", "KmsArn")
}

fn changing(operation: &'static str) -> Call {
    call(operation).blocked_by("ConcurrentModification")
}

async fn change(cx: &Context, operation: &'static str) -> Result<()> {
    changes::wait_for(cx, &cx.run(&changing(operation)).await?).await
}

/// AWS deletes only a key that is inactive.
async fn deactivate(cx: Context) -> Result<()> {
    let signing = cx.call("GetDNSSEC", json!({"HostedZoneId": cx.text("hosted_zone_id")})).await?;
    let key = signing.all("KeySigningKeys").into_iter().find(|key| key["Name"] == cx.text("name"));
    match key.map(|key| key.text("Status")) {
        Some("ACTIVE" | "ACTION_NEEDED") => change(&cx, "DeactivateKeySigningKey").await,
        _ => Ok(()),
    }
}
