//! Finds, in an exported public key, the part that messages are encrypted to.
//!
//! Its signatures are read but not verified: whoever could forge one could as well swap the whole key.

use aws_lc_rs::digest::{SHA1_FOR_LEGACY_USE_ONLY, digest};

use super::packets::Reader;

const SIGNATURE: usize = 2;
const PRIMARY_KEY: usize = 6;
const SUBKEY: usize = 14;
const MAY_ENCRYPT: usize = 0x04 | 0x08;

#[derive(Clone)]
pub struct Key {
    packet: Vec<u8>,
    created: usize,
    pub algorithm: usize,
    pub material: Vec<u8>,
    /// What its owner last signed about it.
    terms: Signature,
    is_revoked: bool,
}

#[derive(Clone, Default)]
struct Signature {
    kind: usize,
    created: usize,
    /// The end of the signer's fingerprint.
    issuer: Vec<u8>,
    /// In seconds from the key's creation; 0 is for ever.
    lifetime: usize,
    uses: Option<usize>,
}

/// The primary key, and the newest key that may encrypt.
pub fn choose(exported: &[u8], now: i64) -> Result<(Key, Key), &'static str> {
    let keys = keys_in(exported).unwrap_or_default();
    let (primary, subkeys) = keys.split_first().ok_or("it is not an OpenPGP public key of version 4")?;
    if !primary.is_valid(now) {
        return Err("it has expired, or is revoked");
    }
    let may_encrypt = |key: &&Key| key.is_valid(now) && key.terms.allow_encryption();
    let subkey = subkeys.iter().filter(may_encrypt).max_by_key(|key| key.terms.created);
    let chosen = subkey.or(Some(primary).filter(may_encrypt));
    Ok((primary.clone(), chosen.ok_or("it has no valid key for encryption")?.clone()))
}

/// The first primary key, then its subkeys.
fn keys_in(exported: &[u8]) -> Option<Vec<Key>> {
    let (mut reader, mut keys) = (Reader(exported), Vec::<Key>::new());
    while !reader.0.is_empty() {
        match (reader.packet()?, keys.is_empty()) {
            ((PRIMARY_KEY, body), true) | ((SUBKEY, body), false) => keys.push(Key::parse(body)?),
            ((PRIMARY_KEY, _), false) => break,
            ((SIGNATURE, body), false) => {
                let owner = keys.first()?.fingerprint();
                if let Some(signature) = Signature::parse(body).filter(|it| owner.ends_with(&it.issuer)) {
                    keys.last_mut()?.heed(signature);
                }
            }
            (_, true) => return None,
            _ => {}
        }
    }
    Some(keys)
}

impl Key {
    fn parse(packet: &[u8]) -> Option<Self> {
        let mut reader = Reader(packet);
        reader.number(1).filter(|version| *version == 4)?;
        let (created, algorithm) = (reader.number(4)?, reader.number(1)?);
        let framed = [&[0x99][..], &u16::try_from(packet.len()).ok()?.to_be_bytes(), packet].concat();
        let (material, terms) = (reader.0.to_vec(), Signature::default());
        Some(Self { packet: framed, created, algorithm, material, terms, is_revoked: false })
    }

    pub fn fingerprint(&self) -> Vec<u8> {
        digest(&SHA1_FOR_LEGACY_USE_ONLY, &self.packet).as_ref().to_vec()
    }

    fn heed(&mut self, signature: Signature) {
        match signature.kind {
            0x20 | 0x28 => self.is_revoked = true,
            0x10..=0x13 | 0x18 if signature.created >= self.terms.created => self.terms = signature,
            _ => {}
        }
    }

    fn is_valid(&self, now: i64) -> bool {
        let age = usize::try_from(now).unwrap_or_default().saturating_sub(self.created);
        !self.is_revoked && (self.terms.lifetime == 0 || age < self.terms.lifetime)
    }
}

impl Signature {
    /// Old keys name no uses, and so allow all.
    fn allow_encryption(&self) -> bool {
        !self.issuer.is_empty() && self.uses.is_none_or(|uses| uses & MAY_ENCRYPT != 0)
    }

    fn parse(packet: &[u8]) -> Option<Self> {
        let mut reader = Reader(packet);
        reader.number(1).filter(|version| *version == 4)?;
        let mut signature = Self { kind: reader.number(1)?, ..Self::default() };
        let _algorithms = reader.take(2)?;
        for is_signed in [true, false] {
            let mut subpackets = Reader(reader.counted(2)?);
            while !subpackets.0.is_empty() {
                let mut subpacket = Reader(subpackets.sized()?);
                match (subpacket.number(1)? & 0x7f, is_signed) {
                    (2, true) => signature.created = subpacket.number(4)?,
                    (9, true) => signature.lifetime = subpacket.number(4)?,
                    (27, true) => signature.uses = subpacket.number(1),
                    (16, _) => signature.issuer = subpacket.0.to_vec(),
                    (33, _) => signature.issuer = subpacket.0.get(1..)?.to_vec(),
                    _ => {}
                }
            }
        }
        Some(signature).filter(|signature| !signature.issuer.is_empty())
    }
}
