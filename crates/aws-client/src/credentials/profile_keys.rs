//! Keys that are written in a profile.

use std::sync::atomic::{AtomicBool, Ordering};

use async_trait::async_trait;

use super::{CredentialSource, Credentials, keys};
use crate::ProfileSet;
use crate::shared_files::Profile;

pub(super) fn of(profile: Profile) -> Result<Option<Credentials>, String> {
    match (profile.get("aws_access_key_id"), profile.get("aws_secret_access_key")) {
        (Some(access_key), Some(secret_key)) => {
            Ok(Some(keys(access_key, secret_key, profile.get("aws_session_token"))))
        }
        (None, None) => Ok(None),
        _ => Err(format!(
            "the profile {:?} has partial credentials: aws_access_key_id and aws_secret_access_key \
             must be in the same file",
            profile.name
        )),
    }
}

/// A renewal reads the files again, so it finds keys that another program has rewritten.
pub(super) struct ProfileKeys {
    profiles: ProfileSet,
    name: String,
    was_loaded: AtomicBool,
}

impl ProfileKeys {
    pub fn new(profiles: &ProfileSet, name: String) -> Self {
        Self { profiles: profiles.clone(), name, was_loaded: false.into() }
    }

    fn within(&self, profiles: &ProfileSet) -> Result<Credentials, String> {
        of(profiles.named(&self.name)?)?.ok_or_else(|| format!("the profile {:?} has no keys", self.name))
    }
}

#[async_trait]
impl CredentialSource for ProfileKeys {
    async fn load(&self) -> Result<Credentials, String> {
        if self.was_loaded.swap(true, Ordering::Relaxed) {
            self.within(&self.profiles.read_again()?)
        } else {
            self.within(&self.profiles)
        }
    }
}
