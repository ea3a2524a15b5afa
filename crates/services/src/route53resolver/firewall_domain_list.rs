//! `aws_route53_resolver_firewall_domain_list`.

use std::collections::{HashMap, HashSet};

use engine::{Context, Definition, JsonExt, Result, Status, call};
use serde_json::json;
use tfplugin::Value;

const DOMAINS_PER_CALL: usize = 1000;

pub fn define() -> Definition {
    super::identified_by("FirewallDomainListId")
        .status(Status { failed: &["COMPLETE_IMPORT_FAILED"], ..super::STATUS })
        .create(super::with_token("CreateFirewallDomainList").at("FirewallDomainList"))
        .read(call("GetFirewallDomainList").at("FirewallDomainList"))
        .side_read_with(&["domains"], read_domains)
        .update_with(&["domains"], change_domains)
        .delete(call("DeleteFirewallDomainList").then_wait())
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

/// AWS adds a final dot, and folds letter case.
fn plain(domain: &str) -> String {
    domain.trim_end_matches('.').to_lowercase()
}

async fn read_domains(cx: Context) -> Result<Value> {
    let reply = cx.call("ListFirewallDomains", json!({"FirewallDomainListId": cx.id()})).await?;
    let written: HashMap<String, &Value> =
        cx.prior.get("domains").items().iter().map(|domain| (plain(domain.text()), domain)).collect();
    let as_written = |held: &str| written.get(&plain(held)).map_or_else(|| held.into(), |&it| it.clone());
    let domains = reply.all("Domains").into_iter().map(|held| as_written(held.text("")));
    Ok(Value::object([("domains", domains.collect())]))
}

/// Additions come first, so that nothing which stays on the list is ever off it.
async fn change_domains(mut cx: Context) -> Result<()> {
    let [old, new] = [&cx.prior, &cx.object].map(|list| list.get("domains").items().to_vec());
    for (operation, these, those) in [("ADD", &new, &old), ("REMOVE", &old, &new)] {
        let others: HashSet<String> = those.iter().map(|it| plain(it.text())).collect();
        let domains: Vec<&str> =
            these.iter().map(Value::text).filter(|it| !others.contains(&plain(it))).collect();
        for some in domains.chunks(DOMAINS_PER_CALL) {
            let input = json!({"FirewallDomainListId": cx.id(), "Operation": operation, "Domains": some});
            cx.send(&call("UpdateFirewallDomains").blocked_by("ConflictException"), input).await?;
            cx.wait_until_ready().await?;
        }
    }
    Ok(())
}
