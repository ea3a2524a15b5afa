//! A token that AWS's CLI saved at sign-in, and that whoever finds it about to expire renews for all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use aws_lc_rs::digest::{Algorithm, digest};
use serde_json::Value;

use super::cache::RENEW_AHEAD;
use super::document;

pub(super) struct TokenFile {
    path: PathBuf,
    /// A JSON pointer to the token's expiry.
    expiry: &'static str,
}

impl TokenFile {
    /// The file is named by a hash of the session's name.
    pub fn new(folder: &Path, session: &str, hash: &'static Algorithm, expiry: &'static str) -> Self {
        Self { path: folder.join(hex::encode(digest(hash, session.as_bytes())) + ".json"), expiry }
    }

    pub async fn fresh<Renewal>(&self, renew: impl FnOnce(Value) -> Renewal) -> Result<Value, String>
    where
        Renewal: Future<Output = Result<Value, String>>,
    {
        let token = self.read()?;
        if self.lasts(&token, RENEW_AHEAD) {
            return Ok(token);
        }
        // A refresh token may serve only once, and each alias of the provider is a process of its own.
        let _turn = self.lock_folder().await;
        let token = self.read()?;
        if self.lasts(&token, RENEW_AHEAD) {
            return Ok(token);
        }
        match renew(token.clone()).await {
            Ok(renewed) => {
                if let Err(error) = self.write(&renewed) {
                    log::warn!("cannot save the renewed token in {}: {error}", self.path.display());
                }
                Ok(renewed)
            }
            Err(_) if self.lasts(&token, Duration::ZERO) => Ok(token),
            Err(reason) => Err(format!("its token has expired, and cannot be renewed: {reason}")),
        }
    }

    fn lasts(&self, token: &Value, time: Duration) -> bool {
        token.pointer(self.expiry).and_then(document::time) > Some(SystemTime::now() + time)
    }

    fn read(&self) -> Result<Value, String> {
        let unreadable = |reason: String| format!("cannot read {}: {reason}", self.path.display());
        let bytes = fs::read(&self.path).map_err(|error| unreadable(error.to_string()))?;
        let token = document::parse(&bytes).map_err(unreadable)?;
        if token.pointer(self.expiry).and_then(document::time).is_none() {
            return Err(unreadable("it has no valid expiresAt".to_owned()));
        }
        Ok(token)
    }

    /// Whole or not at all, and readable only by its owner.
    fn write(&self, token: &Value) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(self.folder())?;
        file.write_all(token.to_string().as_bytes())?;
        file.persist(&self.path)?;
        Ok(())
    }

    /// `None` where folders cannot be locked.
    async fn lock_folder(&self) -> Option<File> {
        let folder = File::open(self.folder()).ok()?;
        tokio::task::spawn_blocking(move || folder.lock().ok().map(|()| folder)).await.ok()?
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}
