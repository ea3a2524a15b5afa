//! `aws_route53_hosted_zone_dnssec`.

use engine::{Context, Definition, Error, JsonExt, Result, Unique, call};
use serde_json::{Value as Json, json};

use super::changes;

pub fn define() -> Definition {
    let create = |cx: Context, _| async move { switch(&cx, is_wanted(&cx)).await };
    Definition::new(super::service())
        .named_by("hosted_zone_id", "HostedZoneId")
        .unlocated()
        .unique(Unique::Upsert(&["hosted_zone_id"]))
        .gone_on(&[super::NO_ZONE])
        .one_at_a_time_per("hosted_zone_id")
        .create(call("EnableHostedZoneDNSSEC").via(&["signing_status"], create))
        .after_create(&[], |cx: Context| async move { settle(cx.clone(), &cx.created).await })
        .read(call("GetDNSSEC"))
        .update_with(&["signing_status"], |cx: Context| async move {
            let reply = switch(&cx, is_wanted(&cx)).await?;
            settle(cx, &reply).await
        })
        .delete(call("DisableHostedZoneDNSSEC").via(&[], |cx, _| async move {
            changes::wait_for(&cx, &switch(&cx, false).await?).await.map(|()| Json::Null)
        }))
        .member("signing_status", "Status.ServeSignature")
}

fn is_wanted(cx: &Context) -> bool {
    cx.text("signing_status") == "SIGNING"
}

async fn switch(cx: &Context, on: bool) -> Result<Json> {
    let request = match on {
        true => call("EnableHostedZoneDNSSEC"),
        false => call("DisableHostedZoneDNSSEC").tolerate("DNSSECNotFound"),
    };
    cx.send(&request.blocked_by("ConcurrentModification"), json!({"HostedZoneId": cx.text("hosted_zone_id")}))
        .await
}

async fn settle(mut cx: Context, reply: &Json) -> Result<()> {
    changes::wait_for(&cx, reply).await?;
    let wanted = cx.text("signing_status").to_owned();
    let has_settled = |found: &Json| match found.text("Status.ServeSignature") {
        status @ ("ACTION_NEEDED" | "INTERNAL_FAILURE") => {
            Err(Error::Failed(format!("Its status became {status}: {}", found.text("Status.StatusMessage"))))
        }
        status => Ok(status == wanted),
    };
    cx.wait_until("the signing status to change", has_settled).await
}
