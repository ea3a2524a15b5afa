//! Cloud Map's HTTP, private DNS and public DNS namespaces, and their data sources.

use engine::{Call, Context, Definition, Error, JsonExt, Result, Unique, call, ids};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::awaited;

const HTTP_NAME: &str = "Properties.HttpProperties.HttpName";
const ZONE: &str = "Properties.DnsProperties.HostedZoneId";

pub fn http() -> Definition {
    namespace("CreateHttpNamespace").member("http_name", HTTP_NAME)
}

pub fn private() -> Definition {
    in_dns("CreatePrivateDnsNamespace", "UpdatePrivateDnsNamespace")
        .imported_by(ids::split(&["id", "vpc"], ":"))
        .unreadable(&["vpc"])
}

pub fn public() -> Definition {
    in_dns("CreatePublicDnsNamespace", "UpdatePublicDnsNamespace")
}

pub fn http_lookup() -> Definition {
    lookup(by_name(|_, namespace| namespace["Type"] == "HTTP"))
        .planned_by(rules())
        .member("http_name", HTTP_NAME)
}

pub fn dns_lookup() -> Definition {
    lookup(by_name(|cx, namespace| namespace["Type"] == cx.text("type")).implies(&["type"]))
        .member("hosted_zone", ZONE)
}

fn lookup(search: Call) -> Definition {
    super::definition().search(search).picked_by(&["name"]).member("id", "Id")
}

fn by_name(is_of_kind: fn(&Context, &Json) -> bool) -> Call {
    call("ListNamespaces").at("Namespaces").implies(&["name"]).keeping(is_of_kind)
}

fn in_dns(create: &'static str, update: &'static str) -> Definition {
    namespace(create)
        .update(awaited(update).sends(&["description"]).under("Namespace"))
        .member("hosted_zone", ZONE)
}

fn namespace(operation: &'static str) -> Definition {
    let create = call(operation)
        .with_token("CreatorRequestId")
        .via(&[], move |cx, input| create(cx, operation, input));
    super::definition()
        .planned_by(rules())
        .keyed_by(&["id"], ids::joined(&["id"], ""), |id| Ok(Value::object([("id", id.into())])))
        .located_by_shared("arn")
        .unique(Unique::ByToken)
        .gone_on(&["NamespaceNotFound"])
        .create(create)
        .read(call("GetNamespace").at("Namespace"))
        .delete(awaited("DeleteNamespace"))
        .member("id", "Id")
}

/// Only the operation tells the id. If that cannot be followed, the token still finds the namespace.
async fn create(cx: Context, operation: &'static str, input: Json) -> Result<Json> {
    let started = cx.send(&call(operation).repeat_gives("DuplicateRequest"), input.clone()).await?;
    let error = match super::outcome(&cx, &started).await {
        Ok(ended) if ended.at("Targets")["NAMESPACE"].is_string() => {
            return Ok(json!({"Id": ended.at("Targets")["NAMESPACE"]}));
        }
        Err(error @ Error::Failed(_)) => return Err(error),
        Err(error) => error,
        Ok(_) => Error::failed("AWS did not say which namespace it made. Look for it before applying again."),
    };
    made_with(&cx.even_if_interrupted(), &input).await.ok_or(error)
}

async fn made_with(cx: &Context, input: &Json) -> Option<Json> {
    let listed = cx.call("ListNamespaces", json!({})).await.ok()?;
    for namesake in listed.all("Namespaces").into_iter().filter(|it| it["Name"] == input["Name"]) {
        let namespace =
            cx.call("GetNamespace", json!({"Id": namesake["Id"]})).await.ok()?["Namespace"].take();
        if namespace["CreatorRequestId"] == input["CreatorRequestId"] {
            return Some(namespace);
        }
    }
    None
}

fn rules() -> Rules {
    Rules::default().check("name", checks::matches(r"^[\w.-]+$", "hold only letters, digits, . _ and -"))
}
