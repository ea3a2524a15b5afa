//! `aws_s3_directory_bucket`.

use engine::{Call, Context, Definition, JsonExt, Tagging, Unique, call};
use planner::checks::matches;
use planner::{Draft, Rules};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use super::emptying;
use super::forms::tag_list;

const PLACEMENT: &[&str] = &["data_redundancy", "location", "type"];

pub fn define() -> Definition {
    let head = || call("HeadBucket");
    let is_name = matches(r"^[0-9a-z.-]+--[0-9a-z-]+--x-s3$", "end in --ZONE_ID--x-s3");
    Definition::new(super::service(Some(tagging())))
        .planned_by(
            Rules::default()
                .check("bucket", is_name)
                .replaced_by(&["location", "type"])
                .rule(plan_redundancy),
        )
        .named_by("bucket", "Bucket")
        .located_by("arn")
        .unique(Unique::refused(&["bucket"], "BucketAlreadyOwnedByYou", head().sends(&["bucket"])))
        .holds_data()
        .gone_on(&["NotFound", "NoSuchBucket"])
        .create(call("CreateBucket").adjust(PLACEMENT, place))
        .read(head())
        .listed_by(list())
        .delete(call("DeleteBucket").via(&[], emptying::delete_bucket))
        .local(&["force_destroy"])
        .derive("arn", |cx| arn(cx, cx.id()).into())
        .derive_several(PLACEMENT, placement)
}

pub fn plural() -> Definition {
    Definition::new(super::service(None))
        .search_all(list())
        .collects("buckets", "Name")
        .derive("arns", |cx| cx.found.all("Name").into_iter().map(|name| arn(cx, name.text(""))).collect())
}

fn list() -> Call {
    call("ListDirectoryBuckets").at("Buckets")
}

fn arn(cx: &Context, name: &str) -> String {
    cx.arn("s3express", cx.account(), &format!("bucket/{name}"))
}

fn tagging() -> Tagging {
    let on_bucket = |operation| {
        call(operation).of("s3control").adjust(&["id"], |cx, input| {
            input["AccountId"] = cx.account().into();
            input["ResourceArn"] = arn(cx, cx.id()).into();
        })
    };
    let list = Some(on_bucket("ListTagsForResource").at("Tags"));
    Tagging { add: on_bucket("TagResource"), remove: on_bucket("UntagResource"), list }
}

fn place(cx: &Context, input: &mut Json) {
    let tags = cx.wanted_tags();
    input["CreateBucketConfiguration"] = json!({
        "Bucket": {"DataRedundancy": cx.text("data_redundancy"), "Type": cx.text("type")},
        "Location": {"Name": cx.text("location.name"), "Type": cx.text("location.type")},
        "Tags": tags.is_set().then(|| tag_list(&tags)),
    });
}

fn placement(cx: &Context) -> Value {
    let (name, kind) = (cx.found.text("BucketLocationName"), cx.found.text("BucketLocationType"));
    json!({"data_redundancy": redundancy(kind), "location": [{"name": name, "type": kind}], "type": "Directory"}).into()
}

fn redundancy(kind_of_zone: &str) -> &str {
    if kind_of_zone == "LocalZone" { "SingleLocalZone" } else { "SingleAvailabilityZone" }
}

fn plan_redundancy(draft: &mut Draft) -> Result<(), Diagnostic> {
    let is_placed_anew = draft.is_create() || draft.changed("location");
    if is_placed_anew
        && draft.config.get("data_redundancy").is_null()
        && !draft.get("location.type").is_unknown()
    {
        draft.set("data_redundancy", redundancy(draft.get("location.type").text()).to_owned());
    }
    Ok(())
}
