//! The data sources of Outposts.

use engine::{Context, Definition, Entry, Service, call, data};
use serde_json::Value as Json;

pub static TYPES: [Entry; 2] = [data(&["aws_outposts_outpost"], one), data(&["aws_outposts_outposts"], all)];

/// Each argument that narrows the listing, and its member.
const ARGUMENTS: &[(&str, &str)] = &[
    ("arn", "OutpostArn"),
    ("availability_zone", "AvailabilityZone"),
    ("availability_zone_id", "AvailabilityZoneId"),
    ("id", "OutpostId"),
    ("name", "Name"),
    ("owner_id", "OwnerId"),
    ("site_id", "SiteId"),
];

fn one() -> Definition {
    definition()
        .search(list(&["arn", "name", "owner_id"]))
        .members(&[("arn", "OutpostArn"), ("id", "OutpostId")])
}

fn all() -> Definition {
    const NARROWED_BY: &[&str] = &["availability_zone", "availability_zone_id", "owner_id", "site_id"];
    definition()
        .search_all(list(NARROWED_BY))
        .unreadable(NARROWED_BY)
        .collects("arns", "OutpostArn")
        .collects("ids", "OutpostId")
}

fn definition() -> Definition {
    Definition::new(Service { name: "outposts", ..Service::default() })
}

fn list(arguments: &'static [&'static str]) -> engine::Call {
    call("ListOutposts").at("Outposts").keeping(matches).implies(arguments)
}

fn matches(cx: &Context, outpost: &Json) -> bool {
    ARGUMENTS
        .iter()
        .all(|(argument, member)| !cx.get(argument).is_set() || outpost[member] == cx.text(argument))
}
