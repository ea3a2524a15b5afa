//! `aws_route53_zone`.

use engine::{Bulk, Context, Definition, Error, JsonExt, Result, Unique, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::{REFERENCE, changes, names};

pub const RECOVERY: &str = "enable_accelerated_recovery";
const DELETIONS_PER_CALL: usize = 100;

pub fn define() -> Definition {
    let rules = Rules::default()
        .normalise("name", |name| names::escaped(name.text()).into())
        .check("vpc.vpc_id", checks::not_zero)
        .in_place(&["vpc.vpc_region"])
        .set_key("vpc", &["vpc_id"]);
    Definition::new(super::service())
        .planned_by(rules)
        .identified_by("Id")
        .located_by("arn")
        .unique(Unique::ByToken)
        .gone_on(&[super::NO_ZONE])
        .create(
            call("CreateHostedZone").at("HostedZone").with_token(REFERENCE).via(&[], create).except(&["vpc"]),
        )
        .after_create(&[], wait_for_creation)
        .read(call("GetHostedZone"))
        .listed_by(call("ListHostedZones").at("HostedZones"))
        .listed_if(&["private_zone"], is_as_private_as_asked)
        .in_bulk(Bulk::kept("GetHostedZone"))
        .update(call("UpdateHostedZoneComment").sends(&["comment"]))
        .update_with(&["vpc"], change_vpcs)
        .update_with(&[RECOVERY], |cx| async move { set_recovery(&cx, cx.get(RECOVERY).is_true()).await })
        .before_delete(clear_out)
        .delete(call("DeleteHostedZone").via(&[], |cx, input| async move {
            changes::make(&cx, "DeleteHostedZone", input).await.map(|()| Json::Null)
        }))
        .local(&["force_destroy"])
        .convert("id", Value::to_json, |id| names::bare_id(id.text("")).into())
        .member("comment", "HostedZoneConfig.Comment")
        .member("comment", "HostedZone.Config.Comment")
        .member("vpc", "VPCs")
        .derive_several(&["id", "zone_id"], |cx| json!({"zone_id": cx.id()}).into())
        .derive("arn", |cx| super::arn(cx, "hostedzone"))
        .derive("name", |cx| names::escaped(cx.found.text("HostedZone.Name")).into())
        .derive("delegation_set_id", |cx| names::bare_id(cx.found.text("DelegationSet.Id")).into())
        .derive(RECOVERY, has_recovery)
        .side_read_with(&["name_servers", "primary_name_server"], sorted_name_servers)
}

pub fn has_recovery(cx: &Context) -> Value {
    (cx.found.text("HostedZone.Features.AcceleratedRecoveryStatus") == "ENABLED").into()
}

fn is_as_private_as_asked(cx: &Context, zone: &Json) -> bool {
    !cx.get("private_zone").is_true() || zone["Config"]["PrivateZone"] == true
}

fn vpc(cx: &Context, block: &Value) -> Json {
    let region = Some(block.get("vpc_region").text()).filter(|region| !region.is_empty());
    json!({"VPCId": block.get("vpc_id").text(), "VPCRegion": region.unwrap_or(&cx.region)})
}

/// A repeat with the same reference is refused, so after a lost reply the zone is found by that reference.
async fn create(cx: Context, mut input: Json) -> Result<Json> {
    let reference = input[REFERENCE].clone();
    input["VPC"] = cx.get("vpc").items().first().map(|block| vpc(&cx, block)).into();
    input["HostedZoneConfig"]["PrivateZone"] = cx.get("vpc").is_set().then_some(true).into();
    let error = match cx.call("CreateHostedZone", input).await {
        Err(error) if error.follows_lost_reply() => error,
        result => return result,
    };
    let listed =
        cx.call("ListHostedZonesByName", json!({"DNSName": cx.text("name")})).await.unwrap_or_default();
    let ours = listed.all("HostedZones").into_iter().find(|zone| zone[REFERENCE] == reference);
    ours.map(|zone| json!({"HostedZone": zone})).ok_or(error)
}

async fn wait_for_creation(cx: Context) -> Result<()> {
    changes::wait_for(&cx, &cx.created).await
}

/// A private zone must keep one VPC at all times, so the new ones come first.
async fn change_vpcs(cx: Context) -> Result<()> {
    let (old, new) = (cx.prior.get("vpc").items(), cx.get("vpc").items());
    let steps = [("AssociateVPCWithHostedZone", new, old), ("DisassociateVPCFromHostedZone", old, new)];
    for (operation, these, those) in steps {
        for block in
            these.iter().filter(|this| those.iter().all(|that| that.get("vpc_id") != this.get("vpc_id")))
        {
            let input =
                json!({"HostedZoneId": cx.id(), "VPC": vpc(&cx, block), "Comment": "Managed by Terraform"});
            changes::make(&cx, operation, input).await?;
        }
    }
    Ok(())
}

async fn set_recovery(cx: &Context, enabled: bool) -> Result<()> {
    let input = json!({"HostedZoneId": cx.id(), "EnableAcceleratedRecovery": enabled});
    cx.call("UpdateHostedZoneFeatures", input).await?;
    let has_settled = |zone: &Json| match zone.text("HostedZone.Features.AcceleratedRecoveryStatus") {
        "ENABLE_FAILED" | "DISABLE_FAILED" => {
            let reason = zone.text("HostedZone.Features.FailureReasons.AcceleratedRecovery");
            Err(Error::Failed(format!("Accelerated recovery could not be changed: {reason}")))
        }
        status => Ok(status == if enabled { "ENABLED" } else { "DISABLED" }),
    };
    cx.clone().wait_until("accelerated recovery to change", has_settled).await
}

async fn sorted_name_servers(cx: Context) -> Result<Value> {
    let mut attributes = name_servers(cx).await?;
    let mut servers = attributes.get("name_servers").items().to_vec();
    servers.sort();
    attributes.insert("name_servers", Value::List(servers));
    Ok(attributes)
}

/// A private zone has no delegation set, only its own NS record.
pub async fn name_servers(cx: Context) -> Result<Value> {
    let mut servers: Vec<Value> =
        cx.found.all("DelegationSet.NameServers").into_iter().map(Value::from).collect();
    if cx.found.at("HostedZone.Config.PrivateZone") == true {
        let name = cx.found.text("HostedZone.Name");
        let input = json!({"HostedZoneId": cx.id(), "StartRecordName": name, "StartRecordType": "NS", "MaxItems": "1"});
        let reply = cx.send(&call("ListResourceRecordSets").one_page(), input).await?;
        servers = reply
            .at("ResourceRecordSets")
            .all("ResourceRecords.Value")
            .into_iter()
            .map(Value::from)
            .collect();
    }
    let primary = servers.first().cloned().unwrap_or_default();
    Ok(Value::object([("name_servers", Value::List(servers)), ("primary_name_server", primary)]))
}

async fn clear_out(cx: Context) -> Result<()> {
    if cx.get(RECOVERY).is_true() {
        set_recovery(&cx, false).await?;
    }
    if !cx.get("force_destroy").is_true() {
        return Ok(());
    }
    let zone = json!({"HostedZoneId": cx.id()});
    let signing = cx.send(&call("GetDNSSEC").tolerate("InvalidArgument"), zone.clone()).await?;
    if signing.text("Status.ServeSignature") == "SIGNING" {
        changes::make(&cx, "DisableHostedZoneDNSSEC", zone.clone()).await?;
    }
    let listed = cx.call("ListResourceRecordSets", zone).await?;
    let mut records = listed.all("ResourceRecordSets");
    records.retain(|record| !changes::is_zones_own(record, cx.text("name")));
    for some in records.chunks(DELETIONS_PER_CALL) {
        let batch = changes::batch(cx.id(), some.iter().copied().map(changes::deletion).collect());
        changes::make(&cx, "ChangeResourceRecordSets", batch).await?;
    }
    Ok(())
}
