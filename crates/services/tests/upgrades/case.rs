//! A state or an identity as some release stored it.

use std::fmt;

use catalog::{Kind, Schema};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use tfplugin::{Client, Diagnostic, Provider, RawState, UpgradeRequest, Value};

use crate::differences;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Case {
    pub type_name: String,
    /// The release that wrote it, and how it was filled in.
    pub origin: String,
    pub version: i64,
    pub is_identity: bool,
    pub is_flat: bool,
    pub stored: Json,
}

pub fn schema(name: &str) -> &'static Schema {
    catalog::schema(Kind::Resource, name).expect("a type in the catalog")
}

pub fn identity_version(name: &str) -> i64 {
    schema(name).identity.as_ref().map_or(0, |identity| identity.version)
}

impl Case {
    fn raw(&self) -> RawState {
        match self.is_flat {
            true => RawState::Flatmap(serde_json::from_value(self.stored.clone()).expect("a map of strings")),
            false => RawState::Json(self.stored.to_string().into()),
        }
    }

    pub fn ours(&self) -> Result<Value, Diagnostic> {
        let (schema, ty) = (schema(&self.type_name), services::find(Kind::Resource, &self.type_name));
        match self.is_identity {
            true => engine::upgrade_identity(schema, self.version, &self.raw()),
            false => engine::upgrade_state(schema, ty, self.version, &self.raw()),
        }
    }

    pub async fn ask(&self, peer: &Client) -> Result<Value, String> {
        let request =
            UpgradeRequest { type_name: self.type_name.clone(), version: self.version, raw: self.raw() };
        let response = match self.is_identity {
            true => peer.upgrade_identity(request).await,
            false => peer.upgrade_state(request).await,
        };
        match response.diagnostics.iter().find(|found| found.is_error()) {
            Some(error) => Err(format!("{} {}", error.summary, error.detail)),
            None => Ok(response.value),
        }
    }

    pub fn differences(&self, theirs: &Value) -> Vec<String> {
        let ours = match self.ours() {
            Ok(ours) => ours,
            Err(error) => return vec![format!("{self}: {}", error.detail)],
        };
        let differing = ours.entries().iter().filter(|(name, value)| theirs.get(name) != *value);
        let describe = |(name, value): (&String, &Value)| {
            format!("{self}: {name}: peer {}, ours {}", theirs.get(name).to_json(), value.to_json())
        };
        differing
            .filter(|(name, value)| !differences::is_meant(self, name, theirs.get(name), value))
            .map(describe)
            .collect()
    }
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let form = match (self.is_identity, self.is_flat) {
            (true, _) => "identity",
            (false, true) => "flatmap",
            (false, false) => "state",
        };
        write!(out, "{} {form} of version {} ({})", self.type_name, self.version, self.origin)
    }
}
