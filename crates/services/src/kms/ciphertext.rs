//! `aws_kms_ciphertext`, which encrypts, and `aws_kms_secrets`, which decrypts.

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::{Call, Context, Definition, Error, JsonExt, Result, call};
use planner::encodings::decode_base64;
use serde_json::json;
use tfplugin::Value;

pub fn define() -> Definition {
    Definition::new(super::service())
        .only_in_state()
        .create(encrypt(&["plaintext", "plaintext_wo"]))
        .given_once(&["ciphertext_blob"], |cx| {
            json!({"ciphertext_blob": cx.created["CiphertextBlob"]}).into()
        })
        .unreadable(&["context", "key_id", "plaintext"])
        .local(&["plaintext_wo", "plaintext_wo_version"])
}

pub fn lookup() -> Definition {
    Definition::new(super::service())
        .search(encrypt(&["plaintext"]))
        .unreadable(&["key_id"])
        .derive("id", |cx| cx.found.text("KeyId").into())
}

pub fn decrypted() -> Definition {
    decrypted_ephemeral().derive("id", |cx| Value::from(&*cx.region))
}

pub fn decrypted_ephemeral() -> Definition {
    Definition::new(super::service())
        .search(call("Decrypt").via(&["secret"], decrypt))
        .derive("plaintext", |cx| cx.found.at("plaintexts").into())
}

/// As with the peer, it is still in the schema, but can no longer be read.
pub fn retired() -> Definition {
    let refuse = |_| async { Err(Error::failed("This data source has been replaced by aws_kms_secrets.")) };
    Definition::new(super::service()).local(&["secret"]).side_read_with(&["id"], refuse)
}

fn encrypt(texts: &'static [&'static str]) -> Call {
    call("Encrypt").member("context", "EncryptionContext").adjust(texts, |cx, input| {
        let text = [cx.text("plaintext"), cx.text("plaintext_wo")].concat();
        input["Plaintext"] = BASE64_STANDARD.encode(text).into();
    })
}

async fn decrypt(cx: Context, _: serde_json::Value) -> Result<serde_json::Value> {
    let mut plaintexts = json!({});
    for secret in cx.get("secret").items() {
        let name = secret.get("name").text();
        let payload = decode_base64(secret.get("payload").text());
        let payload =
            payload.ok_or_else(|| Error::Failed(format!("The payload of {name} is not Base64.")))?;
        let given =
            |attribute| Some(secret.get(attribute)).filter(|value| value.is_set()).map(Value::to_json);
        let input = json!({
            "CiphertextBlob": BASE64_STANDARD.encode(payload),
            "EncryptionAlgorithm": given("encryption_algorithm"),
            "EncryptionContext": given("context"),
            "GrantTokens": given("grant_tokens"),
            "KeyId": given("key_id"),
        });
        let reply =
            cx.call("Decrypt", input).await.map_err(|error| Error::Failed(format!("{name}: {error}")))?;
        let bytes = decode_base64(reply.text("Plaintext")).unwrap_or_default();
        plaintexts[name] = String::from_utf8_lossy(&bytes).into();
    }
    Ok(json!({"plaintexts": plaintexts}))
}
