//! Keeps credentials between calls, and renews them before they expire.

use std::time::{Duration, SystemTime};

use tokio::sync::Mutex;

use super::{CredentialSource, Credentials};

pub(super) const RENEW_AHEAD: Duration = Duration::from_secs(5 * 60);
/// Credentials that are born close to their expiry are still used for this long.
const MIN_USE: Duration = Duration::from_secs(10);

pub(crate) struct Cache {
    source: Box<dyn CredentialSource>,
    /// Locked while the source is asked, so that calls in flight share one renewal.
    held: Mutex<Option<Held>>,
}

struct Held {
    credentials: Credentials,
    /// `None` for credentials that name no expiry.
    renew_at: Option<SystemTime>,
}

impl Held {
    fn new(credentials: Credentials) -> Self {
        let early = |expiry: SystemTime| expiry.checked_sub(RENEW_AHEAD).unwrap_or(expiry);
        let renew_at = credentials.expiry().map(|expiry| early(expiry).max(SystemTime::now() + MIN_USE));
        Self { credentials, renew_at }
    }
}

impl Cache {
    pub fn new(source: Box<dyn CredentialSource>) -> Self {
        Self { source, held: Mutex::new(None) }
    }

    pub async fn get(&self) -> Result<Credentials, String> {
        let mut held = self.held.lock().await;
        if let Some(held) = &*held
            && held.renew_at.is_none_or(|time| SystemTime::now() < time)
        {
            return Ok(held.credentials.clone());
        }
        let credentials = match (self.load().await, &*held) {
            (Ok(fresh), _) => fresh,
            // An early renewal that fails is no reason to stop while the old ones last.
            (Err(_), Some(old)) if old.credentials.expiry() > Some(SystemTime::now()) => {
                old.credentials.clone()
            }
            (Err(reason), _) => return Err(reason),
        };
        *held = Some(Held::new(credentials.clone()));
        Ok(credentials)
    }

    /// Replaces credentials that AWS has called expired, unless another call already has.
    pub async fn renew(&self, refused: &Credentials) -> Result<(), String> {
        let mut held = self.held.lock().await;
        if held.as_ref().is_some_and(|held| !are_same(&held.credentials, refused)) {
            return Ok(());
        }
        let fresh = self.load().await?;
        if are_same(&fresh, refused) {
            return Err("their source has no newer ones. Sign in again, or supply new keys.".to_owned());
        }
        *held = Some(Held::new(fresh));
        Ok(())
    }

    async fn load(&self) -> Result<Credentials, String> {
        let credentials = self.source.load().await?;
        // These two go into headers, and the signer panics on what a header cannot hold.
        let sent = [credentials.access_key_id(), credentials.session_token().unwrap_or_default()];
        if sent.iter().any(|text| !text.bytes().all(|byte| byte.is_ascii_graphic())) {
            return Err("the access key or session token holds a space, a line break or the like".to_owned());
        }
        Ok(credentials)
    }
}

fn are_same(left: &Credentials, right: &Credentials) -> bool {
    left.access_key_id() == right.access_key_id() && left.session_token() == right.session_token()
}
