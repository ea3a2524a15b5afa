//! `aws_autoscaling_traffic_source_attachment`.

use engine::{Context, Definition, Result, Status, Unique, call, ids};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const PARTS: &[&str] = &["autoscaling_group_name", "traffic_source.type", "traffic_source.identifier"];

pub fn define() -> Definition {
    let describe = call("DescribeTrafficSources").at("TrafficSources").adjust(&[], |cx, input| {
        input["TrafficSourceType"] = cx.text("traffic_source.type").into();
    });
    Definition::new(super::service())
        .keyed_by(&["autoscaling_group_name", "traffic_source"], ids::joined(PARTS, ","), parse_id)
        .unlocated()
        .unique(Unique::Upsert(PARTS))
        .gone_on(&[super::GONE, "ValidationError: Trying to remove Traffic Sources that are not part of"])
        .status(Status {
            at: "State",
            ready: &["Added", "InService"],
            gone: &["Removed"],
            ..Status::default()
        })
        .create(call("AttachTrafficSources"))
        .read(describe)
        .narrow(this_source)
        .delete(call("DetachTrafficSources").then_wait())
        .unreadable(&["traffic_source"])
}

fn parse_id(id: &str) -> Result<Value> {
    let parts = ids::split(&["group", "type", "identifier"], ",")(id)?.to_json();
    let source = json!({"identifier": parts["identifier"], "type": parts["type"]});
    Ok(json!({"autoscaling_group_name": parts["group"], "traffic_source": [source]}).into())
}

fn this_source(cx: &Context, mut sources: Vec<Json>) -> Result<Vec<Json>> {
    sources.retain(|source| source["Identifier"] == cx.text("traffic_source.identifier"));
    Ok(sources)
}
