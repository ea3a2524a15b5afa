//! The data sources `aws_route53_zone` and `aws_route53_zones`.

use engine::{Context, Definition, JsonExt, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::{names, zone};

pub fn one() -> Definition {
    Definition::new(super::service())
        .identified_by("Id")
        .gone_on(&[super::NO_ZONE])
        .search(
            call("GetHostedZone")
                .under("HostedZone")
                .via(&["name", "private_zone", "vpc_id", "zone_id"], find),
        )
        .matching_tags()
        .read_only(&[zone::RECOVERY])
        .convert("id", Value::to_json, |id| names::bare_id(id.text("")).into())
        .member("comment", "Config.Comment")
        .member("linked_service_description", "LinkedService.Description")
        .member("linked_service_principal", "LinkedService.ServicePrincipal")
        .member("private_zone", "Config.PrivateZone")
        .derive("arn", |cx| super::arn(cx, "hostedzone"))
        .derive("name", |cx| names::escaped(cx.found.text("HostedZone.Name")).into())
        .derive("zone_id", |cx| cx.id().into())
        .derive(zone::RECOVERY, zone::has_recovery)
        .side_read_with(&["name_servers", "primary_name_server"], zone::name_servers)
}

pub fn all() -> Definition {
    Definition::new(super::service())
        .search_all(call("ListHostedZones").at("HostedZones"))
        .derive("ids", |cx| cx.found.all("Id").into_iter().map(|id| names::bare_id(id.text(""))).collect())
}

/// Describes each zone that the arguments allow. An id settles the matter.
async fn find(cx: Context, _: Json) -> Result<Json> {
    if cx.get("zone_id").is_set() {
        return cx.call("GetHostedZone", json!({"Id": cx.text("zone_id")})).await;
    }
    let (name, vpc) = (names::plain(cx.text("name")), cx.text("vpc_id"));
    let wants_private = cx.get("private_zone").is_true() || !vpc.is_empty();
    let mut zones = Vec::new();
    for listed in cx.call("ListHostedZones", json!({})).await?.all("HostedZones") {
        let has_name = name.is_empty() || names::plain(listed.text("Name")) == name;
        if has_name && (listed["Config"]["PrivateZone"] == true) == wants_private {
            let describe = call("GetHostedZone").tolerate(super::NO_ZONE);
            zones.push(cx.send(&describe, json!({"Id": listed["Id"]})).await?);
        }
    }
    zones.retain(|zone| {
        !zone.is_null() && (vpc.is_empty() || zone.all("VPCs.VPCId").iter().any(|id| *id == vpc))
    });
    Ok(zones.into())
}
