//! Route 53 Resolver, and its DNS firewall.

mod endpoint;
mod firewall_domain_list;
mod firewall_rule;
mod firewall_rule_group;
mod rule;
mod rule_association;

use engine::{
    Call, Context, Definition, Entry, Result, Service, Status, Tagging, Unique, call, data, resource,
};
use planner::Rules;
use planner::checks::{self, matches};
use serde_json::Value as Json;
use tfplugin::Value;

pub static TYPES: [Entry; 12] = [
    resource(&["aws_route53_resolver_endpoint"], endpoint::define),
    data(&["aws_route53_resolver_endpoint"], endpoint::lookup),
    resource(&["aws_route53_resolver_firewall_domain_list"], firewall_domain_list::define),
    data(&["aws_route53_resolver_firewall_domain_list"], firewall_domain_list::lookup),
    resource(&["aws_route53_resolver_firewall_rule"], firewall_rule::define),
    resource(&["aws_route53_resolver_firewall_rule_group"], firewall_rule_group::define),
    data(&["aws_route53_resolver_firewall_rule_group"], firewall_rule_group::lookup),
    data(&["aws_route53_resolver_firewall_rules"], firewall_rule::plural),
    resource(&["aws_route53_resolver_rule"], rule::define),
    data(&["aws_route53_resolver_rule"], rule::lookup),
    resource(&["aws_route53_resolver_rule_association"], rule_association::define),
    data(&["aws_route53_resolver_rules"], rule::plural),
];

const GONE: &str = "ResourceNotFoundException";
/// The owner of the rules that every VPC has.
const AWS_ITSELF: &str = "Route 53 Resolver";
const STATUS: Status =
    Status { at: "Status", ready: &["COMPLETE"], failed: &["FAILED"], gone: &[], reason_at: "StatusMessage" };

fn service() -> Service {
    let by_arn = |operation| call(operation).along_with(&["arn"]).member("arn", "ResourceArn");
    let list = by_arn("ListTagsForResource").at("Tags").via(&[], list_own_tags);
    let tagging = Tagging { add: by_arn("TagResource"), remove: by_arn("UntagResource"), list: Some(list) };
    Service { name: "route53resolver", tagging: Some(tagging), unseen: &[] }
}

/// AWS refuses to list the tags of what another owns.
async fn list_own_tags(cx: Context, input: Json) -> Result<Json> {
    if cx.found["ShareStatus"] == "SHARED_WITH_ME" || cx.found["OwnerId"] == AWS_ITSELF {
        return Ok(Json::Null);
    }
    cx.call("ListTagsForResource", input).await
}

/// A type with an ARN, whose id is `Id` in replies and `member` in requests.
fn identified_by(member: &'static str) -> Definition {
    Definition::new(service())
        .planned_by(rules())
        .identified_by("Id")
        .member("id", member)
        .located_by("arn")
        .unique(Unique::ByToken)
        .gone_on(&[GONE])
}

fn with_token(operation: &'static str) -> Call {
    call(operation).with_token("CreatorRequestId")
}

fn rules() -> Rules {
    let not_a_number = |name: &Value| {
        checks::must(name.text().bytes().any(|byte| !byte.is_ascii_digit()), "not be a number")
    };
    Rules::default()
        .check("name", matches("^[0-9A-Za-z_' -]{1,64}$", "be 1 to 64 letters, digits, spaces and _'-"))
        .check("name", not_a_number)
}
