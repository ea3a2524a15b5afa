//! An identity's DKIM keys, MAIL FROM domain, notifications and policies.

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::{json, policy};

const DOMAIN: &[&str] = &["domain"];

pub fn dkim() -> Definition {
    super::of_identity(DOMAIN)
        .unlocated()
        .create(call("VerifyDomainDkim"))
        .read(super::entry("GetIdentityDkimAttributes", "DkimAttributes", DOMAIN))
        .only_forgotten()
        .derive("dkim_tokens", |cx| cx.found.all("DkimTokens").into_iter().collect())
}

pub fn mail_from() -> Definition {
    super::of_identity(DOMAIN)
        .unlocated()
        .put(|| call("SetIdentityMailFromDomain"))
        .read(super::entry("GetIdentityMailFromDomainAttributes", "MailFromDomainAttributes", DOMAIN))
        .delete(call("SetIdentityMailFromDomain"))
        .member("domain", "Identity")
        .derive("behavior_on_mx_failure", |cx| cx.found.text("BehaviorOnMXFailure").into())
        .derive("mail_from_domain", |cx| cx.found.text("MailFromDomain").into())
}

pub fn notification_topic() -> Definition {
    const KEY: &[&str] = &["identity", "notification_type"];
    const HEADERS: &[&str] = &["include_original_headers"];
    let set_topic = || call("SetIdentityNotificationTopic");
    let set_headers = call("SetIdentityHeadersInNotificationsEnabled").sends(HEADERS);
    super::definition()
        .planned_by(Rules::default().check("identity", checks::not_zero))
        .joined_key(KEY, "|")
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .create(set_topic())
        .read(super::entry("GetIdentityNotificationAttributes", "NotificationAttributes", &["identity"]))
        .update(set_topic().sends_whole(&["topic_arn"]))
        .update(set_headers.member(HEADERS[0], "Enabled"))
        .delete(set_topic())
        .member("topic_arn", "SnsTopic")
        .derive_several(&["topic_arn", "include_original_headers"], |cx| {
            let kind = cx.text("notification_type");
            let has_headers = cx.found[format!("HeadersIn{kind}NotificationsEnabled")] == true;
            let topic = cx.found.text(&format!("{kind}Topic"));
            Value::object([("topic_arn", topic.into()), (HEADERS[0], has_headers.into())])
        })
}

pub fn policy() -> Definition {
    const KEY: &[&str] = &["identity", "name"];
    let named = |operation| call(operation).member("name", "PolicyName");
    let is_name = checks::matches(r"^[\w-]+$", "hold only letters, digits, hyphens and underscores");
    super::definition()
        .planned_by(policy::rules(Rules::default(), "policy").check("name", is_name))
        .joined_key(KEY, "|")
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .put(|| named("PutIdentityPolicy"))
        .read(call("GetIdentityPolicies").at("Policies").via(&["name"], read_policy))
        .delete(named("DeleteIdentityPolicy"))
        .derive("policy", |cx| json::normalise(&Value::from(&*cx.found)))
}

async fn read_policy(cx: Context, mut input: Json) -> Result<Json> {
    input["PolicyNames"] = json!([cx.text("name")]);
    let mut reply = cx.call("GetIdentityPolicies", input).await?;
    Ok(json!({"Policies": reply["Policies"][cx.text("name")].take()}))
}
