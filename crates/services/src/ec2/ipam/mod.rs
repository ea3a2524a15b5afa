//! IP Address Manager.

mod lookups;
mod manager;
mod pool;
mod pool_cidr;
mod preview;

use engine::{Context, Entry, Status, data, resource};
use serde_json::Value as Json;

pub static TYPES: [Entry; 10] = [
    resource(&["aws_vpc_ipam"], manager::define),
    resource(&["aws_vpc_ipam_pool"], pool::define),
    resource(&["aws_vpc_ipam_pool_cidr"], pool_cidr::define),
    resource(&["aws_vpc_ipam_preview_next_cidr"], preview::define),
    data(&["aws_vpc_ipam"], lookups::manager),
    data(&["aws_vpc_ipam_pool"], lookups::pool),
    data(&["aws_vpc_ipam_pool_cidrs"], lookups::pool_cidrs),
    data(&["aws_vpc_ipam_pools"], lookups::pools),
    data(&["aws_vpc_ipam_preview_next_cidr"], preview::lookup),
    data(&["aws_vpc_ipams"], lookups::managers),
];

const STATUS: Status = Status {
    at: "State",
    ready: &["create-complete", "modify-complete"],
    failed: &["create-failed", "modify-failed"],
    gone: &["delete-complete"],
    reason_at: "StateMessage",
};
const NO_POOL: &str = "InvalidIpamPoolId.NotFound";

fn add_cascade(cx: &Context, input: &mut Json) {
    if cx.get("cascade").is_true() {
        input["Cascade"] = true.into();
    }
}
