//! `aws_route53_zone_association`. The zone may be another account's, so it is found from the VPC's side.

use engine::{Call, Context, Definition, JsonExt, Result, Unique, call, ids};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::{changes, names};

const KEY: &[&str] = &["zone_id", "vpc_id"];
const WITH_REGION: &[&str] = &["zone_id", "vpc_id", "vpc_region"];

pub fn define() -> Definition {
    let list = || call("ListHostedZonesByVPC").at("HostedZoneSummaries").via(&["zone_id"], zones_of_vpc);
    let change = |operation| with_vpc(operation).with("Comment", "Managed by Terraform");
    Definition::new(super::service())
        .keyed_by(KEY, id, |id| ids::split(WITH_REGION, ":")(id).or_else(|_| ids::split(KEY, ":")(id)))
        .unlocated()
        .unique(Unique::Upsert(KEY))
        // The last is how Route 53 speaks of a VPC that has been deleted.
        .gone_on(&[super::NO_ZONE, "VPCAssociationNotFound", "AccessDenied: is not owned by you"])
        .create(change("AssociateVPCWithHostedZone").repeat_gives("ConflictingDomainExists"))
        .after_create(&[], |cx: Context| async move { wait_if_allowed(&cx, &cx.created).await })
        .read(list())
        .narrow(this_zone)
        .listed_by(call("ListHostedZonesByVPC").at("HostedZoneSummaries").via(&[], zones_of_vpc))
        .listed_as(listed)
        .delete(change("DisassociateVPCFromHostedZone").via(&[], |cx, input| async move {
            let reply = cx.call("DisassociateVPCFromHostedZone", input).await?;
            wait_if_allowed(&cx, &reply).await.map(|()| reply)
        }))
        .member("owning_account", "Owner.OwningAccount")
        .derive("vpc_region", |cx| super::vpc_region(cx).into())
        .derive("id", |cx| if cx.creating { id(&cx.object).into() } else { cx.id().into() })
}

/// A call that names a zone and a VPC.
pub fn with_vpc(operation: &'static str) -> Call {
    call(operation).member("zone_id", "HostedZoneId").adjust(&["vpc_id", "vpc_region"], |cx, input| {
        input["VPC"] = json!({"VPCId": cx.text("vpc_id"), "VPCRegion": super::vpc_region(cx)});
    })
}

fn id(association: &Value) -> String {
    ids::joined(WITH_REGION, ":")(association).trim_end_matches(':').to_owned()
}

fn this_zone(cx: &Context, mut zones: Vec<Json>) -> Result<Vec<Json>> {
    zones.retain(|zone| names::bare_id(zone.text("HostedZoneId")) == names::bare_id(cx.text("zone_id")));
    Ok(zones)
}

fn listed(cx: &Context, zone: &Json) -> Value {
    let zone = names::bare_id(zone.text("HostedZoneId"));
    json!({"zone_id": zone, "vpc_id": cx.text("vpc_id"), "vpc_region": super::vpc_region(cx)}).into()
}

/// The API model does not say how this listing is paged.
async fn zones_of_vpc(cx: Context, _: Json) -> Result<Json> {
    let mut input = json!({"VPCId": cx.text("vpc_id"), "VPCRegion": super::vpc_region(&cx)});
    let mut zones = Vec::new();
    loop {
        let page = cx.send(&call("ListHostedZonesByVPC").one_page(), input.clone()).await?;
        zones.extend(page.all("HostedZoneSummaries").into_iter().cloned());
        if page.text("NextToken").is_empty() || page["NextToken"] == input["NextToken"] {
            return Ok(json!({"HostedZoneSummaries": zones}));
        }
        input["NextToken"] = page["NextToken"].clone();
    }
}

/// Only the zone's owner may follow a change.
async fn wait_if_allowed(cx: &Context, reply: &Json) -> Result<()> {
    match changes::wait_for(cx, reply).await {
        Err(error) if error.is_denied() => Ok(()),
        waited => waited,
    }
}
