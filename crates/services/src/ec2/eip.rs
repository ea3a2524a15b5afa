//! `aws_eip`, and its data sources.

use engine::{Context, Definition, JsonExt, Result, Unique, call, minutes};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::address_blocks::wait_for_pool;
use super::describe::{Described, owned};
use super::outcomes::cannot_change;

const ADDRESSES: Described =
    Described { operation: "DescribeAddresses", id: "Addresses.AllocationId", filter: "" };
const ASSOCIATION: &[&str] = &["associate_with_private_ip", "instance", "network_interface"];

pub fn define() -> Definition {
    ADDRESSES
        .resource()
        .with(owned("elastic-ip"))
        .unique(Unique::Not)
        .gone_on(&["InvalidAllocationID.NotFound", "InvalidAddress.NotFound"])
        .create(call("AllocateAddress"))
        .after_create(ASSOCIATION, associate)
        .update_with(&["customer_owned_ipv4_pool"], cannot_change("customer_owned_ipv4_pool"))
        .update_with(ASSOCIATION, associate)
        .before_delete(disassociate)
        .delete(call("ReleaseAddress").adjust(&[], add_border_group).blocked_by("InvalidIPAddress.InUse"))
        .after_delete(async |cx: Context| wait_for_pool(&cx, cx.text("ipam_pool_id")).await)
        .member("instance", "InstanceId")
        .member("network_interface", "NetworkInterfaceId")
        .member("private_ip", "PrivateIpAddress")
        .unreadable(&["address", "associate_with_private_ip"])
        .side_read(
            call("DescribeAddressesAttribute")
                .with("Attribute", "domain-name")
                .at("Addresses")
                .reads(&["ptr_record"])
                .tolerate("UnsupportedOperation")
                .tolerate("InvalidAction"),
        )
        .derive("ipam_pool_id", ipam_pool)
        .derive_several(&["private_dns", "public_dns"], host_names)
}

pub fn lookup() -> Definition {
    define().as_data_source().search(ADDRESSES.search())
}

pub fn plural() -> Definition {
    Definition::new(super::service())
        .search_all(ADDRESSES.search())
        .collects("allocation_ids", "AllocationId")
        .collects("public_ips", "PublicIp")
}

/// Of the instance and the interface, the one that is not configured is only what AWS last reported.
async fn associate(cx: Context) -> Result<()> {
    let configured = |name| Some(cx.text(name)).filter(|id| !id.is_empty() && cx.is_configured(name));
    let (instance, interface) = match (configured("instance"), configured("network_interface")) {
        (None, None) if cx.get("network_interface").is_set() => (None, Some(cx.text("network_interface"))),
        (None, None) => return Ok(()),
        targets => targets,
    };
    disassociate(cx.clone()).await?;
    let input = json!({
        "AllocationId": cx.id(),
        "InstanceId": instance,
        "NetworkInterfaceId": interface,
        "PrivateIpAddress": cx.get("associate_with_private_ip").to_json(),
    });
    let associate = call("AssociateAddress")
        .retry_on("InvalidInstanceID: pending instance", minutes(2))
        .repeat_gives("Resource.AlreadyAssociated");
    cx.send(&associate, input).await.map(drop)
}

async fn disassociate(cx: Context) -> Result<()> {
    let association = cx.prior.get("association_id");
    if association.is_set() {
        let disassociate = call("DisassociateAddress").tolerate("InvalidAssociationID.NotFound");
        cx.send(&disassociate, json!({"AssociationId": association.text()})).await?;
    }
    Ok(())
}

fn add_border_group(cx: &Context, input: &mut Json) {
    if cx.get("network_border_group").is_set() {
        input["NetworkBorderGroup"] = cx.text("network_border_group").into();
    }
}

fn ipam_pool(cx: &Context) -> Value {
    match cx.found.text("PublicIpv4Pool") {
        pool if pool.starts_with("ipam-pool-") => pool.into(),
        _ => cx.prior.get("ipam_pool_id").clone(),
    }
}

fn host_names(cx: &Context) -> Value {
    let (private, public) = match &*cx.region {
        "us-east-1" => ("ec2".to_owned(), "compute-1".to_owned()),
        region => (format!("{region}.compute"), format!("{region}.compute")),
    };
    let name = |prefix: &str, attribute, domain: String| match cx.text(attribute) {
        "" => Value::Null,
        address => format!("{prefix}-{}.{domain}", address.replace('.', "-")).into(),
    };
    Value::object([
        ("private_dns", name("ip", "private_ip", format!("{private}.internal"))),
        ("public_dns", name("ec2", "public_ip", format!("{public}.{}", cx.partition().dns_suffix))),
    ])
}
