//! `aws_eks_identity_provider_config`.

use engine::{Call, Definition, Unique, call, ids};
use planner::{Rules, checks};
use serde_json::json;
use tfplugin::Value;

const NAME: &str = "identity_provider_config_name";

pub fn define() -> Definition {
    let describe = || by_name("DescribeIdentityProviderConfig").at("identityProviderConfig.oidc");
    let id = |config: &Value| format!("{}:{}", config.get("cluster_name").text(), name(config));
    let delete = by_name("DisassociateIdentityProviderConfig")
        .tolerate("InvalidRequestException: not associated with cluster");
    Definition::new(super::service())
        .planned_by(rules())
        .keyed_by(&["cluster_name", "id"], id, ids::split(&["cluster_name", NAME], ":"))
        .located_by("arn")
        .unique(Unique::refused(
            &["cluster_name", "oidc.identity_provider_config_name"],
            "ResourceInUseException: already",
            describe(),
        ))
        .holds_no_data()
        .gone_on(super::NOT_FOUND)
        .status(engine::Status { reason_at: "", ..super::STATUS })
        .create(
            call("AssociateIdentityProviderConfig")
                .member("oidc", "oidc")
                .blocked_by("ResourceInUseException: in progress"),
        )
        .read(describe().inline("oidc"))
        .delete(delete.blocked_by("ResourceInUseException: in progress").then_wait())
        .member("arn", "identityProviderConfigArn")
}

/// An import knows only the attribute, and a create or an old state only the block.
fn name(config: &Value) -> &str {
    Some(config.get("oidc").at(NAME)).filter(|name| name.is_set()).unwrap_or(config.get(NAME)).text()
}

fn by_name(operation: &'static str) -> Call {
    call(operation).adjust(&["id"], |cx, input| {
        input["identityProviderConfig"] = json!({"type": "oidc", "name": name(&cx.object)})
    })
}

fn rules() -> Rules {
    let texts = ["client_id", "groups_claim", "groups_prefix", NAME, "username_claim", "username_prefix"];
    texts
        .iter()
        .fold(Rules::default(), |rules, name| rules.check(&format!("oidc.{name}"), checks::not_zero))
        .check("cluster_name", checks::not_zero)
        .check("oidc.issuer_url", checks::matches(r"^https://[^/\s]+", "be an HTTPS URL"))
        .check("oidc.required_claims", checks::length(1..=253))
}
