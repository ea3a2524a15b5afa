//! The identities of the Simple Email Service, through its first API.

mod identity;
mod settings;

use engine::{Call, Context, Definition, Entry, Service, Unique, call, data, resource};
use serde_json::json;
use tfplugin::Value;

pub static TYPES: [Entry; 9] = [
    resource(&["aws_ses_domain_dkim"], settings::dkim),
    resource(&["aws_ses_domain_identity"], identity::domain),
    data(&["aws_ses_domain_identity"], identity::domain_lookup),
    resource(&["aws_ses_domain_identity_verification"], identity::verification),
    resource(&["aws_ses_domain_mail_from"], settings::mail_from),
    resource(&["aws_ses_email_identity"], identity::email),
    data(&["aws_ses_email_identity"], identity::email_lookup),
    resource(&["aws_ses_identity_notification_topic"], settings::notification_topic),
    resource(&["aws_ses_identity_policy"], settings::policy),
];

fn definition() -> Definition {
    Definition::new(Service { name: "ses", ..Service::default() })
        .gone_on(&["InvalidParameterValue: does not exist"])
}

/// An identity, or a setting of which it has one. `name` is the one attribute that names it.
fn of_identity(name: &'static [&'static str]) -> Definition {
    definition().joined_key(name, "|").unique(Unique::Upsert(name))
}

/// A read whose reply has a `map` by identity. It leaves out one that does not exist.
fn entry(operation: &'static str, map: &'static str, name: &'static [&'static str]) -> Call {
    call(operation).at(map).via(name, move |cx, _| async move {
        let identity = cx.text(name[0]);
        let mut reply = cx.call(operation, json!({"Identities": [identity]})).await?;
        Ok(json!({map: reply[map][identity].take()}))
    })
}

/// `name` is the attribute that names the identity.
pub fn arn(cx: &Context, name: &str) -> Value {
    cx.arn("ses", cx.account(), &format!("identity/{}", cx.text(name))).into()
}
