//! The data source `aws_availability_zones`.

use engine::{Context, Definition, JsonExt, call};
use serde_json::Value as Json;
use tfplugin::Value;

pub fn define() -> Definition {
    Definition::new(super::service())
        .search(call("DescribeAvailabilityZones").filter("state", "state"))
        .local(&["exclude_names", "exclude_zone_ids"])
        .derive("id", |cx| Value::from(&*cx.region))
        .derive("names", |cx| of_each_zone(cx, "ZoneName"))
        .derive("zone_ids", |cx| of_each_zone(cx, "ZoneId"))
        .derive("group_names", |cx| of_each_zone(cx, "GroupName"))
}

/// In the order of the zones' names, so that the lists line up.
fn of_each_zone(cx: &Context, member: &str) -> Value {
    let is_in = |attribute, value: &Json| cx.get(attribute).items().contains(&value.into());
    let mut zones = cx.found.all("AvailabilityZones");
    zones.retain(|zone| {
        !is_in("exclude_names", &zone["ZoneName"]) && !is_in("exclude_zone_ids", &zone["ZoneId"])
    });
    zones.sort_by_key(|zone| zone.text("ZoneName"));
    zones.into_iter().map(|zone| zone.text(member)).collect()
}
