//! Encrypts a secret to the OpenPGP key that `pgp_key` names, so that the state need not hold it in the clear.
//!
//! This is only the framing of RFC 9580, for version 4 keys. The cryptography is aws-lc's, which TLS needs anyway.

mod key;
mod message;
mod packets;
#[cfg(test)]
mod tests;

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::{Context, Error, JsonExt, Result};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use planner::encodings::decode_base64;
use serde_json::Value as Json;

use key::Key;

const KEYBASE: &str = "https://keybase.io/_/api/1.0/user/lookup.json?fields=public_keys&usernames=";

pub struct Recipient {
    primary: Key,
    encrypting: Key,
}

impl Recipient {
    /// `pgp_key` is a public key in Base64, or `keybase:` and a user's name. None if it is empty.
    pub async fn named(cx: &Context, pgp_key: &str) -> Result<Option<Self>> {
        let key = match pgp_key.trim().strip_prefix("keybase:") {
            _ if pgp_key.is_empty() => return Ok(None),
            Some(user) => {
                let url = format!("{KEYBASE}{}", utf8_percent_encode(user, NON_ALPHANUMERIC));
                keybase_key(&cx.download(&url).await?)
                    .ok_or_else(|| unusable("Keybase has no key of that user"))?
            }
            None => decode_base64(pgp_key.trim())
                .ok_or_else(|| unusable("it must be a public key in Base64, with no armour"))?,
        };
        Self::parse(&key, jiff::Timestamp::now().as_second()).map(Some)
    }

    /// A key that this accepts has already encrypted something.
    fn parse(key: &[u8], now: i64) -> Result<Self> {
        let (primary, encrypting) = key::choose(key, now).map_err(unusable)?;
        let recipient = Self { primary, encrypting };
        recipient.encrypt("").map(|_| recipient)
    }

    pub fn fingerprint(&self) -> String {
        hex::encode(self.primary.fingerprint())
    }

    /// The message, in Base64.
    pub fn encrypt(&self, secret: &str) -> Result<String> {
        let cause = "it must be RSA of 2048 to 8192 bits, or ECDH on Curve25519 or a NIST curve";
        let message = message::encrypt(&self.encrypting, secret.as_bytes()).ok_or_else(|| unusable(cause))?;
        Ok(BASE64_STANDARD.encode(message))
    }
}

fn unusable(cause: &str) -> Error {
    Error::Failed(format!("Cannot encrypt to pgp_key: {cause}."))
}

/// Keybase gives a key in armour: headers, an empty line, Base64, and a checksum after `=`.
fn keybase_key(reply: &[u8]) -> Option<Vec<u8>> {
    let reply: Json = serde_json::from_slice(reply).ok()?;
    let lines = reply.text("them.public_keys.primary.bundle").trim().lines().map(str::trim);
    let body = lines.skip_while(|line| !line.is_empty()).take_while(|line| !line.starts_with(['=', '-']));
    decode_base64(&body.collect::<String>()).filter(|key| !key.is_empty())
}
