//! Holds our messages against GnuPG, with keys that it makes on the spot.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::json;

use super::*;

const DAY: i64 = 24 * 60 * 60;

struct GnuPg(PathBuf);

impl GnuPg {
    fn run(&self, arguments: &str, input: &[u8]) -> Vec<u8> {
        let mut command = Command::new("gpg");
        command
            .env("GNUPGHOME", &self.0)
            .args(["--batch", "--quiet", "--no-permission-warning", "--passphrase="])
            .args(arguments.split(' '));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "gpg {arguments}");
        output.stdout
    }

    /// Returns the fingerprint.
    fn generate(&self, name: &str, primary: &str, subkeys: &[&str]) -> String {
        self.run(&format!("--quick-generate-key {name} {primary}"), b"");
        let listing =
            String::from_utf8(self.run(&format!("--with-colons --list-keys ={name}"), b"")).unwrap();
        let fingerprint =
            listing.lines().find_map(|line| line.strip_prefix("fpr")).unwrap().trim_matches(':');
        for subkey in subkeys {
            self.run(&format!("--quick-add-key {fingerprint} {subkey}"), b"");
        }
        fingerprint.to_lowercase()
    }
}

impl Drop for GnuPg {
    fn drop(&mut self) {
        let _ = Command::new("gpgconf").env("GNUPGHOME", &self.0).args(["--kill", "gpg-agent"]).status();
        let _ = std::fs::remove_dir_all(&self.0);
    }
}

#[test]
#[ignore = "needs GnuPG"]
fn gnupg_decrypts_what_is_encrypted_to_each_kind_of_key() {
    let gpg = GnuPg(std::env::temp_dir().join(engine::unique_id("pgp")));
    std::fs::create_dir(&gpg.0).unwrap();
    let kinds: [(&str, &[&str]); 6] = [
        ("rsa2048 sign,encr 2d", &[]),
        ("ed25519 sign 2d", &["rsa2048 encr never", "rsa2048 sign never"]),
        ("ed25519 sign never", &["cv25519 encr 2d"]),
        ("ed25519 sign 2d", &["nistp256 encr never"]),
        ("ed25519 sign 2d", &["nistp384 encr never"]),
        ("ed25519 sign 2d", &["nistp521 encr never"]),
    ];
    for (index, (primary, subkeys)) in kinds.into_iter().enumerate() {
        let fingerprint = gpg.generate(&format!("owner{index}"), primary, subkeys);
        let key = gpg.run(&format!("--export {fingerprint}"), b"");
        let now = jiff::Timestamp::now().as_second();
        let recipient = Recipient::parse(&key, now).unwrap_or_else(|error| panic!("{subkeys:?}: {error}"));
        let message = BASE64_STANDARD.decode(recipient.encrypt("a secret").unwrap()).unwrap();
        assert_eq!(gpg.run("--decrypt", &message), b"a secret", "{subkeys:?}");
        assert_eq!(recipient.fingerprint(), fingerprint);
        assert!(Recipient::parse(&key, now + 3 * DAY).is_err(), "{primary} {subkeys:?} has expired by then");

        let armoured = String::from_utf8(gpg.run(&format!("--armor --export {fingerprint}"), b"")).unwrap();
        let reply = json!({"them": [{"public_keys": {"primary": {"bundle": armoured}}}]});
        assert_eq!(keybase_key(reply.to_string().as_bytes()), Some(key));
    }
    let only_signs = gpg.generate("signer", "rsa2048 sign never", &[]);
    assert!(Recipient::parse(&gpg.run(&format!("--export {only_signs}"), b""), 0).is_err());
}

#[test]
fn what_is_no_key_is_refused() {
    let mut chance = fastrand::Rng::with_seed(1);
    for length in 0..200 {
        let header = [0xc6, chance.u8(..12), 4];
        let noise = std::iter::repeat_with(|| chance.u8(..)).take(length);
        let bytes: Vec<u8> = header.into_iter().chain(noise).collect();
        assert!(Recipient::parse(&bytes, 0).is_err());
    }
    assert_eq!(keybase_key(br#"{"them": [null]}"#), None);
}
