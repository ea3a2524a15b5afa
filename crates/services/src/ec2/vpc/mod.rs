//! `aws_vpc`, and its data sources.

pub mod block_public_access;
pub mod default;
pub mod dhcp_options;
pub mod dhcp_options_association;
pub mod ipv4_cidr_block_association;
pub mod peering;
pub mod peering_lookup;

use engine::{Call, Context, Definition, JsonExt, Result, Status, Unique, call, minutes};
use planner::{Draft, Rules, checks, is_set};
use serde_json::Value as Json;
use tfplugin::{Diagnostic, Value};

use super::describe::{Described, filtered, shared};
use super::{address_blocks, blockers};

const VPCS: Described = Described { operation: "DescribeVpcs", id: "Vpcs.VpcId", filter: "vpc-id" };
const LENGTH: &str = "ipv6_netmask_length";
const IPV6: &[&str] = &[
    "assign_generated_ipv6_cidr_block",
    "ipv6_cidr_block",
    "ipv6_cidr_block_network_border_group",
    "ipv6_ipam_pool_id",
    LENGTH,
];
const SWITCHES: &[&str] =
    &["enable_dns_support", "enable_dns_hostnames", "enable_network_address_usage_metrics"];
const DEFAULTS: &[&str] =
    &["default_network_acl_id", "default_route_table_id", "default_security_group_id", "main_route_table_id"];

pub fn define() -> Definition {
    common()
        .planned_by(rules())
        .unique(Unique::Not)
        .create(
            call("CreateVpc")
                .at("Vpc")
                .retry_on("UnsupportedOperation: is not monitored by IPAM", minutes(2)),
        )
        .listed_if(&[], |_, vpc| vpc["IsDefault"] != true)
        .update(call("ModifyVpcTenancy").sends(&["instance_tenancy"]))
        .delete(delete())
        .unreadable(&["ipv4_ipam_pool_id", "ipv4_netmask_length"])
}

pub fn lookup() -> Definition {
    let filters = [
        ("cidr", "cidr_block"),
        ("dhcp-options-id", "dhcp_options_id"),
        ("isDefault", "default"),
        ("state", "state"),
    ];
    define()
        .as_data_source()
        .search(VPCS.search().filters(&filters))
        .unreadable(&["state"])
        .member("default", "IsDefault")
        .member("cidr_block_associations", "CidrBlockAssociationSet")
        .member("cidr_block_associations.state", "CidrBlockState.State")
}

pub fn plural() -> Definition {
    VPCS.plural(&[])
}

/// What a default VPC has too.
fn common() -> Definition {
    VPCS.resource()
        .with(shared("vpc"))
        .gone_on(&["InvalidVpcID.NotFound"])
        .status(Status { at: "State", ready: &["available"], ..Status::default() })
        .after_create(&[], address_blocks::wait_for_first_associations)
        .upgrade(0, |state| state.insert("assign_generated_ipv6_cidr_block", false))
        .blockers(blockers::of_vpc)
        .after_delete(address_blocks::wait_for_release)
        .member("assign_generated_ipv6_cidr_block", "AmazonProvidedIpv6CidrBlock")
        .only_when(is_set("ipv6_ipam_pool_id"), &[LENGTH])
        .only_when(is_set("ipv6_ipam_pool_id").and(is_set(LENGTH).not()), &["ipv6_cidr_block"])
        .only_when(is_set("assign_generated_ipv6_cidr_block"), &["ipv6_cidr_block_network_border_group"])
        .update(call("ModifyVpcAttribute").sends_each(SWITCHES))
        .update(call("AssociateVpcCidrBlock").sends(IPV6).via(&[], swap_ipv6_block))
        .side_read(switch("enableDnsSupport").reads(&["enable_dns_support"]))
        .side_read(switch("enableDnsHostnames").reads(&["enable_dns_hostnames"]))
        .side_read(
            switch("enableNetworkAddressUsageMetrics").reads(&["enable_network_address_usage_metrics"]),
        )
        .side_read_with(DEFAULTS, read_defaults)
        .derive_several(IPV6, ipv6_attributes)
        .derive("ipv6_association_id", |cx| ipv6_block(cx).text("AssociationId").into())
}

fn delete() -> Call {
    call("DeleteVpc").retry_on("DependencyViolation", minutes(5)).then_wait()
}

fn switch(name: &'static str) -> Call {
    call("DescribeVpcAttribute").with("Attribute", name)
}

