//! `aws_sns_topic_subscription`.

use engine::{Bulk, Call, Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::checks::invalid;
use planner::{Draft, Rules, is};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use crate::common::json;

const SCOPE: &str = "filter_policy_scope";
const TIMEOUT: &str = "confirmation_timeout_in_minutes";
const DOCUMENTS: [&str; 4] = ["delivery_policy", "filter_policy", "redrive_policy", "replay_policy"];
const SETTINGS: &[(&str, &str)] = &[
    ("delivery_policy", "DeliveryPolicy"),
    ("filter_policy", "FilterPolicy"),
    ("raw_message_delivery", "RawMessageDelivery"),
    ("redrive_policy", "RedrivePolicy"),
    ("replay_policy", "ReplayPolicy"),
    ("subscription_role_arn", "SubscriptionRoleArn"),
];

pub fn define() -> Definition {
    let set = |attribute, key| super::set_attribute("SetSubscriptionAttributes", attribute, key);
    let set_scope = |scope| set(SCOPE, "FilterPolicyScope").when(is(SCOPE, scope));
    let subscribe = call("Subscribe").with("ReturnSubscriptionArn", true).adjust(&[], leave_out_defaults);
    let subscription = super::definition()
        .planned_by(rules())
        .identified_by("SubscriptionArn")
        .located_by_shared("arn")
        .unique(Unique::Upsert(&["topic_arn", "protocol", "endpoint"]))
        .create(subscribe)
        .after_create(&[], wait_for_confirmation)
        .read(call("GetSubscriptionAttributes").member("id", "Attributes.SubscriptionArn").via(&[], get))
        .in_bulk(Bulk::kept("ListSubscriptionsByTopic"))
        .listed_by(call("ListSubscriptionsByTopic").at("Subscriptions"))
        .listed_if(&[], |_, it| it.text("SubscriptionArn").starts_with("arn:"))
        .delete(call("Unsubscribe").via(&[], unsubscribe))
        .local(&[TIMEOUT, "endpoint_auto_confirms"])
        .members(&[
            ("arn", "Attributes.SubscriptionArn"),
            ("confirmation_was_authenticated", "Attributes.ConfirmationWasAuthenticated"),
            ("owner_id", "Attributes.Owner"),
            ("pending_confirmation", "Attributes.PendingConfirmation"),
            (SCOPE, "Attributes.FilterPolicyScope"),
        ])
        .derive_several(&["endpoint", "protocol", "topic_arn"], ends)
        .convert("filter_policy", super::empty_document_clears, super::without_empty_document)
        .convert("redrive_policy", |it| if it.is_set() { it.to_json() } else { Json::Null }, |it| it.into())
        // Only a policy on the body may be nested, so the scope widens first and narrows last.
        .update(set_scope(&["MessageBody"]));
    let with_setting = |it: Definition, &(attribute, key): &(&'static str, &'static str)| {
        it.member(attribute, format!("Attributes.{key}").leak()).update(set(attribute, key))
    };
    SETTINGS.iter().fold(subscription, with_setting).update(set_scope(&["MessageAttributes"]))
}

/// Protocols that cannot deliver raw messages refuse the attribute even when it is false.
fn leave_out_defaults(cx: &Context, input: &mut Json) {
    if !cx.get("raw_message_delivery").is_true() {
        input["Attributes"]["RawMessageDelivery"] = Json::Null;
    }
}

/// AWS masks the password in a URL, so an endpoint that differs only there keeps its spelling.
fn ends(cx: &Context) -> Value {
    let (held, written) = (cx.found.at("Attributes"), cx.prior.get("endpoint").text());
    let is_masked = held.text("Endpoint").split_once(":****@").is_some_and(|(user, host)| {
        written.starts_with(&format!("{user}:")) && written.ends_with(&format!("@{host}"))
    });
    let endpoint = if is_masked { written } else { held.text("Endpoint") };
    json!({"endpoint": endpoint, "protocol": held["Protocol"], "topic_arn": held["TopicArn"]}).into()
}

/// People, and most web servers, confirm in their own time.
fn confirms_at_once(cx: &Context) -> bool {
    match cx.text("protocol") {
        "email" | "email-json" => false,
        "http" | "https" => cx.get("endpoint_auto_confirms").is_true(),
        _ => true,
    }
}

async fn wait_for_confirmation(mut cx: Context) -> Result<()> {
    let wait = if cx.text("protocol").starts_with("http") { cx.get(TIMEOUT).int() } else { 2 };
    let window = minutes(u32::try_from(wait).unwrap_or_default().into());
    let mut patience = cx.patience_for(window, "the subscription to be confirmed");
    while confirms_at_once(&cx) && cx.found.text("Attributes.PendingConfirmation") == "true" {
        patience.pause().await?;
        cx.look().await?;
    }
    Ok(())
}

/// AWS goes on describing a subscription whose topic was deleted, but a new topic of that name does not list it.
async fn get(cx: Context, input: Json) -> Result<Json> {
    let reply = cx.call("GetSubscriptionAttributes", input).await?;
    let held = reply.at("Attributes");
    if cx.creating || !confirms_at_once(&cx) || reply.text("Attributes.PendingConfirmation") == "true" {
        return Ok(reply);
    }
    match cx.call("ListSubscriptionsByTopic", json!({"TopicArn": held["TopicArn"]})).await {
        Ok(listing) if listing.all("Subscriptions.SubscriptionArn").contains(&&json!(cx.id())) => Ok(reply),
        Ok(_) => Ok(Json::Null),
        Err(error) if error.is_denied() => Ok(reply),
        Err(error) => Err(error),
    }
}

async fn unsubscribe(cx: Context, input: Json) -> Result<Json> {
    let pending: Call = call("Unsubscribe").tolerate("InvalidParameter: pending confirmation");
    if cx.send(&pending, input.clone()).await?.is_null() {
        let detail =
            "AWS cannot delete a subscription that was never confirmed. It lapses within three days.";
        cx.warn(format!("The subscription {} stays for now", cx.id()), detail);
        return Ok(Json::Null);
    }
    // Until it is gone, a new subscription of the same endpoint would be given this one.
    let mut patience = cx.patience_for(minutes(2), "the subscription to go");
    while !cx.send(&call("GetSubscriptionAttributes").tolerate("NotFound"), input.clone()).await?.is_null() {
        patience.pause().await?;
    }
    Ok(Json::Null)
}

fn rules() -> Rules {
    DOCUMENTS
        .into_iter()
        .fold(Rules::default(), json::rules)
        .same_when("delivery_policy", same_delivery)
        .rule(plan_scope)
}

/// AWS fills a delivery policy in with nulls and zeros.
fn same_delivery(left: &Value, right: &Value) -> bool {
    fn without_zeros(value: &Value) -> Value {
        let entries = value.entries().iter().map(|(name, inner)| (name, without_zeros(inner)));
        if value.entries().is_empty() {
            value.clone()
        } else {
            Value::object(entries.filter(|it| it.1.is_set()))
        }
    }
    let meaning =
        |text: &Value| serde_json::from_str::<Json>(text.text()).map(|it| without_zeros(&it.into())).ok();
    left == right || (meaning(left).is_some() && meaning(left) == meaning(right))
}

fn plan_scope(draft: &mut Draft) -> Result<(), Diagnostic> {
    let (has_policy, has_scope) = (!draft.get("filter_policy").is_zero(), !draft.config.get(SCOPE).is_null());
    if has_scope && !has_policy {
        return Err(invalid(SCOPE, "It needs a filter_policy."));
    }
    if has_policy && !has_scope && draft.prior.get(SCOPE).text() == "MessageBody" {
        draft.set(SCOPE, "MessageAttributes");
    }
    Ok(())
}
