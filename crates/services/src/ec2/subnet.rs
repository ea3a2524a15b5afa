//! `aws_subnet`, and its data sources.

use engine::{Call, Context, Definition, JsonExt, Result, Status, Unique, call};
use planner::{Draft, Rules, When, checks, is_set};
use serde_json::{Value as Json, json};
use tfplugin::Diagnostic;

use super::describe::Described;
use super::{address_blocks, blockers, lambda_interfaces};

const SUBNETS: Described =
    Described { operation: "DescribeSubnets", id: "Subnets.SubnetId", filter: "subnet-id" };
/// These need an IPv6 block, so each is turned off before the block changes and on after it.
const NEED_IPV6: &[&str] =
    &["assign_ipv6_address_on_creation", "enable_dns64", "enable_resource_name_dns_aaaa_record_on_launch"];
const OTHERS: &[&str] = &[
    "enable_resource_name_dns_a_record_on_launch",
    "map_public_ip_on_launch",
    "private_dns_hostname_type_on_launch",
];
const LOCAL_INTERFACE: When = is_set("enable_lni_at_device_index");

pub fn define() -> Definition {
    let lookup = SUBNETS.call().filter("vpc-id", "vpc_id").filter("cidr-block", "cidr_block");
    SUBNETS
        .resource()
        .planned_by(rules())
        .located_by_shared("arn")
        .tagged_as("subnet")
        .unique(Unique::refused(
            &["cidr_block", "ipv6_cidr_block", "vpc_id"],
            "InvalidSubnet.Conflict",
            lookup,
        ))
        .holds_no_data()
        .gone_on(&["InvalidSubnetID.NotFound"])
        .status(Status {
            at: "State",
            ready: &["available"],
            failed: &["failed", "failed-insufficient-capacity"],
            ..Status::default()
        })
        .create(call("CreateSubnet").at("Subnet"))
        .after_create(&[], address_blocks::wait_for_first_associations)
        .listed_if(&[], |_, subnet| subnet["DefaultForAz"] != true)
        .upgrade(0, |state| state.insert("assign_ipv6_address_on_creation", false))
        .delete(lambda_interfaces::outlasting("DeleteSubnet", "subnet-id"))
        .blockers(blockers::of_subnet)
        .after_delete(address_blocks::wait_for_release)
        .member("private_dns_hostname_type_on_launch", "PrivateDnsNameOptionsOnLaunch.HostnameType")
        .member(OTHERS[0], "PrivateDnsNameOptionsOnLaunch.EnableResourceNameDnsARecord")
        .member(NEED_IPV6[2], "PrivateDnsNameOptionsOnLaunch.EnableResourceNameDnsAAAARecord")
        .unreadable(&["ipv4_ipam_pool_id", "ipv4_netmask_length", "ipv6_ipam_pool_id", "ipv6_netmask_length"])
        .with(|subnet| switch_ipv6_features(subnet, |feature| is_set(feature).not()))
        .update_with(&["ipv6_cidr_block"], swap_ipv6_block)
        .with(|subnet| switch_ipv6_features(subnet, is_set))
        .update(modify().sends_each(OTHERS))
        .update(modify().sends(&["map_customer_owned_ip_on_launch", "customer_owned_ipv4_pool"]))
        .update(modify().sends(&["enable_lni_at_device_index"]).when(LOCAL_INTERFACE))
        .update(
            modify()
                .sends(&["enable_lni_at_device_index"])
                .when(LOCAL_INTERFACE.not())
                .implies(&["enable_lni_at_device_index"])
                .with("DisableLniAtDeviceIndex", json!({"Value": true})),
        )
        .derive("ipv6_cidr_block", |cx| ipv6_block(cx).text("Ipv6CidrBlock").into())
        .derive("ipv6_cidr_block_association_id", |cx| ipv6_block(cx).text("AssociationId").into())
}

pub fn lookup() -> Definition {
    let filters = [
        ("availability-zone", "availability_zone"),
        ("availability-zone-id", "availability_zone_id"),
        ("cidr-block", "cidr_block"),
        ("default-for-az", "default_for_az"),
        ("ipv6-cidr-block-association.ipv6-cidr-block", "ipv6_cidr_block"),
        ("state", "state"),
        ("vpc-id", "vpc_id"),
    ];
    define().as_data_source().search(SUBNETS.search().filters(&filters))
}

pub fn plural() -> Definition {
    SUBNETS.plural(&[])
}

fn modify() -> Call {
    call("ModifySubnetAttribute")
}

fn switch_ipv6_features(subnet: Definition, when: fn(&'static str) -> When) -> Definition {
    NEED_IPV6
        .chunks(1)
        .fold(subnet, |subnet, feature| subnet.update(modify().sends(feature).when(when(feature[0]))))
}

fn ipv6_block(cx: &Context) -> &Json {
    address_blocks::ipv6_association(&cx.found, "").unwrap_or(&Json::Null)
}

/// A block cannot be changed, only removed and added.
async fn swap_ipv6_block(mut cx: Context) -> Result<()> {
    let old = cx.prior.get("ipv6_cidr_block_association_id").text().to_owned();
    address_blocks::disassociate(&mut cx, call("DisassociateSubnetCidrBlock"), &old).await?;
    if cx.get("ipv6_cidr_block").is_set() {
        let input = json!({"SubnetId": cx.id(), "Ipv6CidrBlock": cx.text("ipv6_cidr_block")});
        let reply = cx.call("AssociateSubnetCidrBlock", input).await?;
        address_blocks::wait_for_association(&mut cx, reply.text("Ipv6CidrBlockAssociation.AssociationId"))
            .await?;
    }
    Ok(())
}

fn rules() -> Rules {
    Rules::default()
        .check("cidr_block", checks::ipv4_cidr)
        .check("ipv6_cidr_block", checks::ipv6_cidr)
        .check("enable_lni_at_device_index", checks::not_zero)
        .replaces("ipv6_cidr_block", false)
        .rule(plan_ipv6_block)
}

/// AWS cannot take back a block from which it has assigned addresses.
fn plan_ipv6_block(draft: &mut Draft) -> Result<(), Diagnostic> {
    if draft.prior.get("assign_ipv6_address_on_creation").is_true() {
        draft.replace("ipv6_cidr_block");
    }
    Ok(())
}
