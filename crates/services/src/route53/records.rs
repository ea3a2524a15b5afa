//! The data source `aws_route53_records`.

use engine::{Context, Definition, JsonExt, Result, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};

use crate::common::search;

pub fn define() -> Definition {
    Definition::new(super::service())
        .planned_by(Rules::default().check("name_regex", checks::regex))
        .search(call("ListResourceRecordSets"))
        .narrow(by_name)
        .local(&["name_regex"])
        .member("zone_id", "HostedZoneId")
}

fn by_name(cx: &Context, replies: Vec<Json>) -> Result<Vec<Json>> {
    let listed = replies.iter().flat_map(|reply| reply.all("ResourceRecordSets")).cloned().collect();
    Ok(vec![json!({"ResourceRecordSets": search::by_name_regex(cx, listed, "Name")?})])
}
