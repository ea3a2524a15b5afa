//! IAM Identity Center: a role's credentials, in return for the token that `aws sso login` saved.

use async_trait::async_trait;
use aws_lc_rs::digest::SHA1_FOR_LEGACY_USE_ONLY;
use serde_json::{Value, json};

use super::token_file::TokenFile;
use super::{CredentialSource, Credentials, document};
use crate::shared_files::Profile;
use crate::{Api, Call, Client, Environment, ProfileSet};

const SETTINGS: [&str; 5] = ["sso_session", "sso_start_url", "sso_region", "sso_account_id", "sso_role_name"];

pub struct SsoRole {
    profile: String,
    /// What the token is saved under: the session's name, or in the older form the portal's URL.
    session: String,
    region: String,
    account: String,
    name: String,
}

impl SsoRole {
    pub(super) fn of(profile: Profile, profiles: &ProfileSet) -> Result<Option<Self>, String> {
        if SETTINGS.iter().all(|setting| profile.get(setting).is_none()) {
            return Ok(None);
        }
        let lacks = |what: &str| format!("the profile {:?} signs in by SSO, but has no {what}", profile.name);
        let required = |section: Profile, setting| section.owned(setting).ok_or_else(|| lacks(setting));
        let (session, portal) = match profile.get("sso_session") {
            Some(name) => {
                let section = profiles.section("sso-session", name);
                (name.to_owned(), section.ok_or_else(|| lacks(&format!("section [sso-session {name}]")))?)
            }
            None => (required(profile, "sso_start_url")?, profile),
        };
        Ok(Some(Self {
            profile: profile.name.to_owned(),
            session,
            region: required(portal, "sso_region")?,
            account: required(profile, "sso_account_id")?,
            name: required(profile, "sso_role_name")?,
        }))
    }
}

pub(super) struct Sso {
    role: SsoRole,
    client: Client,
    token: TokenFile,
}

impl Sso {
    pub fn new(role: SsoRole, client: &Client, environment: &Environment) -> Self {
        let folder = environment.expand_path("~/.aws/sso/cache");
        let token = TokenFile::new(&folder, &role.session, &SHA1_FOR_LEGACY_USE_ONLY, "/expiresAt");
        Self { role, client: client.anonymous(), token }
    }

    async fn credentials(&self) -> Result<Credentials, String> {
        let token = self.token.fresh(|token| self.renew(token)).await?;
        let SsoRole { account, name, .. } = &self.role;
        let input = json!({ "accessToken": document::text(&token, "accessToken")?, "accountId": account, "roleName": name });
        let output = self.call("sso", "GetRoleCredentials", input).await?;
        document::credentials(&output["roleCredentials"]).map_err(|reason| format!("AWS's reply: {reason}"))
    }

    async fn renew(&self, mut token: Value) -> Result<Value, String> {
        let mut input = json!({ "grantType": "refresh_token" });
        for name in ["refreshToken", "clientId", "clientSecret"] {
            input[name] = document::text(&token, name)?.into();
        }
        let output = self.call("sso-oidc", "CreateToken", input).await?;
        token["accessToken"] = document::text(&output, "accessToken")?.into();
        token["expiresAt"] = document::time_after(&output["expiresIn"])?;
        if let Ok(next) = document::text(&output, "refreshToken") {
            token["refreshToken"] = next.into();
        }
        Ok(token)
    }

    async fn call(
        &self,
        service: &'static str,
        operation: &'static str,
        input: Value,
    ) -> Result<Value, String> {
        let call = Call { service, region: self.role.region.clone(), operation, input };
        self.client.call(&call).await.map_err(|error| error.to_string())
    }
}

#[async_trait]
impl CredentialSource for Sso {
    async fn load(&self) -> Result<Credentials, String> {
        let profile = &self.role.profile;
        let failed = |reason| format!("SSO failed: {reason}. Run `aws sso login --profile {profile}`.");
        self.credentials().await.map_err(failed)
    }
}
