//! The settings of which an account has one.

use engine::{Context, Definition, Error, JsonExt, Result, Unique, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub fn alias() -> Definition {
    let words = "be lower-case letters and digits, with single hyphens between";
    let check = checks::matches("^[a-z0-9]+(-[a-z0-9]+)*$", words);
    Definition::new(super::service(None))
        .planned_by(Rules::default().check("account_alias", check))
        .joined_key(&["account_alias"], ",")
        .unlocated()
        .unique(Unique::Upsert(&["account_alias"]))
        .gone_on(super::NOT_FOUND)
        .create(call("CreateAccountAlias").repeat_gives("EntityAlreadyExists"))
        .read(call("ListAccountAliases").at("AccountAliases").implies(&["account_alias"]).keeping(is_current))
        .delete(call("DeleteAccountAlias"))
        .derive("account_alias", |cx| cx.found.text("").into())
}

/// A read just after the create may still give the alias that it replaced.
fn is_current(cx: &Context, alias: &Json) -> bool {
    !cx.creating || alias == cx.id()
}

pub fn alias_lookup() -> Definition {
    Definition::new(super::service(None))
        .search(call("ListAccountAliases").at("AccountAliases"))
        .derive("account_alias", |cx| cx.found.text("").into())
        .derive("id", |cx| cx.found.text("").into())
}

pub fn password_policy() -> Definition {
    Definition::new(super::service(None))
        .singleton(|_| "iam-account-password-policy".into())
        .unlocated()
        .gone_on(super::NOT_FOUND)
        .put(|| call("UpdateAccountPasswordPolicy").adjust(&[], leave_out_zeros))
        .read(call("GetAccountPasswordPolicy").at("PasswordPolicy"))
        .delete(call("DeleteAccountPasswordPolicy"))
}

/// No limit reads as 0, which AWS refuses in a write.
fn leave_out_zeros(_: &Context, input: &mut Json) {
    for limit in ["MaxPasswordAge", "PasswordReusePrevention"] {
        if input[limit] == 0 {
            input[limit] = Json::Null;
        }
    }
}

pub fn token_preferences() -> Definition {
    const VERSION: &str = "global_endpoint_token_version";
    Definition::new(super::service(None))
        .singleton(|cx| cx.account().into())
        .unlocated()
        .not_importable()
        .put(|| call("SetSecurityTokenServicePreferences"))
        .read(call("GetAccountSummary"))
        .only_forgotten()
        .derive(VERSION, |cx| {
            format!("v{}Token", cx.found.at("SummaryMap.GlobalEndpointTokenVersion")).into()
        })
}

pub fn outbound_federation() -> Definition {
    Definition::new(super::service(None))
        .planned_by(Rules::default().keeps_state("issuer_identifier", true))
        .singleton(|cx| cx.account().into())
        .unlocated()
        .gone_on(&["FeatureDisabled"])
        .create(call("EnableOutboundWebIdentityFederation").tolerate("FeatureEnabled"))
        .read(
            call("GetOutboundWebIdentityFederationInfo")
                .keeping(|_, info| info["JwtVendingEnabled"] != false),
        )
        .delete(call("DisableOutboundWebIdentityFederation"))
}

pub fn outbound_federation_lookup() -> Definition {
    outbound_federation().as_data_source()
}

pub fn organizations_features() -> Definition {
    const LIST: &str = "ListOrganizationsFeatures";
    Definition::new(super::service(None))
        .singleton(|cx| cx.created.text("OrganizationId").into())
        .unlocated()
        .gone_on(&["OrganizationNotFoundException"])
        .create(call(LIST))
        .read(call(LIST).member("id", "OrganizationId").keeping(still_enables))
        .derive("enabled_features", |cx| cx.found.all("EnabledFeatures").into_iter().collect())
        .update_with(&["enabled_features"], |cx: Context| async move {
            switch(&cx, cx.removed("enabled_features"), false).await?;
            switch(&cx, cx.added("enabled_features"), true).await
        })
        .before_delete(|cx: Context| async move {
            switch(&cx, cx.get("enabled_features").items().iter().collect(), false).await
        })
        .delete(call(LIST))
}

/// As with the peer, a refresh finds it gone once every feature is off.
fn still_enables(cx: &Context, organization: &Json) -> bool {
    let had_any = cx.get("enabled_features").is_set();
    !organization.all("EnabledFeatures").is_empty() || !had_any || !cx.config.is_null()
}

async fn switch(cx: &Context, features: Vec<&Value>, is_on: bool) -> Result<()> {
    for feature in features {
        let operation = match (feature.text(), is_on) {
            ("RootCredentialsManagement", true) => "EnableOrganizationsRootCredentialsManagement",
            ("RootCredentialsManagement", false) => "DisableOrganizationsRootCredentialsManagement",
            ("RootSessions", true) => "EnableOrganizationsRootSessions",
            ("RootSessions", false) => "DisableOrganizationsRootSessions",
            (other, _) => {
                return Err(Error::Failed(format!(
                    "{other:?} is neither RootCredentialsManagement nor RootSessions."
                )));
            }
        };
        cx.call(operation, json!({})).await?;
    }
    Ok(())
}
