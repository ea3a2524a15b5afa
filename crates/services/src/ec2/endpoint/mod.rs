//! `aws_vpc_endpoint`, and its data source.

pub mod service;

use engine::{Context, Definition, Error, JsonExt, Result, Status, Unique, call};
use futures::future::try_join_all;
use planner::{Rules, is};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::describe::{Described, filtered, put_difference, shared};
use super::outcomes::for_many;
use crate::common::policy;

const ENDPOINTS: Described = Described {
    operation: "DescribeVpcEndpoints",
    id: "VpcEndpoints.VpcEndpointId",
    filter: "vpc-endpoint-id",
};
const PENDING: &str = "pendingAcceptance";
const SETTINGS: &[&str] =
    &["dns_options", "ip_address_type", "policy", "private_dns_enabled", "subnet_configuration"];
const SETS: [(&str, [&str; 2]); 3] = [
    ("route_table_ids", ["AddRouteTableIds", "RemoveRouteTableIds"]),
    ("security_group_ids", ["AddSecurityGroupIds", "RemoveSecurityGroupIds"]),
    ("subnet_ids", ["AddSubnetIds", "RemoveSubnetIds"]),
];
const SET_NAMES: &[&str] = &[SETS[0].0, SETS[1].0, SETS[2].0];
const ONLY_INBOUND: &str = "dns_options.private_dns_only_for_inbound_resolver_endpoint";

pub fn define() -> Definition {
    let modify = call("ModifyVpcEndpoint").sends_changed([SETTINGS, SET_NAMES].concat().leak());
    ENDPOINTS
        .resource()
        .planned_by(rules())
        .with(shared("vpc-endpoint"))
        .unique(Unique::ByToken)
        .gone_on(&["InvalidVpcEndpointId.NotFound", "InvalidVpcEndpoint.NotFound"])
        .status(Status {
            at: "State",
            // The model spells these with a capital, and AWS without.
            ready: &["available", PENDING, "partial"],
            failed: &["failed", "rejected", "expired"],
            gone: &["deleted"],
            reason_at: "LastError.Message",
        })
        .create(
            call("CreateVpcEndpoint")
                .at("VpcEndpoint")
                .with_token("ClientToken")
                .adjust(&[], fit_dns_options),
        )
        .local(&["auto_accept"])
        .update_when(|cx| cx.get("auto_accept").is_true() && cx.prior.get("state").text() == PENDING, accept)
        .update(modify.adjust(SET_NAMES, add_differences).adjust(&[], fit_dns_options).then_wait())
        .delete(for_many("DeleteVpcEndpoints", None).then_wait())
        .members(&[
            ("policy", "PolicyDocument"),
            ("security_group_ids", "Groups.GroupId"),
            ("dns_entry", "DnsEntries"),
        ])
        .side_read_with(&["cidr_blocks", "prefix_list_id"], read_prefix_list)
        .side_read_with(&["subnet_configuration"], read_addresses)
        .derive("policy", |cx| crate::common::json::normalise(cx.get("policy")))
}

pub fn lookup() -> Definition {
    let filters = [
        ("service-name", "service_name"),
        ("service-region", "service_region"),
        ("vpc-endpoint-state", "state"),
        ("vpc-endpoint-type", "vpc_endpoint_type"),
        ("vpc-id", "vpc_id"),
    ];
    define().as_data_source().search(ENDPOINTS.search().filters(&filters))
}

fn add_differences(cx: &Context, input: &mut Json) {
    for (attribute, members) in SETS {
        put_difference(cx, attribute, input, members);
    }
    if let Some(members) = input.get_mut("DnsOptions").and_then(Json::as_object_mut) {
        // Only a create takes these.
        members.retain(|name, _| {
            !["PrivateDnsPreference", "PrivateDnsSpecifiedDomains"].contains(&name.as_str())
        });
    }
}

/// AWS keeps S3's private names for inbound resolvers unless it is told otherwise. No other service takes a `false`.
fn fit_dns_options(cx: &Context, input: &mut Json) {
    let is_s3 =
        cx.text("service_name").starts_with("com.amazonaws.") && cx.text("service_name").ends_with(".s3");
    if is_s3 && cx.text("vpc_endpoint_type") == "Interface" && input.get("DnsOptions").is_some() {
        input["DnsOptions"]["PrivateDnsOnlyForInboundResolverEndpoint"] =
            cx.get(ONLY_INBOUND).is_true().into();
    }
}

/// The service must be the caller's own.
async fn accept(mut cx: Context) -> Result<()> {
    let name = cx.text("service_name");
    let own =
        cx.call("DescribeVpcEndpointServiceConfigurations", filtered(&[("service-name", name)])).await?;
    let service = own.at("ServiceConfigurations.ServiceId");
    if service.is_null() {
        return Err(Error::Failed(format!("auto_accept needs {name} to be a service of this account.")));
    }
    cx.call("AcceptVpcEndpointConnections", json!({"ServiceId": service, "VpcEndpointIds": [cx.id()]}))
        .await?;
    cx.wait_until("the endpoint to be accepted", |endpoint| Ok(endpoint["State"] != PENDING)).await?;
    cx.wait_until_ready().await
}

async fn read_prefix_list(cx: Context) -> Result<Value> {
    if !cx.get("service_name").is_set() {
        return Ok(Value::Null);
    }
    let reply =
        cx.call("DescribePrefixLists", filtered(&[("prefix-list-name", cx.text("service_name"))])).await?;
    let mut read = Value::from(json!({"cidr_blocks": reply.all("PrefixLists.Cidrs")}));
    if let Some(id) = reply.at("PrefixLists.PrefixListId").as_str() {
        read.insert("prefix_list_id", id);
    }
    Ok(read)
}

/// Only the endpoint's interfaces show its addresses.
async fn read_addresses(cx: Context) -> Result<Value> {
    let describe =
        |id: &Value| cx.call("DescribeNetworkInterfaces", json!({"NetworkInterfaceIds": [id.text()]}));
    let replies = try_join_all(cx.get("network_interface_ids").items().iter().map(describe)).await?;
    let block = |reply: &Json| {
        let interface = reply.at("NetworkInterfaces");
        let (ipv4, ipv6) = (interface.text("PrivateIpAddress"), interface.text("Ipv6Addresses.Ipv6Address"));
        json!({"subnet_id": interface["SubnetId"], "ipv4": ipv4, "ipv6": ipv6})
    };
    Ok(Value::object([("subnet_configuration", replies.iter().map(block).collect())]))
}

fn rules() -> Rules {
    policy::rules(Rules::default(), "policy")
        .optional_block("dns_options")
        .unknown_after("subnet_configuration", &["network_interface_ids"])
        .unknown_after("subnet_ids", &["network_interface_ids"])
        .replace_when(is("vpc_endpoint_type", &["Interface"]).not(), &["private_dns_enabled"])
}
