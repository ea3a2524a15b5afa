//! `aws_vpc_ipam_preview_next_cidr`, as a resource and as a data source. Neither allocates anything.

use engine::{Call, Context, Definition, JsonExt, call, ids};
use planner::{Rules, checks};
use tfplugin::Value;

pub fn define() -> Definition {
    common().only_in_state().create(preview()).given_once(&["cidr"], block).derive("id", id).unreadable(&[
        "disallowed_cidrs",
        "ipam_pool_id",
        "netmask_length",
    ])
}

pub fn lookup() -> Definition {
    common().search(preview()).derive("id", id)
}

fn common() -> Definition {
    Definition::new(crate::ec2::service())
        .planned_by(Rules::default().check("disallowed_cidrs", checks::ipv4_cidr))
}

fn preview() -> Call {
    call("AllocateIpamPoolCidr").at("IpamPoolAllocation").with("PreviewNextCidr", true)
}

fn block(cx: &Context) -> Value {
    Value::object([("cidr", cx.created.text("IpamPoolAllocation.Cidr").into())])
}

fn id(cx: &Context) -> Value {
    ids::joined(&["cidr", "ipam_pool_id"], "_")(&cx.object).into()
}
