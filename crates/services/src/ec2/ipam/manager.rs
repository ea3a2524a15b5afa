//! `aws_vpc_ipam`.

use std::time::Duration;

use engine::{Context, Definition, Unique, call, minutes};
use planner::{Draft, Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use crate::ec2::describe::Described;

pub const MANAGERS: Described = Described { operation: "DescribeIpams", id: "Ipams.IpamId", filter: "" };
const REGIONS: &str = "operating_regions";
const SETTINGS: &[&str] = &["description", "enable_private_gua", "metered_account", REGIONS, "tier"];
const TIMEOUTS: &[(&str, Duration)] =
    &[("create", minutes(3)), ("delete", minutes(3)), ("update", minutes(3))];

pub fn define() -> Definition {
    MANAGERS
        .resource()
        .planned_by(rules())
        .located_by("arn")
        .tagged_as("ipam")
        .unique(Unique::ByToken)
        .gone_on(&["InvalidIpamId.NotFound"])
        .status(super::STATUS)
        .create(call("CreateIpam").at("Ipam"))
        .update(call("ModifyIpam").sends_changed(SETTINGS).adjust(&[REGIONS], add_regions).then_wait())
        .delete(call("DeleteIpam").adjust(&[], super::add_cascade).then_wait())
        .local(&["cascade"])
}

fn add_regions(cx: &Context, input: &mut Json) {
    for (member, regions) in
        [("AddOperatingRegions", cx.added(REGIONS)), ("RemoveOperatingRegions", cx.removed(REGIONS))]
    {
        let named = |region: &Value| json!({"RegionName": region.get("region_name").text()});
        if !regions.is_empty() {
            input[member] = regions.into_iter().map(named).collect();
        }
    }
}

fn rules() -> Rules {
    Rules::default()
        .in_place(&["cascade", "tags", "operating_regions.region_name"])
        .in_place(SETTINGS)
        .times_out_after(TIMEOUTS)
        .defaults_to("enable_private_gua", false)
        .defaults_to("tier", "advanced")
        .check("operating_regions.region_name", checks::region)
        .rule(require_home_region)
}

fn require_home_region(draft: &mut Draft) -> Result<(), Diagnostic> {
    let (home, regions) = (draft.get("region"), draft.get(REGIONS));
    let is_known = home.is_wholly_known() && regions.is_wholly_known();
    if draft.is_create()
        && is_known
        && !regions.items().iter().any(|region| region.get("region_name") == home)
    {
        return Err(checks::invalid(
            REGIONS,
            format!("{REGIONS} must include the IPAM's own region, {}.", home.text()),
        ));
    }
    Ok(())
}