/// A VPC's IPv6 block cannot be changed, only removed and added.
async fn swap_ipv6_block(mut cx: Context, mut input: Json) -> Result<Json> {
    // An import records the length of a block that may have been asked for by its address.
    let changes =
        |attribute: &&str| cx.changed(attribute) && (*attribute != LENGTH || cx.get(LENGTH).is_set());
    if !IPV6.iter().any(changes) {
        return Ok(Json::Null);
    }
    let old = cx.prior.get("ipv6_association_id").text().to_owned();
    address_blocks::disassociate(&mut cx, call("DisassociateVpcCidrBlock"), &old).await?;
    if !cx.get("assign_generated_ipv6_cidr_block").is_set() && !cx.get("ipv6_ipam_pool_id").is_set() {
        return Ok(Json::Null);
    }
    // The call adds a new block, so there is nothing in it to clear.
    if let Some(members) = input.as_object_mut() {
        members.retain(|_, value| Value::from(&*value).is_set());
    }
    let reply = cx.call("AssociateVpcCidrBlock", input).await?;
    address_blocks::wait_for_association(&mut cx, reply.text("Ipv6CidrBlockAssociation.AssociationId"))
        .await?;
    Ok(reply)
}

fn ipv6_block(cx: &Context) -> &Json {
    address_blocks::ipv6_association(&cx.found, cx.prior.get("ipv6_association_id").text())
        .unwrap_or(&Json::Null)
}

fn ipv6_attributes(cx: &Context) -> Value {
    let block = ipv6_block(cx);
    let (cidr, pool) = (block.text("Ipv6CidrBlock"), block.text("Ipv6Pool"));
    let pool_id = match pool {
        "Amazon" => "",
        // AWS does not say which pool.
        "IPAM Managed" => cx.prior.get("ipv6_ipam_pool_id").text(),
        pool => pool,
    };
    // Beside a block that was asked for by its address, a length would show as a change in every plan.
    let is_by_address = cx.prior.get("ipv6_cidr_block").is_set() && !cx.prior.get(LENGTH).is_set();
    let is_from_pool = !["", "Amazon"].contains(&pool);
    let length = cidr.split_once('/').filter(|_| is_from_pool).and_then(|(_, bits)| bits.parse::<i64>().ok());
    Value::object([
        ("assign_generated_ipv6_cidr_block", (pool == "Amazon").into()),
        ("ipv6_cidr_block", cidr.into()),
        ("ipv6_cidr_block_network_border_group", block.text("NetworkBorderGroup").into()),
        ("ipv6_ipam_pool_id", pool_id.into()),
        (LENGTH, if is_by_address && is_from_pool { Value::Null } else { length.unwrap_or_default().into() }),
    ])
}

/// The objects that AWS makes with each VPC. As with the peer, a caller need not be allowed to see them.
async fn read_defaults(cx: Context) -> Result<Value> {
    let find = async |operation, filter, member| match cx
        .call(operation, filtered(&[("vpc-id", cx.id()), filter]))
        .await
    {
        Ok(reply) => Ok(Some(Value::from(reply.text(member)))),
        Err(error) if error.is_denied() => Ok(None),
        Err(error) => Err(error),
    };
    let (acl, table, group) = futures::future::try_join3(
        find("DescribeNetworkAcls", ("default", "true"), "NetworkAcls.NetworkAclId"),
        find("DescribeRouteTables", ("association.main", "true"), "RouteTables.RouteTableId"),
        find("DescribeSecurityGroups", ("group-name", "default"), "SecurityGroups.GroupId"),
    )
    .await?;
    let ids = DEFAULTS.iter().zip([acl, table.clone(), group, table]);
    Ok(Value::object(ids.filter_map(|(attribute, id)| Some((*attribute, id?)))))
}

fn rules() -> Rules {
    ipv6_rules()
        .check("cidr_block", checks::canonical_cidr)
        .check("cidr_block", checks::prefix_length(16..=28))
        // AWS can only relax the tenancy.
        .replace_if("instance_tenancy", |old, new| (old.text(), new.text()) != ("dedicated", "default"))
        .unknown_after("assign_generated_ipv6_cidr_block", &["ipv6_association_id", "ipv6_cidr_block"])
        .rule(keep_block_from_ipam)
}

fn ipv6_rules() -> Rules {
    Rules::default()
        .check("ipv6_cidr_block", checks::canonical_cidr)
        .check("ipv6_cidr_block", checks::prefix_length((44..=60).step_by(4)))
}

/// With a netmask length, IPAM chose the block.
fn keep_block_from_ipam(draft: &mut Draft) -> Result<(), Diagnostic> {
    if draft.prior.get("cidr_block").is_set() && draft.get("ipv4_netmask_length").is_set() {
        draft.keep("cidr_block");
    }
    Ok(())
}
