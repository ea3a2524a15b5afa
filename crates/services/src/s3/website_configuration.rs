//! `aws_s3_bucket_website_configuration`.

use engine::{Context, Definition, JsonExt, call};
use serde_json::Value as Json;
use tfplugin::Value;

use super::bucket::addresses::website_domain;
use super::setting;
use crate::common::json;

const HOLDER: &str = "WebsiteConfiguration";
/// The routing rules as JSON, which is another view of the `routing_rule` blocks.
const AS_JSON: &str = "routing_rules";

pub fn define() -> Definition {
    setting::of_owners_bucket(&["NoSuchWebsiteConfiguration"])
        .planned_by(setting::rules_for_late_owner().normalise(AS_JSON, json::normalise))
        .put(|| setting::write("PutBucketWebsite").under(HOLDER).adjust(&[AS_JSON], choose_rules))
        .read(call("GetBucketWebsite"))
        .delete(call("DeleteBucketWebsite").then_wait())
        .derive(AS_JSON, as_json)
        .derive("website_domain", |cx| website_domain(cx, &cx.region).into())
        .derive("website_endpoint", |cx| {
            format!("{}.{}", cx.text("bucket"), cx.text("website_domain")).into()
        })
}

/// A site that redirects every request takes no rules, though the state may still hold its earlier ones.
fn choose_rules(cx: &Context, input: &mut Json) {
    if let Ok(rules) = serde_json::from_str::<Json>(cx.config.get(AS_JSON).text()) {
        input[HOLDER]["RoutingRules"] = rules;
    }
    if cx.get("redirect_all_requests_to").is_set() || input[HOLDER].all("RoutingRules").is_empty() {
        input[HOLDER]["RoutingRules"] = Json::Null;
    }
}

fn as_json(cx: &Context) -> Value {
    if cx.found.all("RoutingRules").is_empty() {
        return "".into();
    }
    json::normalise(&cx.found["RoutingRules"].to_string().into())
}
