//! Chooses the provider's credentials, and assumes the roles that its block names.

use std::time::Duration;

use aws_client::Client;
use aws_client::credentials::{self, Chain, InstanceMetadata, Origin, Role, Surroundings, WebIdentityToken};
use tfplugin::{Diagnostic, Value};

use super::options::{text, texts};
use super::{Options, invalid};

pub const WEB_IDENTITY: &str = "assume_role_with_web_identity";

const HOW_TO_SUPPLY: &str = "Supply credentials in one of these ways:
  - set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY;
  - name a profile with AWS_PROFILE or `profile`, after `aws configure`, `aws login` or `aws sso login`;
  - run with a role, on EC2, in ECS or in EKS.";

/// How the provider will sign in. Choosing that makes no call.
pub struct SignIn {
    base: Chain,
    /// The `assume_role` blocks. Each role is assumed with the session of the one before.
    roles: Vec<Role>,
}

impl SignIn {
    pub fn choose(options: &Options) -> Result<Self, Diagnostic> {
        let base = match origin_in_block(options)? {
            Some(origin) => Chain { origin, roles: Vec::new() },
            None => Chain::find(&options.environment, &options.profiles).map_err(no_credentials)?,
        };
        Ok(Self { base, roles: roles(options)? })
    }

    pub fn starts_at_instance(&self) -> bool {
        matches!(self.base.origin, Origin::Instance)
    }

    pub fn is_the_instance(&self) -> bool {
        self.starts_at_instance() && self.base.roles.is_empty() && self.roles.is_empty()
    }

    /// A client whose credentials have been fetched once, so that any lack of them shows now.
    pub async fn client(
        self,
        options: &Options<'_>,
        anonymous: &Client,
        region: &str,
        metadata: &InstanceMetadata,
    ) -> Result<Client, Diagnostic> {
        let Options { environment, profiles, .. } = options;
        let sts_region = options.sts_region(region);
        let surroundings =
            Surroundings { client: anonymous, region, sts_region, environment, profiles, metadata };
        let mut client = anonymous.signing_with(self.base.source(surroundings).map_err(no_credentials)?);
        client.load_credentials().await.map_err(no_credentials)?;
        for role in self.roles {
            client = anonymous.signing_with(role.assumed_by(client, sts_region));
            let refused = |reason| Diagnostic::error("Cannot assume the IAM role", reason).at("assume_role");
            client.load_credentials().await.map_err(refused)?;
        }
        Ok(client)
    }
}

fn no_credentials(reason: String) -> Diagnostic {
    Diagnostic::error("No valid AWS credentials", format!("Cannot sign in: {reason}\n\n{HOW_TO_SUPPLY}"))
}

fn origin_in_block(options: &Options) -> Result<Option<Origin>, Diagnostic> {
    match (options.argument("access_key"), options.argument("secret_key"), options.argument("token")) {
        (Some(access_key), Some(secret_key), token) => {
            Ok(Some(Origin::Keys(credentials::keys(access_key, secret_key, token))))
        }
        (None, None, None) => options
            .block
            .get(WEB_IDENTITY)
            .items()
            .first()
            .map(|block| web_identity(options, block))
            .transpose(),
        _ => Err(Diagnostic::error(
            "Incomplete AWS credentials",
            "Set both `access_key` and `secret_key` in the provider block, or neither and no `token`.",
        )),
    }
}

fn web_identity(options: &Options, block: &Value) -> Result<Origin, Diagnostic> {
    let setting = |name, variable| text(block.get(name)).or(options.environment.get(variable));
    let arn = setting("role_arn", "AWS_ROLE_ARN");
    let arn = arn.ok_or_else(|| invalid(WEB_IDENTITY, "Set `role_arn`, or AWS_ROLE_ARN."))?;
    let session_name = setting("session_name", "AWS_ROLE_SESSION_NAME").map(str::to_owned);

    let file = setting("web_identity_token_file", "AWS_WEB_IDENTITY_TOKEN_FILE");
    let token = match (text(block.get("web_identity_token")), file) {
        (Some(token), _) => WebIdentityToken::Text(token.into()),
        (_, Some(path)) => WebIdentityToken::File(options.environment.expand_path(path)),
        _ => return Err(invalid(WEB_IDENTITY, "Set `web_identity_token` or `web_identity_token_file`.")),
    };
    Ok(Origin::WebIdentity(Role { session_name, ..role(arn, block, WEB_IDENTITY)? }.into(), token))
}

fn roles(options: &Options) -> Result<Vec<Role>, Diagnostic> {
    let blocks = options.block.get("assume_role").items();
    if options.has_lone_empty_role() {
        return Ok(Vec::new());
    }
    let missing = || invalid("assume_role", "Each block in a chain of roles needs a known `role_arn`.");
    blocks
        .iter()
        .map(|block| role(text(block.get("role_arn")).ok_or_else(missing)?, block, "assume_role"))
        .collect()
}

fn role(arn: &str, block: &Value, block_name: &str) -> Result<Role, Diagnostic> {
    let owned = |name| text(block.get(name)).map(str::to_owned);
    // Kept to match the peer, to which a map is unknown if any of its values is.
    let tags = block.get("tags");
    let tags = tags.entries().iter().filter(|(_, value)| tags.is_wholly_known() && !value.is_null());
    Ok(Role {
        arn: arn.to_owned(),
        session_name: owned("session_name"),
        duration: text(block.get("duration")).map(|text| duration(text, block_name)).transpose()?,
        policy: owned("policy"),
        policy_arns: texts(block.get("policy_arns")),
        external_id: owned("external_id"),
        source_identity: owned("source_identity"),
        tags: tags.map(|(key, value)| (key.clone(), value.text().to_owned())).collect(),
        transitive_tag_keys: texts(block.get("transitive_tag_keys")),
    })
}

fn duration(text: &str, block_name: &str) -> Result<Duration, Diagnostic> {
    let allowed = Role::SHORTEST_SESSION..=Role::LONGEST_SESSION;
    planner::parse_duration(text).filter(|duration| allowed.contains(duration)).ok_or_else(|| {
        invalid(block_name, format!("`duration` must be from \"15m\" to \"12h\", not {text:?}."))
    })
}
