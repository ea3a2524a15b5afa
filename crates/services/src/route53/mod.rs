//! Route 53.

mod changes;
mod delegation_set;
mod health_check;
mod hosted_zone_dnssec;
mod key_signing_key;
mod names;
mod record;
mod record_upgrades;
mod records;
mod vpc_association_authorization;
mod zone;
mod zone_association;
mod zone_lookup;

use engine::{Call, Context, Entry, JsonExt, Result, Service, Tagging, call, data, resource};
use serde_json::Value as Json;
use tfplugin::Value;

pub static TYPES: [Entry; 12] = [
    resource(&["aws_route53_delegation_set"], delegation_set::define),
    data(&["aws_route53_delegation_set"], delegation_set::lookup),
    resource(&["aws_route53_health_check"], health_check::define),
    resource(&["aws_route53_hosted_zone_dnssec"], hosted_zone_dnssec::define),
    resource(&["aws_route53_key_signing_key"], key_signing_key::define),
    resource(&["aws_route53_record"], record::define),
    data(&["aws_route53_records"], records::define),
    resource(&["aws_route53_vpc_association_authorization"], vpc_association_authorization::define),
    resource(&["aws_route53_zone"], zone::define),
    data(&["aws_route53_zone"], zone_lookup::one),
    resource(&["aws_route53_zone_association"], zone_association::define),
    data(&["aws_route53_zones"], zone_lookup::all),
];

const NO_ZONE: &str = "NoSuchHostedZone";
const REFERENCE: &str = "CallerReference";
const TAGS_PER_CALL: usize = 10;

fn service() -> Service {
    service_tagging("hostedzone")
}

fn service_tagging(resource_type: &str) -> Service {
    let on_it = |operation| call(operation).with("ResourceType", resource_type).member("id", "ResourceId");
    let tagging = Tagging {
        add: on_it("ChangeTagsForResource").via(&[], |cx, input| change_tags(cx, input, "AddTags")),
        remove: on_it("ChangeTagsForResource").via(&[], |cx, input| change_tags(cx, input, "RemoveTagKeys")),
        list: Some(on_it("ListTagsForResource").at("ResourceTagSet.Tags")),
    };
    Service { name: "route53", tagging: Some(tagging), unseen: &[] }
}

/// Route 53's ARNs name no region and no account.
fn arn(cx: &Context, kind: &str) -> Value {
    format!("arn:{}:route53:::{kind}/{}", cx.partition().id, cx.id()).into()
}

/// AWS refuses a reference that it has ever seen, so the user's name for it is only its start.
fn with_named_reference(operation: &'static str) -> Call {
    call(operation).with_token(REFERENCE).adjust(&["reference_name"], |cx, input| {
        if cx.get("reference_name").is_set() {
            input[REFERENCE] = format!("{}-{}", cx.text("reference_name"), input.text(REFERENCE)).into();
        }
    })
}

/// Unless it is given, a VPC's region is the provider's.
fn vpc_region(cx: &Context) -> &str {
    Some(cx.text("vpc_region")).filter(|region| !region.is_empty()).unwrap_or(&cx.region)
}

async fn change_tags(cx: Context, input: Json, list: &str) -> Result<Json> {
    for some in input.all(list).chunks(TAGS_PER_CALL) {
        let mut input = input.clone();
        input[list] = some.iter().copied().cloned().collect();
        cx.call("ChangeTagsForResource", input).await?;
    }
    Ok(Json::Null)
}
