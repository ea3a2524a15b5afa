//! `aws_iam_user_login_profile`, whose password is made here.

use engine::{Context, Definition, Error, JsonExt, Result, Unique, call, minutes};
use planner::Rules;
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::holder::USER;
use crate::common::pgp::Recipient;

const GIVEN_ONCE: &[&str] = &["password", "encrypted_password", "key_fingerprint"];
const LONGEST: i64 = 128;
/// A password has one of each, which meets the strictest policy.
const CLASSES: [&str; 4] =
    ["abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789", "!@#$%^&*()_+-=[]{}|'"];

pub fn define() -> Definition {
    let get = || call("GetLoginProfile").at("LoginProfile");
    Definition::new(super::service(None))
        .planned_by(Rules::default().stays_null(GIVEN_ONCE))
        .named_by("user", "UserName")
        .unlocated()
        .unique(Unique::refused(&["user"], "EntityAlreadyExists", get().sends(&["user"])))
        .holds_data()
        .gone_on(super::NOT_FOUND)
        .create(call("CreateLoginProfile").via(&["password_length", "pgp_key"], create))
        .given_once(GIVEN_ONCE, |cx| cx.created.at("secrets").into())
        .read(get())
        .delete(call("DeleteLoginProfile"))
        .unreadable(&["password_length", "pgp_key"])
        .imported_with("encrypted_password", "")
        .imported_with("key_fingerprint", "")
        .derive("password_reset_required", reset_was_required)
}

/// AWS clears the flag once the user has chosen a password. As drift, that would replace the password.
fn reset_was_required(cx: &Context) -> Value {
    match cx.prior.get("password_reset_required") {
        Value::Null => cx.found["PasswordResetRequired"].as_bool().filter(|is_required| *is_required).into(),
        stored => stored.clone(),
    }
}

async fn create(cx: Context, mut input: Json) -> Result<Json> {
    let password = password(cx.get("password_length").int().min(LONGEST).try_into().unwrap_or_default())?;
    let secrets = match Recipient::named(&cx, cx.text("pgp_key")).await? {
        Some(recipient) => json!({
            "encrypted_password": recipient.encrypt(&password)?,
            "key_fingerprint": recipient.fingerprint(),
        }),
        None => json!({"password": password}),
    };
    input["Password"] = password.into();
    // A change of the policy takes a moment to spread.
    let create = USER.patient_call("CreateLoginProfile").retry_on("PasswordPolicyViolation", minutes(1));
    cx.send(&create, input).await?;
    Ok(json!({"secrets": secrets}))
}

fn password(length: usize) -> Result<String> {
    let alphabet = CLASSES.concat().into_bytes();
    let mut bytes = [0; 1024];
    loop {
        aws_lc_rs::rand::fill(&mut bytes).map_err(|_| Error::failed("The system gave no random bytes."))?;
        // Bytes past the alphabet are dropped, and not folded, so that each character is as likely.
        let characters = bytes.iter().filter_map(|byte| alphabet.get(usize::from(byte & 0x7f)));
        let password: String =
            characters.take(length.max(CLASSES.len())).map(|byte| char::from(*byte)).collect();
        if password.len() >= length && CLASSES.iter().all(|class| password.contains(|it| class.contains(it)))
        {
            return Ok(password);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_has_its_length_and_every_class() {
        for length in [5, 20, 128] {
            let made = password(length).unwrap();
            assert_eq!(made.len(), length);
            assert!(CLASSES.iter().all(|class| made.chars().any(|it| class.contains(it))));
            assert_ne!(made, password(length).unwrap());
        }
    }
}
