//! The standard search for credentials: the environment, the shared files, a container, an instance.
//!
//! It is made once. A renewal asks the same source again, so it cannot slip to another identity.

use std::time::Duration;

use super::container::Container;
use super::login::Login;
use super::process::Process;
use super::profile_keys::{self, ProfileKeys};
use super::sso::{Sso, SsoRole};
use super::{CredentialSource, Credentials, InstanceMetadata, Role, WebIdentityToken, keys};
use crate::shared_files::Profile;
use crate::{Client, Environment, ProfileSet};

/// A profile can have only one of these. All but the last need a role.
const SOURCES: [&str; 4] =
    ["source_profile", "credential_source", "web_identity_token_file", "credential_process"];

/// Where the first credentials come from, and the roles that are then assumed in turn.
pub struct Chain {
    pub origin: Origin,
    pub roles: Vec<Role>,
}

pub enum Origin {
    Keys(Credentials),
    /// The keys of the profile with this name.
    Profile(String),
    WebIdentity(Box<Role>, WebIdentityToken),
    Sso(SsoRole),
    /// The session that `aws login` saved under this name.
    Login(String),
    Process(String),
    Container,
    Instance,
}

/// What the sources draw on.
pub struct Surroundings<'a> {
    /// Needs no credentials. It lends its settings and connections.
    pub client: &'a Client,
    pub region: &'a str,
    /// Where roles are assumed.
    pub sts_region: &'a str,
    pub environment: &'a Environment,
    pub profiles: &'a ProfileSet,
    pub metadata: &'a InstanceMetadata,
}

impl Chain {
    /// A profile that was asked for outranks keys in the environment, as `AWS_PROFILE` does not.
    pub fn find(environment: &Environment, profiles: &ProfileSet) -> Result<Self, String> {
        if !profiles.was_asked_for
            && let Some(origin) = environment_origin(environment)?
        {
            return Ok(Self { origin, roles: Vec::new() });
        }
        let mut profile = profiles.selected();
        let mut visited = Vec::new();
        let mut roles = Vec::new();
        let origin = loop {
            let (name, is_source) = (profile.name, !visited.is_empty());
            let has_keys = profile_keys::of(profile)?.is_some();
            // A profile can be its own source, if it has keys or signs in by SSO.
            if visited.contains(&name) {
                let own = if has_keys {
                    Some(Origin::Profile(name.to_owned()))
                } else {
                    SsoRole::of(profile, profiles)?.map(Origin::Sso)
                };
                break own.ok_or_else(|| {
                    format!("the profile {name:?} is its own source, through source_profile")
                })?;
            }
            visited.push(name);
            roles.extend(role_of(profile)?);
            match profile.get("source_profile") {
                Some(source) if !(is_source && has_keys) => profile = profiles.named(source)?,
                _ if has_keys => break Origin::Profile(name.to_owned()),
                _ => match origin_of(profile, &mut roles, environment, profiles)? {
                    Some(origin) => break origin,
                    None if is_source => {
                        return Err(format!("the source profile {name:?} has no credentials"));
                    }
                    None if Container::is_announced(environment) => break Origin::Container,
                    None => break Origin::Instance,
                },
            }
        };
        roles.reverse();
        Ok(Self { origin, roles })
    }

    pub fn source(self, surroundings: Surroundings) -> Result<Box<dyn CredentialSource>, String> {
        let Surroundings { client, region, sts_region, environment, profiles, metadata } = surroundings;
        let mut source: Box<dyn CredentialSource> = match self.origin {
            Origin::Keys(keys) => Box::new(keys),
            Origin::Profile(name) => Box::new(ProfileKeys::new(profiles, name)),
            Origin::WebIdentity(role, token) => role.assumed_with(token, client.anonymous(), sts_region),
            Origin::Sso(role) => Box::new(Sso::new(role, client, environment)),
            Origin::Login(session) => Box::new(Login::new(&session, client, region, environment)),
            Origin::Process(command) => Box::new(Process(command)),
            Origin::Container => Box::new(Container::new(client, environment)?),
            Origin::Instance => Box::new(metadata.clone()),
        };
        for role in self.roles {
            source = role.assumed_by(client.signing_with(source), sts_region);
        }
        Ok(source)
    }
}

