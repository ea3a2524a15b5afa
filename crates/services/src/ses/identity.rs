//! Domains and addresses that may send, and the wait until a domain is verified.

use engine::{Call, Context, Definition, Error, JsonExt, Result, call};
use planner::{Rules, checks};
use serde_json::Value as Json;
use tfplugin::Value;

const DOMAIN: &[&str] = &["domain"];
const EMAIL: &[&str] = &["email"];

pub fn domain() -> Definition {
    identity(DOMAIN)
        .planned_by(without_final_dot())
        .create(call("VerifyDomainIdentity"))
        .derive("verification_token", |cx| cx.found.at("VerificationToken").into())
}

pub fn domain_lookup() -> Definition {
    domain().as_data_source()
}

pub fn email() -> Definition {
    identity(EMAIL)
        .planned_by(
            Rules::default().normalise("email", |it| it.text().strip_suffix('.').unwrap_or(it.text()).into()),
        )
        .create(call("VerifyEmailIdentity").member("email", "EmailAddress"))
}

pub fn email_lookup() -> Definition {
    email().as_data_source()
}

pub fn verification() -> Definition {
    super::of_identity(DOMAIN)
        .planned_by(without_final_dot())
        .located_by("arn")
        .not_importable()
        .create(call("GetIdentityVerificationAttributes").via(DOMAIN, wait_until_verified))
        .read(status(DOMAIN).keeping(|_, it| it.text("VerificationStatus") == "Success"))
        .only_forgotten()
        .derive("arn", |cx| super::arn(cx, "domain"))
}

fn identity(name: &'static [&'static str]) -> Definition {
    super::of_identity(name)
        .located_by("arn")
        .read(status(name))
        .delete(call("DeleteIdentity").member(name[0], "Identity"))
        .derive_several(&["arn"], |cx| Value::object([("arn", super::arn(cx, name[0]))]))
}

fn status(name: &'static [&'static str]) -> Call {
    super::entry("GetIdentityVerificationAttributes", "VerificationAttributes", name)
}

fn without_final_dot() -> Rules {
    Rules::default().check("domain", |domain| checks::must(!domain.text().ends_with('.'), "not end in a dot"))
}

async fn wait_until_verified(cx: Context, _: Json) -> Result<Json> {
    let mut patience = cx.patience("SES to find the domain's verification record");
    loop {
        match cx.run(&status(DOMAIN)).await?.text("VerificationAttributes.VerificationStatus") {
            "Success" => return Ok(Json::Null),
            "" => return Err(Error::failed("SES has no identity for this domain.")),
            "Failed" => {
                return Err(Error::failed("SES has given up looking for the domain's verification record."));
            }
            _ => patience.pause().await?,
        }
    }
}
