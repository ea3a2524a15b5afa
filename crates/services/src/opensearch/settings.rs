//! Parts of a domain's configuration: `aws_opensearch_domain_policy` and `aws_opensearch_domain_saml_options`.

use engine::{Context, Definition, Unique};
use planner::{Rules, is_set};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::{configure, describe};
use crate::common::{json, policy};

const SAML: &str = "saml_options";

pub fn policy() -> Definition {
    let id = |policy: &Value| format!("esd-policy-{}", policy.get("domain_name").text());
    let parse = |id: &str| Ok(Value::object([("domain_name", id.trim_start_matches("esd-policy-").into())]));
    of_domain()
        .planned_by(policy::rules(Rules::default(), "access_policies"))
        .keyed_by(&["domain_name"], id, parse)
        .put(configure)
        .delete(configure().with("AccessPolicies", ""))
        .with(|it| json::document(it, "access_policies"))
}

pub fn saml() -> Definition {
    let details = ["saml_options.session_timeout_minutes", "saml_options.subject_key"];
    let is_off = is_set(".enabled").not();
    of_domain()
        .planned_by(
            Rules::default().ignore_when(is_off, &details).defaults_to("saml_options.subject_key", ""),
        )
        .joined_key(&["domain_name"], "/")
        .put(|| configure().adjust(&[], only_the_switch_if_off))
        .delete(configure().with("AdvancedSecurityOptions", turned_off()))
        .member(SAML, "AdvancedSecurityOptions.SAMLOptions")
        .unreadable(&["saml_options.master_backend_role", "saml_options.master_user_name"])
}

fn of_domain() -> Definition {
    super::definition()
        .unlocated()
        .unique(Unique::Upsert(&["domain_name"]))
        .one_at_a_time_per("domain_name")
        .allowed(engine::minutes(60))
        .read(describe())
}

fn turned_off() -> Json {
    json!({"SAMLOptions": {"Enabled": false}})
}

fn only_the_switch_if_off(cx: &Context, input: &mut Json) {
    if !cx.get("saml_options.enabled").is_true() {
        input["AdvancedSecurityOptions"] = turned_off();
    }
}
