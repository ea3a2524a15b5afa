//! `aws_vpc_dhcp_options`, and its data source.

use engine::{Context, Definition, JsonExt, Result, Unique, call, minutes};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::ec2::describe::{Described, filtered, shared};

const SETS: Described = Described {
    operation: "DescribeDhcpOptions",
    id: "DhcpOptions.DhcpOptionsId",
    filter: "dhcp-options-id",
};
/// AWS spells each with hyphens. Those that end in `servers` are lists.
const OPTIONS: &[&str] = &[
    "domain_name",
    "domain_name_servers",
    "ipv6_address_preferred_lease_time",
    "netbios_name_servers",
    "netbios_node_type",
    "ntp_servers",
];

pub fn define() -> Definition {
    SETS.resource()
        .with(shared("dhcp-options"))
        .unique(Unique::Not)
        .gone_on(&["InvalidDhcpOptionID.NotFound", "InvalidDhcpOptionsID.NotFound"])
        .create(call("CreateDhcpOptions").at("DhcpOptions").adjust(OPTIONS, add_options))
        .before_delete(release_vpcs)
        .delete(call("DeleteDhcpOptions").retry_on("DependencyViolation", minutes(3)))
        .derive_several(OPTIONS, read_options)
}

pub fn lookup() -> Definition {
    define().as_data_source().search(SETS.call())
}

fn add_options(cx: &Context, input: &mut Json) {
    let option = |name: &&str| {
        let values = cx.get(name).to_json();
        json!({"Key": name.replace('_', "-"), "Values": values.all("")})
    };
    input["DhcpConfigurations"] = OPTIONS.iter().filter(|name| cx.get(name).is_set()).map(option).collect();
}

fn read_options(cx: &Context) -> Value {
    let held = cx.found.all("DhcpConfigurations");
    let value = |name: &str| match held.iter().find(|option| option["Key"] == name.replace('_', "-")) {
        Some(option) if name.ends_with("servers") => option.all("Values.Value").into_iter().collect(),
        Some(option) => option.text("Values.Value").into(),
        None => Value::Null,
    };
    Value::object(OPTIONS.iter().map(|name| (*name, value(name))))
}

/// AWS does not delete a set that a VPC uses.
async fn release_vpcs(cx: Context) -> Result<()> {
    let reply = cx.call("DescribeVpcs", filtered(&[("dhcp-options-id", cx.id())])).await?;
    let release = call("AssociateDhcpOptions").tolerate("InvalidVpcID.NotFound");
    for vpc in reply.all("Vpcs.VpcId") {
        cx.send(&release, json!({"VpcId": vpc, "DhcpOptionsId": "default"})).await?;
    }
    Ok(())
}
