//! An encrypted message: a random session key for the recipient, then the text under that key.

use aws_lc_rs::agreement::{self, EphemeralPrivateKey, UnparsedPublicKey};
use aws_lc_rs::cipher::{AES_128, AES_192, AES_256, EncryptingKey, EncryptionContext, UnboundCipherKey};
use aws_lc_rs::digest::{self, digest};
use aws_lc_rs::rand::{self, SystemRandom};
use aws_lc_rs::rsa::{Pkcs1PublicEncryptingKey, PublicEncryptingKey, PublicKeyComponents};

use super::key::Key;
use super::packets::{Reader, integer, packet};

const AES_256_ID: u8 = 9;
const ECDH: u8 = 18;

/// None if the key is of a kind that is not supported, or is malformed.
pub fn encrypt(key: &Key, text: &[u8]) -> Option<Vec<u8>> {
    let session_key: [u8; 32] = random()?;
    let checksum: u16 = session_key.iter().copied().map(u16::from).sum();
    let described = [&[AES_256_ID][..], &session_key, &checksum.to_be_bytes()].concat();
    let algorithm = u8::try_from(key.algorithm).ok()?;
    let wrapped = match algorithm {
        1 | 2 => wrap_with_rsa(key, &described)?,
        ECDH => wrap_with_ecdh(key, &described)?,
        _ => return None,
    };
    let for_recipient = [&[3], key.fingerprint().get(12..)?, &[algorithm], &wrapped].concat();
    Some([packet(1, &for_recipient)?, packet(18, &protected(&session_key, text)?)?].concat())
}

fn random<const SIZE: usize>() -> Option<[u8; SIZE]> {
    let mut bytes = [0; SIZE];
    rand::fill(&mut bytes).ok().map(|()| bytes)
}

/// A random block takes the place of an IV, and a hash at the end shows tampering.
fn protected(session_key: &[u8], text: &[u8]) -> Option<Vec<u8>> {
    let block: [u8; 16] = random()?;
    // Binary data, with no file name and no date.
    let literal = packet(11, &[b"b\0\0\0\0\0", text].concat())?;
    let mut body = [&block, &block[14..], &literal, &[0xd3, 20]].concat();
    body.extend(digest(&digest::SHA1_FOR_LEGACY_USE_ONLY, &body).as_ref());
    let cipher = EncryptingKey::cfb128(UnboundCipherKey::new(&AES_256, session_key).ok()?).ok()?;
    cipher.less_safe_encrypt(&mut body, EncryptionContext::Iv128([0; 16].into())).ok()?;
    Some([vec![1], body].concat())
}

fn wrap_with_rsa(key: &Key, session_key: &[u8]) -> Option<Vec<u8>> {
    let mut material = Reader(&key.material);
    let components = PublicKeyComponents { n: material.integer()?, e: material.integer()? };
    let public: PublicEncryptingKey = components.try_into().ok()?;
    let public = Pkcs1PublicEncryptingKey::new(public).ok()?;
    let mut wrapped = vec![0; public.ciphertext_size()];
    integer(public.encrypt(session_key, &mut wrapped).ok()?)
}

fn wrap_with_ecdh(key: &Key, session_key: &[u8]) -> Option<Vec<u8>> {
    let mut material = Reader(&key.material);
    let (oid, point, derivation) = (material.counted(1)?, material.integer()?, material.counted(1)?);
    // A point of Curve25519 has a byte in front, which says that it is in that curve's own form.
    let (curve, mark): (_, &[u8]) = match oid {
        [0x2b, 6, 1, 4, 1, 0x97, 0x55, 1, 5, 1] => (&agreement::X25519, &[0x40]),
        [0x2a, 0x86, 0x48, 0xce, 0x3d, 3, 1, 7] => (&agreement::ECDH_P256, &[]),
        [0x2b, 0x81, 4, 0, 0x22] => (&agreement::ECDH_P384, &[]),
        [0x2b, 0x81, 4, 0, 0x23] => (&agreement::ECDH_P521, &[]),
        _ => return None,
    };
    let hash = match derivation.get(1)? {
        8 => &digest::SHA256,
        9 => &digest::SHA384,
        10 => &digest::SHA512,
        _ => return None,
    };
    let (cipher, key_size) = match derivation.get(2)? {
        7 => (&AES_128, 16),
        8 => (&AES_192, 24),
        9 => (&AES_256, 32),
        _ => return None,
    };
    let ours = EphemeralPrivateKey::generate(curve, &SystemRandom::new()).ok()?;
    let our_point = [mark, ours.compute_public_key().ok()?.as_ref()].concat();
    let theirs = UnparsedPublicKey::new(curve, point.strip_prefix(mark)?);
    let shared = agreement::agree_ephemeral(ours, theirs, (), |shared| Ok(shared.to_vec())).ok()?;

    let counted_oid = key.material.get(..=oid.len())?;
    let parties = [counted_oid, &[ECDH, 3], derivation, b"Anonymous Sender    ", &key.fingerprint()].concat();
    let derived = digest(hash, &[&[0, 0, 0, 1], &shared[..], &parties].concat());
    let wrapping = UnboundCipherKey::new(cipher, derived.as_ref().get(..key_size)?).ok()?;
    // The 35 bytes of the session key are padded to 40, and wrapping adds 8.
    let wrapped = wrap_with_aes(wrapping, &[session_key, &[5; 5]].concat())?;
    Some([integer(&our_point)?, vec![48], wrapped].concat())
}

/// RFC 3394. aws-lc's own lacks AES-192, which keys on P-384 ask for.
fn wrap_with_aes(key: UnboundCipherKey, secret: &[u8]) -> Option<Vec<u8>> {
    let cipher = EncryptingKey::ecb(key).ok()?;
    let (mut check, mut parts) = (0xa6a6_a6a6_a6a6_a6a6_u64, secret.as_chunks::<8>().0.to_vec());
    for (step, index) in (1..).zip((0..parts.len()).cycle().take(6 * parts.len())) {
        let mut block = [check.to_be_bytes(), parts[index]];
        cipher.encrypt(block.as_flattened_mut()).ok()?;
        (check, parts[index]) = (u64::from_be_bytes(block[0]) ^ step, block[1]);
    }
    Some([&check.to_be_bytes(), parts.as_flattened()].concat())
}
