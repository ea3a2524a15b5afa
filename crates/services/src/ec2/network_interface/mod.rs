//! `aws_network_interface`, and its data sources.

mod addresses;
mod attachment;
mod plan;

use engine::{Call, Definition, Status, Unique, call};

use super::describe::{Described, shared};
use super::outcomes::cannot_change;

const INTERFACES: Described = Described {
    operation: "DescribeNetworkInterfaces",
    id: "NetworkInterfaces.NetworkInterfaceId",
    filter: "network-interface-id",
};

pub fn define() -> Definition {
    let create = call("CreateNetworkInterface").at("NetworkInterface").except(addresses::ATTRIBUTES);
    INTERFACES
        .resource()
        .planned_by(plan::rules())
        .with(shared("network-interface"))
        .unique(Unique::ByToken)
        .gone_on(&["InvalidNetworkInterfaceID.NotFound"])
        .status(Status { at: "Status", ready: &["available", "in-use", "associated"], ..Status::default() })
        .create(create.adjust(&["private_ip"], addresses::add_first))
        .local(&["ipv6_address_list_enabled", "private_ip_list_enabled"])
        .update_with(&["private_ip"], cannot_change("private_ip"))
        .update_with(addresses::ATTRIBUTES, addresses::change)
        .update(modify().sends_each(&[
            "description",
            "enable_primary_ipv6",
            "security_groups",
            "source_dest_check",
        ]))
        .update_with(&["attachment"], attachment::change)
        .update_with(&["ena_srd_specification"], attachment::set_express)
        .before_delete(attachment::detach)
        .delete(call("DeleteNetworkInterface").blocked_by("InvalidNetworkInterface.InUse"))
        .members(&[
            ("attachment.instance", "InstanceId"),
            ("ena_srd_specification", "Attachment.EnaSrdSpecification"),
            ("private_ip", "PrivateIpAddress"),
            ("security_groups", "Groups"),
            ("security_groups", "Groups.GroupId"),
        ])
        .derive_several(addresses::ATTRIBUTES, addresses::read)
        .derive("enable_primary_ipv6", addresses::has_primary_ipv6)
}

pub fn lookup() -> Definition {
    define().as_data_source().search(INTERFACES.search())
}

pub fn plural() -> Definition {
    INTERFACES.plural(&[])
}

fn modify() -> Call {
    call("ModifyNetworkInterfaceAttribute")
}
