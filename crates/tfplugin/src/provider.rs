//! The calls of the protocol, as plain values. A provider never sees protobuf or msgpack.
//!
//! An absent identity is [`Value::Null`], in both directions.

use std::collections::BTreeMap;

use crate::{Diagnostic, Path, Type, Value, codec};

/// Something that has a schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject<'a> {
    Provider,
    ProviderMeta,
    Resource(&'a str),
    Identity(&'a str),
    Data(&'a str),
    Ephemeral(&'a str),
    List(&'a str),
    Action(&'a str),
    /// A function's parameter, by its position.
    Parameter(&'a str, usize),
    /// What a function returns.
    Returned(&'a str),
}

/// Calls arrive concurrently. A panic in one becomes an error diagnostic, and the others go on.
#[async_trait::async_trait]
pub trait Provider: Send + Sync + 'static {
    /// An encoded [`crate::proto::SchemaReply`], served as it is. The metadata and functions come from it
    /// too.
    fn schema(&self) -> &'static [u8];

    /// An encoded [`crate::proto::IdentitySchemasReply`].
    fn identity_schemas(&self) -> &'static [u8];

    /// The object type to decode and encode with; none if the provider has no such thing.
    fn type_of(&self, subject: Subject<'_>) -> Option<&Type>;

    async fn validate_provider(&self, config: Value) -> Vec<Diagnostic>;

    async fn configure(&self, request: ConfigureRequest) -> Vec<Diagnostic>;

    async fn validate_resource(&self, request: ValidateRequest) -> Vec<Diagnostic>;

    async fn validate_data(&self, request: ValidateRequest) -> Vec<Diagnostic>;

    async fn validate_ephemeral(&self, request: ValidateRequest) -> Vec<Diagnostic>;

    async fn validate_list(&self, request: ValidateRequest) -> Vec<Diagnostic>;

    /// Called for every stored object before anything else, even if its version is the current one.
    async fn upgrade_state(&self, request: UpgradeRequest) -> ValueResponse;

    async fn upgrade_identity(&self, request: UpgradeRequest) -> ValueResponse;

    async fn read(&self, request: ReadRequest) -> ObjectResponse;

    async fn plan(&self, request: PlanRequest) -> PlanResponse;

    async fn apply(&self, request: ApplyRequest) -> ApplyResponse;

    async fn import(&self, request: ImportRequest) -> ImportResponse;

    async fn move_state(&self, request: MoveRequest) -> ObjectResponse;

    async fn read_data(&self, request: ReadDataRequest) -> ValueResponse;

    /// What is opened is never renewed, and closing it does nothing.
    async fn open_ephemeral(&self, type_name: &str, config: Value) -> ValueResponse;

    async fn list(&self, request: ListRequest) -> ListResponse;

    async fn validate_action(&self, request: ValidateRequest) -> Vec<Diagnostic>;

    /// An action has nothing to plan, so this can only refuse it.
    async fn plan_action(&self, type_name: &str, config: Value) -> Vec<Diagnostic>;

    async fn invoke_action(&self, type_name: &str, config: Value) -> ActionResponse;

    /// The configuration that `-generate-config-out` writes for an object.
    async fn generate_config(&self, type_name: &str, state: Value) -> ValueResponse;

    /// The provider is not configured for this. The error is a sentence for the user.
    async fn call_function(&self, name: &str, arguments: Vec<Value>) -> Result<Value, String>;

    /// The user pressed Ctrl-C. Calls in flight should end soon, and still answer truthfully.
    async fn stop(&self);
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ConfigureRequest {
    pub cli_version: String,
    pub config: Value,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ValidateRequest {
    pub type_name: String,
    pub config: Value,
    /// Whether the CLI can keep write-only values out of the state. It says so for resources only.
    pub write_only_allowed: bool,
}

/// An object as a state file holds it, perhaps under an older schema.
#[derive(Clone, Debug, PartialEq)]
pub enum RawState {
    Json(Vec<u8>),
    /// Written by Terraform 0.11 or earlier.
    Flatmap(BTreeMap<String, String>),
}

impl RawState {
    /// Attributes that `ty` lacks are dropped, and missing ones are null. For a state that must be reshaped
    /// first, see [`Self::loosely`].
    pub fn decode(&self, ty: &Type) -> Result<Value, codec::Error> {
        match self {
            Self::Json(bytes) => codec::from_json(bytes, ty),
            Self::Flatmap(flat) => codec::from_flatmap(flat, ty),
        }
    }

    /// Everything that was stored, unchecked. `ty` only tells a flatmap's maps from its objects.
    pub fn loosely(&self, ty: &Type) -> Result<Value, codec::Error> {
        match self {
            Self::Json(bytes) => codec::untyped_json(bytes),
            Self::Flatmap(flat) => Ok(codec::loose_flatmap(flat, ty)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct UpgradeRequest {
    pub type_name: String,
    /// The schema version that `raw` was written under.
    pub version: i64,
    pub raw: RawState,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ValueResponse {
    pub value: Value,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadRequest {
    pub type_name: String,
    pub state: Value,
    pub identity: Value,
    pub private: Vec<u8>,
    pub provider_meta: Value,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ObjectResponse {
    /// Null if the object is gone.
    pub state: Value,
    pub identity: Value,
    pub private: Vec<u8>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlanRequest {
    pub type_name: String,
    /// Null for a create.
    pub prior: Value,
    /// The CLI's merge of the configuration with the prior state. Null for a destroy.
    pub proposed: Value,
    pub config: Value,
    pub identity: Value,
    pub private: Vec<u8>,
    pub provider_meta: Value,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlanResponse {
    pub planned: Value,
    pub requires_replace: Vec<Path>,
    pub identity: Value,
    pub private: Vec<u8>,
    pub legacy_type_system: bool,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ApplyRequest {
    pub type_name: String,
    /// Null for a create.
    pub prior: Value,
    /// Null for a destroy.
    pub planned: Value,
    pub config: Value,
    pub identity: Value,
    pub private: Vec<u8>,
    pub provider_meta: Value,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ApplyResponse {
    /// Stored even if there are errors.
    pub state: Value,
    pub identity: Value,
    pub private: Vec<u8>,
    pub legacy_type_system: bool,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportRequest {
    pub type_name: String,
    /// Empty for an import by identity.
    pub id: String,
    pub identity: Value,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportResponse {
    pub objects: Vec<ImportedObject>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Enough of an object for the read that follows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportedObject {
    pub type_name: String,
    pub state: Value,
    pub identity: Value,
    pub private: Vec<u8>,
}

/// A `moved` block between two types.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveRequest {
    pub type_name: String,
    /// Such as `registry.terraform.io/hashicorp/aws`.
    pub source_provider: String,
    pub source_type_name: String,
    pub source_version: i64,
    pub source_state: RawState,
    pub source_identity: Option<RawState>,
    pub source_identity_version: i64,
    pub source_private: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadDataRequest {
    pub type_name: String,
    pub config: Value,
    pub provider_meta: Value,
}

/// A `list` block of `terraform query`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListRequest {
    pub type_name: String,
    pub config: Value,
    pub include_state: bool,
    pub limit: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListResponse {
    pub objects: Vec<ListedObject>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListedObject {
    pub identity: Value,
    pub display_name: String,
    /// Null unless it was asked for.
    pub state: Value,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActionResponse {
    /// What was done, for the CLI to print.
    pub report: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
}
