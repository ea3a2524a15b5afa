//! `aws_route53_resolver_rule`.

use engine::{Call, Context, Definition, JsonExt, Result, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::search;

pub fn define() -> Definition {
    let rules = super::rules()
        .normalise("domain_name", |name| without_final_dot(name.text()))
        .check("target_ip.ip", checks::ip_address)
        .check("target_ip.ipv6", checks::ipv6_address)
        // An update cannot take the endpoint away.
        .replace_if("resolver_endpoint_id", |_, new| !new.is_set());
    let update = call("UpdateResolverRule").under("Config");
    super::identified_by("ResolverRuleId")
        .planned_by(rules)
        .located_by_shared("arn")
        .status(super::STATUS)
        .create(super::with_token("CreateResolverRule").at("ResolverRule"))
        .read(call("GetResolverRule").at("ResolverRule"))
        .listed_by(list())
        .listed_if(&[], |_, rule| rule["OwnerId"] != super::AWS_ITSELF)
        .update(update.sends(&["name", "resolver_endpoint_id", "target_ip"]).then_wait())
        .delete(call("DeleteResolverRule").blocked_by("ResourceInUseException").then_wait())
        .convert("domain_name", Value::to_json, |name| without_final_dot(name.text("")))
}

pub fn lookup() -> Definition {
    let filters = [
        ("DOMAIN_NAME", "domain_name"),
        ("NAME", "name"),
        ("RESOLVER_ENDPOINT_ID", "resolver_endpoint_id"),
        ("TYPE", "rule_type"),
    ];
    define()
        .as_data_source()
        .planned_by(super::rules())
        .search(list().filters(&filters).via(&["resolver_rule_id"], find))
        .member("resolver_rule_id", "Id")
}

pub fn plural() -> Definition {
    let owner =
        checks::matches(r"^(\d{12}|Route 53 Resolver)$", "be an account's id, or \"Route 53 Resolver\"");
    Definition::new(super::service())
        .planned_by(Rules::default().check("name_regex", checks::regex).check("owner_id", owner))
        .search_all(list())
        .narrow(choose)
        .local(&["name_regex", "owner_id", "resolver_endpoint_id", "rule_type", "share_status"])
        .collects("resolver_rule_ids", "Id")
}

fn list() -> Call {
    call("ListResolverRules").at("ResolverRules")
}

async fn find(cx: Context, input: Json) -> Result<Json> {
    if !cx.get("resolver_rule_id").is_set() {
        return cx.call("ListResolverRules", input).await;
    }
    let reply = cx.call("GetResolverRule", json!({"ResolverRuleId": cx.text("resolver_rule_id")})).await?;
    Ok(json!({"ResolverRules": [reply["ResolverRule"]]}))
}

fn choose(cx: &Context, mut rules: Vec<Json>) -> Result<Vec<Json>> {
    let members = [
        ("owner_id", "OwnerId"),
        ("resolver_endpoint_id", "ResolverEndpointId"),
        ("rule_type", "RuleType"),
        ("share_status", "ShareStatus"),
    ];
    for (argument, member) in members.into_iter().filter(|(argument, _)| cx.get(argument).is_set()) {
        rules.retain(|rule| rule[member] == cx.text(argument));
    }
    search::by_name_regex(cx, rules, "Name")
}

fn without_final_dot(name: &str) -> Value {
    name.strip_suffix('.').filter(|rest| !rest.is_empty()).unwrap_or(name).into()
}