fn environment_origin(environment: &Environment) -> Result<Option<Origin>, String> {
    if let Some(keys) = environment_keys(environment) {
        return Ok(Some(Origin::Keys(keys)));
    }
    let Some(path) = environment.get("AWS_WEB_IDENTITY_TOKEN_FILE") else { return Ok(None) };
    let arn = environment.get("AWS_ROLE_ARN");
    let role = Role {
        arn: arn.ok_or("AWS_WEB_IDENTITY_TOKEN_FILE is set, but AWS_ROLE_ARN is not")?.to_owned(),
        session_name: environment.get("AWS_ROLE_SESSION_NAME").map(str::to_owned),
        ..Role::default()
    };
    Ok(Some(Origin::WebIdentity(role.into(), WebIdentityToken::File(environment.expand_path(path)))))
}

fn environment_keys(environment: &Environment) -> Option<Credentials> {
    let access_key = environment.first(&["AWS_ACCESS_KEY_ID", "AWS_ACCESS_KEY"])?;
    let secret_key = environment.first(&["AWS_SECRET_ACCESS_KEY", "AWS_SECRET_KEY"])?;
    Some(keys(access_key, secret_key, environment.get("AWS_SESSION_TOKEN")))
}

/// For a profile with neither keys nor a source profile. A web identity takes its role from `roles`.
fn origin_of(
    profile: Profile,
    roles: &mut Vec<Role>,
    environment: &Environment,
    profiles: &ProfileSet,
) -> Result<Option<Origin>, String> {
    if let Some(source) = profile.get("credential_source") {
        let origin = match source {
            "Environment" => environment_keys(environment).map(Origin::Keys).ok_or("it has no keys"),
            "EcsContainer" => Ok(Origin::Container),
            "Ec2InstanceMetadata" => Ok(Origin::Instance),
            _ => Err("it must be Environment, EcsContainer or Ec2InstanceMetadata"),
        };
        return origin.map(Some).map_err(|reason| format!("credential_source = {source}: {reason}"));
    }
    if let Some(path) = profile.get("web_identity_token_file") {
        let token = WebIdentityToken::File(environment.expand_path(path));
        return Ok(roles.pop().map(|role| Origin::WebIdentity(role.into(), token)));
    }
    let sso = SsoRole::of(profile, profiles)?.map(Origin::Sso);
    let login = profile.owned("login_session").map(Origin::Login);
    Ok(sso.or(login).or(profile.owned("credential_process").map(Origin::Process)))
}

fn role_of(profile: Profile) -> Result<Option<Role>, String> {
    let fault = |what: &str| format!("the profile {:?} {what}", profile.name);
    let sources: Vec<&str> = SOURCES.into_iter().filter(|source| profile.get(source).is_some()).collect();
    if sources.len() > 1 {
        return Err(fault(&format!("may have only one of {}", sources.join(" and "))));
    }
    let Some(arn) = profile.owned("role_arn") else {
        return match sources[..] {
            [] | ["credential_process"] => Ok(None),
            _ => Err(fault(&format!("has {}, but no role_arn", sources[0]))),
        };
    };
    if profile.get("mfa_serial").is_some() {
        return Err(fault("sets mfa_serial, but a provider cannot ask for a code"));
    }
    let seconds = profile.get("duration_seconds").map(str::parse).transpose();
    let seconds = seconds.map_err(|_| fault("has a duration_seconds that is not a number"))?;
    Ok(Some(Role {
        arn,
        session_name: profile.owned("role_session_name"),
        external_id: profile.owned("external_id"),
        duration: seconds.map(|seconds| Duration::from_secs(seconds).max(Role::SHORTEST_SESSION)),
        ..Role::default()
    }))
}
