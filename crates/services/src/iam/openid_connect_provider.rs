//! `aws_iam_openid_connect_provider` and its data source.

use engine::{Arn, Context, Definition, JsonExt, Result, Unique, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const GET: &str = "GetOpenIDConnectProvider";
const ARN: &str = "OpenIDConnectProviderArn";

pub fn define() -> Definition {
    // AWS drops the scheme, and trust policies are built from what it returns.
    let rules = Rules::default().check("url", url).ignore_if("url", |change| {
        change.old.is_set() && without_scheme(change.old.text()) == without_scheme(change.new.text())
    });
    let lookup = call(GET).via(&["url"], |cx, _| async move {
        let resource = format!("oidc-provider/{}", without_scheme(cx.text("url")));
        super::get_by_arn(&cx, GET, ARN, &resource).await
    });
    Definition::new(super::service(Some(("TagOpenIDConnectProvider", "UntagOpenIDConnectProvider"))))
        .planned_by(rules)
        .identified_by(ARN)
        .located_by("arn")
        .unique(Unique::refused(&["url"], "EntityAlreadyExists", lookup))
        .holds_no_data()
        .gone_on(super::NOT_FOUND)
        .create(call("CreateOpenIDConnectProvider"))
        .read(call(GET))
        .update(call("UpdateOpenIDConnectProviderThumbprint").sends(&["thumbprint_list"]))
        .update_with(&["client_id_list"], change_clients)
        .delete(call("DeleteOpenIDConnectProvider"))
        .derive("arn", |cx| cx.id().into())
}

pub fn lookup() -> Definition {
    Definition::new(super::service(None))
        .planned_by(Rules::default().check("url", url))
        .search(call(GET).via(&["arn", "url"], get_by_arn_or_url))
        .derive_several(&["arn", "id"], |cx| json!({"arn": cx.found[ARN], "id": cx.found[ARN]}).into())
}

async fn get_by_arn_or_url(cx: Context, _: Json) -> Result<Json> {
    let mut arn = cx.text("arn").to_owned();
    if arn.is_empty() {
        let resource = format!("oidc-provider/{}", without_scheme(cx.text("url")));
        let is_it = |arn: &&str| Arn::parse(arn).is_some_and(|arn| arn.resource == resource);
        let listed = cx.call("ListOpenIDConnectProviders", json!({})).await?;
        let arns = listed.all("OpenIDConnectProviderList.Arn");
        let Some(found) = arns.into_iter().map(|arn| arn.text("")).find(is_it) else { return Ok(Json::Null) };
        arn = found.to_owned();
    }
    let mut provider = cx.call(GET, json!({ARN: arn})).await?;
    provider[ARN] = arn.into();
    Ok(provider)
}

async fn change_clients(cx: Context) -> Result<()> {
    let steps = [
        ("AddClientIDToOpenIDConnectProvider", cx.added("client_id_list")),
        ("RemoveClientIDFromOpenIDConnectProvider", cx.removed("client_id_list")),
    ];
    for (operation, clients) in steps {
        for client in clients {
            cx.call(operation, json!({ARN: cx.id(), "ClientID": client.text()})).await?;
        }
    }
    Ok(())
}

fn without_scheme(url: &str) -> &str {
    url.strip_prefix("https://").unwrap_or(url)
}

fn url(url: &Value) -> checks::Outcome {
    checks::matches(r"^(?i:https):[^?]*\??$", "be an https:// URL with no query")(url)
}
