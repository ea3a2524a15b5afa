//! The region and the account that an object lives in.

use aws_client::partition_of;
use tfplugin::{Diagnostic, Value};

use crate::{Arn, Error, Implemented, Result, Session};

/// The attribute whose ARN says where an object lives.
#[derive(Clone, Copy)]
pub(crate) struct HomeArn {
    pub attribute: &'static str,
    /// False where another account can share the object with the caller.
    pub is_callers_own: bool,
}

pub(crate) struct Home {
    pub region: String,
    /// Why a not-found from here would not prove that the object is gone.
    pub doubt: Option<String>,
    pub warning: Option<Diagnostic>,
}

impl Home {
    /// Where a new object will be made, or a data source is read.
    pub fn of_new(session: &Session, ty: Implemented, config: &Value) -> Self {
        let chosen = Some(config.get("region")).filter(|region| ty.is_regional() && region.is_set());
        Self::at(chosen.map_or(&session.settings.region, Value::text))
    }

    /// Credentials hold in one partition only, and must not be sent to another.
    pub fn check_partition(session: &Session, ty: Implemented, config: &Value) -> Result<()> {
        let region = Self::of_new(session, ty, config).region;
        match [&region, &session.settings.region].map(|region| partition_of(region).id) {
            [chosen, providers] if chosen != providers => Err(Error::Failed(format!(
                "Its region {region} is in the partition {chosen}, but the provider's is in {providers}. \
                 Give it a provider of its own."
            ))),
            _ => Ok(()),
        }
    }

    fn at(region: &str) -> Self {
        Self { region: region.to_owned(), doubt: None, warning: None }
    }

    /// Where a stored object lives. Fails if that is in another account than the caller's.
    pub fn of(session: &Session, ty: Implemented, state: &Value, identity: &Value) -> Result<Self> {
        let home_arn = ty.definition.home;
        let arn = home_arn.and_then(|home| Arn::parse(state.get(home.attribute).text()));
        let mut home = Self::in_region(session, ty, state, arn);

        let Some(caller) = session.account.as_deref() else { return Ok(home) };
        let is_foreign = |account: &&str| !account.is_empty() && *account != caller;
        let recorded = identity.get("account_id").text();
        if let Some(account) = Some(recorded).filter(is_foreign) {
            return Err(Error::Failed(other_account(account, caller)));
        }
        if let Some(account) = arn.map(|arn| arn.account).filter(is_foreign) {
            if home_arn.is_some_and(|home| home.is_callers_own) {
                return Err(Error::Failed(other_account(account, caller)));
            }
            if recorded.is_empty() {
                home.doubt = Some(other_account(account, caller));
            }
        }
        Ok(home)
    }

    fn in_region(session: &Session, ty: Implemented, state: &Value, arn: Option<Arn>) -> Self {
        let providers = &session.settings.region;
        if !ty.is_regional() {
            return Self::at(providers);
        }
        match (state.get("region").text(), arn.map_or("", |arn| arn.region)) {
            ("", "") => Self { doubt: Some(unrecorded_region(providers)), ..Self::at(providers) },
            ("", region) if region != providers => {
                Self { warning: Some(other_region(ty, region, providers)), ..Self::at(region) }
            }
            ("", region) | (region, _) => Self::at(region),
        }
    }
}

fn other_account(stored: &str, caller: &str) -> String {
    format!(
        "The state holds this object in account {stored}, but the credentials are for account {caller}. \
         Sign in to account {stored}. To move to account {caller} on purpose, first forget the object with \
         `terraform state rm`."
    )
}

fn unrecorded_region(tried: &str) -> String {
    format!(
        "It was not found in {tried}, but its state is too old to say which region it was made in. \
         Check the provider's region. If the object is really gone, forget it with `terraform state rm`."
    )
}

fn other_region(ty: Implemented, region: &str, providers: &str) -> Diagnostic {
    Diagnostic::warning(
        format!("This {} is in {region}, not in the provider's region {providers}", ty.name()),
        format!(
            "Its state records no region, and its ARN names {region}, so it is managed there. \
             To say so in the configuration, set region = \"{region}\" on the resource."
        ),
    )
}
