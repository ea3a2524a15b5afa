//! `aws_placement_group`.

use engine::{Bulk, Definition, Status, Unique, call, minutes};
use planner::checks::invalid;
use planner::{Draft, Rules};
use serde_json::json;
use tfplugin::Diagnostic;

pub fn define() -> Definition {
    let describe = || call("DescribePlacementGroups").at("PlacementGroups");
    let service =
        super::service_tagging(|cx, input| input["Resources"] = json!([cx.text("placement_group_id")]));
    Definition::new(service)
        .planned_by(Rules::default().rule(check_strategy))
        .named_by("name", "GroupName")
        .located_by("arn")
        .tagged_as("placement-group")
        .unique(Unique::refused(&["name"], "InvalidPlacementGroup.Duplicate", describe().sends(&["name"])))
        .holds_no_data()
        .gone_on(&["InvalidPlacementGroup.Unknown"])
        .status(Status { at: "State", ready: &["available"], gone: &["deleted"], ..Status::default() })
        .create(call("CreatePlacementGroup"))
        .read(describe())
        .in_bulk(
            Bulk::by_ids("DescribePlacementGroups", "PlacementGroups.GroupName").through_filter("group-name"),
        )
        // An instance holds on to its group for a moment after it has ended.
        .delete(call("DeletePlacementGroup").retry_on("InvalidPlacementGroup.InUse", minutes(2)).then_wait())
        .member("placement_group_id", "GroupId")
        .derive("arn", |cx| super::own_arn(cx, "placement-group", cx.id()))
}

fn check_strategy(draft: &mut Draft) -> Result<(), Diagnostic> {
    for (name, strategy) in [("partition_count", "partition"), ("spread_level", "spread")] {
        if draft.is_create() && draft.get(name).is_set() && draft.get("strategy").text() != strategy {
            return Err(invalid(name, format!("{name} can be set only with the strategy {strategy:?}.")));
        }
    }
    Ok(())
}
