//! `aws_iam_access_key` and `aws_iam_access_keys`.

use aws_lc_rs::hmac;
use base64::prelude::{BASE64_STANDARD, Engine};
use engine::{Bulk, Context, Definition, JsonExt, Result, Unique, call};
use planner::Rules;
use serde_json::{Value as Json, json};

use super::holder::USER;
use crate::common::pgp::Recipient;

const GIVEN_ONCE: &[&str] = &[
    "secret",
    "ses_smtp_password_v4",
    "encrypted_secret",
    "encrypted_ses_smtp_password_v4",
    "key_fingerprint",
];

pub fn define() -> Definition {
    Definition::new(super::service(None))
        .planned_by(Rules::default().stays_null(GIVEN_ONCE))
        .identified_by("AccessKeyId")
        .within(&["user"])
        .unlocated()
        .unique(Unique::Not)
        .gone_on(super::NOT_FOUND)
        .create(call("CreateAccessKey").at("AccessKey").via(&["pgp_key"], create))
        .given_once(GIVEN_ONCE, |cx| cx.created.at("secrets").into())
        .read(call("ListAccessKeys").at("AccessKeyMetadata").via(&["id"], list_for_owner))
        .in_bulk(Bulk::kept("ListAccessKeys"))
        .picked_by(&["id"])
        .listed_by(call("ListUsers").at("Users").via(&[], every_key))
        .listed_as(|_, key| json!({"id": key["AccessKeyId"], "user": key["UserName"]}).into())
        .update(call("UpdateAccessKey").sends(&["status"]))
        .delete(call("DeleteAccessKey"))
        .unreadable(&["pgp_key"])
        .member("user", "UserName")
}

pub fn plural() -> Definition {
    Definition::new(super::service(None))
        .search(call("ListAccessKeys"))
        .member("user", "UserName")
        .member("access_keys", "AccessKeyMetadata")
        .derive("id", |cx| cx.text("user").into())
}

/// The PGP key is tried first, so that a bad one leaves no access key behind.
async fn create(cx: Context, input: Json) -> Result<Json> {
    let recipient = Recipient::named(&cx, cx.text("pgp_key")).await?;
    let mut reply = cx.send(&USER.patient_call("CreateAccessKey"), input).await?;
    let secret = reply.text("AccessKey.SecretAccessKey");
    let smtp_password = smtp_password(secret, &cx.region);
    reply["secrets"] = match recipient {
        Some(recipient) => json!({
            "encrypted_secret": recipient.encrypt(secret)?,
            "encrypted_ses_smtp_password_v4": recipient.encrypt(&smtp_password)?,
            "key_fingerprint": recipient.fingerprint(),
        }),
        None => json!({"secret": secret, "ses_smtp_password_v4": smtp_password}),
    };
    Ok(reply)
}

/// SES takes a version byte, then a signature of fixed words.
fn smtp_password(secret: &str, region: &str) -> String {
    let sign = |key: Vec<u8>, words: &str| {
        hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &key), words.as_bytes()).as_ref().to_vec()
    };
    let steps = ["11111111", region, "ses", "aws4_request", "SendRawEmail"];
    let signature = steps.into_iter().fold(format!("AWS4{secret}").into_bytes(), sign);
    BASE64_STANDARD.encode([vec![4], signature].concat())
}

/// An import gives only the id. Without a user, the call would list the caller's own keys.
async fn list_for_owner(cx: Context, mut input: Json) -> Result<Json> {
    if input.text("UserName").is_empty() {
        let last_use = cx.call("GetAccessKeyLastUsed", json!({"AccessKeyId": cx.id()})).await?;
        input["UserName"] = last_use.text("UserName").into();
    }
    cx.call("ListAccessKeys", input).await
}

/// Each user gives way to its keys.
async fn every_key(cx: Context, input: Json) -> Result<Json> {
    let list_keys = call("ListAccessKeys").tolerate("NoSuchEntity");
    let mut keys = Vec::new();
    for user in cx.call("ListUsers", input).await?.all("Users.UserName") {
        let listed = cx.send(&list_keys, json!({"UserName": user})).await?;
        keys.extend(listed.all("AccessKeyMetadata").into_iter().cloned());
    }
    Ok(json!({"Users": keys}))
}
