//! `aws_opensearchserverless_collection`, `aws_opensearchserverless_collection_group`, and their data sources.

use std::time::Duration;

use engine::{Bulk, Call, Definition, JsonExt, Unique, call, minutes};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const TIMEOUTS: &[(&str, Duration)] = &[("create", minutes(20)), ("delete", minutes(20))];

pub fn collection() -> Definition {
    let rules = named().times_out_after(TIMEOUTS).check("collection_group_name", name());
    super::definition()
        .planned_by(rules)
        .identified_by("id")
        .located_by("arn")
        .unique(Unique::refused(&["name"], super::EXISTS, get_collection().sends(&["name"])))
        .holds_data()
        .status(super::STATUS)
        .create(call("CreateCollection").at("createCollectionDetail"))
        .read(get_collection())
        .in_bulk(Bulk::by_ids("BatchGetCollection", "collectionDetails.id"))
        .listed_by(call("ListCollections").at("collectionSummaries"))
        .update(call("UpdateCollection").sends(&["description"]))
        .delete(call("DeleteCollection").then_wait())
        .unreadable(&["encryption_config"])
}

pub fn collection_lookup() -> Definition {
    collection().as_data_source().with(super::with_times)
}

pub fn group() -> Definition {
    super::definition()
        .planned_by(named())
        .identified_by("id")
        .located_by("arn")
        .unique(Unique::refused(&["name"], super::EXISTS, get_group().sends(&["name"])))
        .holds_no_data()
        .create(call("CreateCollectionGroup").at("createCollectionGroupDetail"))
        .read(get_group())
        .listed_by(call("ListCollectionGroups").at("collectionGroupSummaries"))
        .update(call("UpdateCollectionGroup").sends_changed(&["capacity_limits", "description"]))
        .delete(call("DeleteCollectionGroup").retry_on("ConflictException", minutes(2)))
        .convert("created_date", Value::to_json, super::time)
}

pub fn group_lookup() -> Definition {
    group().as_data_source()
}

pub fn groups() -> Definition {
    super::definition()
        .search_all(call("ListCollectionGroups").at("collectionGroupSummaries"))
        .derive("collection_group_summaries", |cx| cx.found.all("").into_iter().map(summary).collect())
}

fn get_collection() -> Call {
    super::batch_get("BatchGetCollection", "collectionDetails", "collectionErrorDetails")
}

fn get_group() -> Call {
    super::batch_get("BatchGetCollectionGroup", "collectionGroupDetails", "collectionGroupErrorDetails")
}

fn summary(group: &Json) -> Value {
    let limits = |limits: &Json| {
        json!([{
            "max_indexing_capacity_in_ocu": limits["maxIndexingCapacityInOCU"],
            "max_search_capacity_in_ocu": limits["maxSearchCapacityInOCU"],
            "min_indexing_capacity_in_ocu": limits["minIndexingCapacityInOCU"],
            "min_search_capacity_in_ocu": limits["minSearchCapacityInOCU"],
        }])
    };
    Value::from(json!({
        "arn": group["arn"],
        "capacity_limits": group.get("capacityLimits").map(limits),
        "created_date": super::time(&group["createdDate"]).to_json(),
        "id": group["id"],
        "name": group["name"],
        "number_of_collections": group["numberOfCollections"],
    }))
}

fn named() -> Rules {
    Rules::default().check("name", name())
}

fn name() -> impl Fn(&Value) -> checks::Outcome {
    checks::matches(r"^[a-z][0-9a-z-]+$", "be a lower-case letter, then such letters, digits and hyphens")
}
