//! `aws_vpc_ipam_pool`.

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::NO_POOL;
use crate::ec2::describe::{Described, filtered};

pub const POOLS: Described =
    Described { operation: "DescribeIpamPools", id: "IpamPools.IpamPoolId", filter: "" };
const LENGTHS: &[&str] =
    &["allocation_default_netmask_length", "allocation_max_netmask_length", "allocation_min_netmask_length"];
const REQUIRED_TAGS: &str = "allocation_resource_tags";
const SETTINGS: &[&str] = &[LENGTHS[0], LENGTHS[1], LENGTHS[2], REQUIRED_TAGS, "auto_import", "description"];

pub fn define() -> Definition {
    let modify = call("ModifyIpamPool").sends_changed(SETTINGS);
    POOLS
        .resource()
        .planned_by(rules())
        .located_by_shared("arn")
        .tagged_as("ipam-pool")
        .unique(Unique::ByToken)
        .gone_on(&[NO_POOL])
        .status(super::STATUS)
        .create(call("CreateIpamPool").at("IpamPool").via(&["publicly_advertisable"], create))
        .update(modify.adjust(&[REQUIRED_TAGS], add_required_tags).adjust(&[], clear_lengths).then_wait())
        .delete(call("DeleteIpamPool").adjust(&[], super::add_cascade).then_wait())
        .local(&["cascade"])
        .derive_several(LENGTHS, unset_lengths)
        .derive("ipam_scope_id", |cx| scope_id(&cx.found).into())
}

pub fn scope_id(pool: &Json) -> &str {
    pool.text("IpamScopeArn").rsplit('/').next().unwrap_or_default()
}

/// As with the peer, a length that was never set stays null.
fn unset_lengths(cx: &Context) -> Value {
    let is_unset = |name: &&&str| cx.get(name).is_zero() && cx.prior.get(name).is_null();
    Value::object(LENGTHS.iter().filter(is_unset).map(|name| (*name, Value::Null)))
}

/// Only a public pool of one's own IPv6 addresses can be told whether it is advertised.
async fn create(cx: Context, mut input: Json) -> Result<Json> {
    if input["Locale"] == "None" {
        input["Locale"] = Json::Null;
    }
    if cx.text("address_family") == "ipv6" && cx.text("public_ip_source") != "amazon" {
        let scope =
            cx.call("DescribeIpamScopes", json!({"IpamScopeIds": [cx.text("ipam_scope_id")]})).await?;
        if scope.text("IpamScopes.IpamScopeType") == "public" {
            input["PubliclyAdvertisable"] = cx.get("publicly_advertisable").is_true().into();
        }
    }
    if cx.get("source_resource").is_set() {
        wait_until_managed(&cx).await?;
    }
    cx.call("CreateIpamPool", input).await
}

/// IPAM takes some minutes to discover a new VPC, and refuses a pool of its addresses until then.
async fn wait_until_managed(cx: &Context) -> Result<()> {
    let vpc = cx.text("source_resource.resource_id");
    let mut input = filtered(&[("resource-id", vpc)]);
    input["IpamScopeId"] = cx.text("ipam_scope_id").into();
    let mut patience = cx.patience(format!("IPAM to manage {vpc}"));
    loop {
        let reply = cx.call("GetIpamResourceCidrs", input.clone()).await?;
        if reply.all("IpamResourceCidrs").iter().any(|block| block["ManagementState"] == "managed") {
            return Ok(());
        }
        patience.pause().await?;
    }
}

fn add_required_tags(cx: &Context, input: &mut Json) {
    let (old, new) = (cx.prior.get(REQUIRED_TAGS), cx.get(REQUIRED_TAGS));
    for (member, these, those) in
        [("AddAllocationResourceTags", new, old), ("RemoveAllocationResourceTags", old, new)]
    {
        let others = these.entries().iter().filter(|(key, value)| those.get(key) != *value);
        let tags: Vec<Json> = others.map(|(key, value)| json!({"Key": key, "Value": value.text()})).collect();
        if !tags.is_empty() {
            input[member] = tags.into();
        }
    }
}

/// A longest prefix of 0 would allow no allocation at all.
fn clear_lengths(cx: &Context, input: &mut Json) {
    if input["AllocationDefaultNetmaskLength"] == 0 {
        input["AllocationDefaultNetmaskLength"] = Json::Null;
        input["ClearAllocationDefaultNetmaskLength"] = true.into();
    }
    if input["AllocationMaxNetmaskLength"] == 0 {
        input["AllocationMaxNetmaskLength"] = longest_prefix(cx.get("address_family")).into();
    }
}

fn longest_prefix(family: &Value) -> i64 {
    if family.text() == "ipv4" { 32 } else { 128 }
}

fn rules() -> Rules {
    Rules::default()
        .check("locale", checks::either(checks::one_of(&["None"]), checks::region))
        .check("source_resource.resource_region", checks::region)
        .ignore_if("public_ip_source", |source| source.old.text() == "byoip" && source.new.is_zero())
        .ignore_if("allocation_max_netmask_length", |length| {
            length.new.is_zero() && length.old.int() == longest_prefix(&length.get("address_family"))
        })
}
