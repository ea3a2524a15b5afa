//! The material of an external key, which travels wrapped in a public key of AWS's.

use aws_lc_rs::key_wrap::{AES_256, AesKek, KeyWrapPadded};
use aws_lc_rs::rsa::{OAEP_SHA256_MGF1SHA256, OaepPublicEncryptingKey, PublicEncryptingKey};
use base64::prelude::{BASE64_STANDARD, Engine};
use engine::{Context, Definition, Error, JsonExt, Result};
use planner::encodings::decode_base64;
use planner::{Draft, Rules, checks, is, is_set};
use serde_json::json;
use tfplugin::Diagnostic;

use super::any_key;
use crate::common::time;

const MATERIAL: &str = "key_material_base64";
/// What RSA of 2048 bits has room for. An RSA key's material is longer.
const MOST_FOR_RSA: usize = 190;

pub fn declare(key: Definition) -> Definition {
    let pending = || is("key_state", &["PendingImport"]);
    key.after_create(&[MATERIAL], import_if_given)
        .update_with(&["valid_to"], change_expiry)
        .unreadable(&[MATERIAL])
        .only_when(pending().not(), &["enabled"])
        .only_when(pending().not().or(is_set(MATERIAL)), &["valid_to"])
}

pub fn rules() -> Rules {
    any_key::rules().check("valid_to", checks::rfc3339).same_when("valid_to", time::same).rule(stay_disabled)
}

fn stay_disabled(draft: &mut Draft) -> Result<(), Diagnostic> {
    let lacks_material = draft.prior.get("key_state").text() == "PendingImport";
    if lacks_material && draft.changed("enabled") && !draft.changed("valid_to") && !draft.changed(MATERIAL) {
        draft.keep("enabled");
        let advice = "It has no material, or that has expired. Importing material enables it.";
        draft.warn(Diagnostic::warning("This key cannot be enabled", advice).at("enabled"));
    }
    Ok(())
}

async fn import_if_given(cx: Context) -> Result<()> {
    if cx.get(MATERIAL).is_set() { import(cx).await } else { Ok(()) }
}

/// Only importing the same material again changes when it expires.
async fn change_expiry(cx: Context) -> Result<()> {
    if cx.get(MATERIAL).is_zero() {
        return Err(Error::failed("valid_to takes effect only with key_material_base64."));
    }
    import(cx).await
}

async fn import(mut cx: Context) -> Result<()> {
    let material = decode_base64(cx.text(MATERIAL));
    let material = material.ok_or_else(|| Error::failed("key_material_base64 is not Base64."))?;
    let algorithm =
        if material.len() > MOST_FOR_RSA { "RSA_AES_KEY_WRAP_SHA_256" } else { "RSAES_OAEP_SHA_256" };
    let input = json!({"KeyId": cx.id(), "WrappingAlgorithm": algorithm, "WrappingKeySpec": "RSA_2048"});
    let parameters = cx.send(&any_key::patient("GetParametersForImport"), input).await?;
    let wrapped = wrap(&material, parameters.text("PublicKey"));
    let wrapped = wrapped.ok_or_else(|| Error::failed("The key that AWS gave cannot wrap the material."))?;
    let valid_to = Some(cx.text("valid_to")).filter(|time| !time.is_empty());
    let input = json!({
        "KeyId": cx.id(),
        "ImportToken": parameters["ImportToken"],
        "EncryptedKeyMaterial": BASE64_STANDARD.encode(wrapped),
        "ExpirationModel": valid_to.map_or("KEY_MATERIAL_DOES_NOT_EXPIRE", |_| "KEY_MATERIAL_EXPIRES"),
        "ValidTo": valid_to,
    });
    cx.send(&any_key::patient("ImportKeyMaterial"), input).await?;
    cx.wait_until("the key to have its material", |key| Ok(key["KeyState"] != "PendingImport")).await
}

/// Long material is wrapped in a random AES key, which RSA wraps in turn.
fn wrap(material: &[u8], public_key: &str) -> Option<Vec<u8>> {
    let public_key = PublicEncryptingKey::from_der(&decode_base64(public_key)?).ok()?;
    let public_key = OaepPublicEncryptingKey::new(public_key).ok()?;
    let with_rsa = |secret: &[u8]| {
        let mut wrapped = vec![0; public_key.ciphertext_size()];
        Some(public_key.encrypt(&OAEP_SHA256_MGF1SHA256, secret, &mut wrapped, None).ok()?.to_vec())
    };
    if material.len() <= MOST_FOR_RSA {
        return with_rsa(material);
    }
    let (mut aes_key, mut room) = ([0; 32], vec![0; material.len() + 16]);
    aws_lc_rs::rand::fill(&mut aes_key).ok()?;
    let wrapped = AesKek::new(&AES_256, &aes_key).ok()?.wrap_with_padding(material, &mut room).ok()?;
    Some([&with_rsa(&aes_key)?, &*wrapped].concat())
}
