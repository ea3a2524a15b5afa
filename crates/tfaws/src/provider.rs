//! Answers the protocol's calls with the catalog, the planner and the engine.

mod functions;

use std::sync::{Arc, PoisonError, RwLock};

use catalog::{Dialect, Kind, Schema};
use engine::{Change, Implemented, ImportKey, Session, Stored};
use planner::{Planner, Rules, Settings};
use tfplugin::{
    ApplyRequest, ApplyResponse, ConfigureRequest, Diagnostic, ImportRequest, ImportResponse, ImportedObject,
    ListRequest, ListResponse, MoveRequest, ObjectResponse, PlanRequest, PlanResponse, Provider,
    ReadDataRequest, ReadRequest, Subject, Type, UpgradeRequest, ValidateRequest, Value, ValueResponse,
    async_trait,
};
use tokio_util::sync::CancellationToken;

use crate::{connection, tag_settings};

#[derive(Default)]
pub struct AwsProvider {
    session: RwLock<Option<Arc<Session>>>,
    stop: CancellationToken,
}

impl AwsProvider {
    fn prepare(&self, kind: Kind, name: &str) -> Result<(Arc<Session>, Implemented), Diagnostic> {
        let ty = implemented(kind, name)?;
        let session = self.session.read().unwrap_or_else(PoisonError::into_inner).clone();
        let unconfigured = || {
            Diagnostic::error("The provider is not configured", "Its configuration failed or was skipped.")
        };
        Ok((session.ok_or_else(unconfigured)?, ty))
    }

    async fn look_up(&self, kind: Kind, name: &str, config: &Value) -> ValueResponse {
        match self.prepare(kind, name) {
            Ok((session, ty)) => {
                let read = session.read_data(ty, config).await;
                ValueResponse { value: read.state, diagnostics: read.diagnostics }
            }
            Err(error) => value_response(Err(error)),
        }
    }
}

#[async_trait]
impl Provider for AwsProvider {
    fn schema(&self) -> &'static [u8] {
        catalog::SCHEMA_REPLY
    }

    fn identity_schemas(&self) -> &'static [u8] {
        catalog::IDENTITY_SCHEMAS_REPLY
    }

    fn type_of(&self, subject: Subject<'_>) -> Option<&Type> {
        catalog::type_of(subject)
    }

    async fn validate_provider(&self, config: Value) -> Vec<Diagnostic> {
        let mut diagnostics =
            Planner { schema: catalog::provider(), rules: &Rules::default() }.validate(&config);
        diagnostics.extend(recreated_types(&config).err());
        diagnostics
    }

    async fn configure(&self, ConfigureRequest { config, cli_version }: ConfigureRequest) -> Vec<Diagnostic> {
        let recreated = match recreated_types(&config) {
            Ok(types) => types,
            Err(error) => return vec![error],
        };
        let connecting = connection::connect(&config, &cli_version);
        let connection = match self.stop.run_until_cancelled(connecting).await {
            Some(Ok(connection)) => connection,
            Some(Err(error)) => return vec![error],
            None => {
                return vec![Diagnostic::error("Cannot configure the provider", "The run was interrupted.")];
            }
        };
        let as_text = |(name, value): (std::ffi::OsString, std::ffi::OsString)| {
            name.into_string().ok().zip(value.into_string().ok())
        };
        let environment: Vec<_> = std::env::vars_os().filter_map(as_text).collect();
        let settings = Settings { region: connection.region, ..tag_settings::read(&config, &environment) };
        let session = Session::new(connection.client, settings, connection.account, self.stop.clone());
        *self.session.write().unwrap_or_else(PoisonError::into_inner) =
            Some(Arc::new(session.recreating_in_place(recreated)));
        connection.warnings
    }

    async fn validate_resource(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        let mut diagnostics = validate(Kind::Resource, &request);
        if let (false, Ok(schema)) = (request.write_only_allowed, schema_of(&request.type_name)) {
            diagnostics.extend(engine::refuse_write_only(schema, &request.config));
        }
        diagnostics
    }

    async fn validate_data(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        validate(Kind::Data, &request)
    }

    async fn validate_ephemeral(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        validate(Kind::Ephemeral, &request)
    }

    async fn validate_list(
        &self,
        ValidateRequest { type_name, config, .. }: ValidateRequest,
    ) -> Vec<Diagnostic> {
        let validate = |schema| Planner { schema, rules: &Rules::default() }.validate(&config);
        catalog::list_schema(&type_name).map(validate).unwrap_or_default()
    }

    async fn upgrade_state(&self, request: UpgradeRequest) -> ValueResponse {
        value_response(upgrade_state(&request))
    }

    async fn upgrade_identity(
        &self,
        UpgradeRequest { type_name, version, raw }: UpgradeRequest,
    ) -> ValueResponse {
        value_response(
            schema_of(&type_name).and_then(|schema| engine::upgrade_identity(schema, version, &raw)),
        )
    }

    async fn read(&self, request: ReadRequest) -> ObjectResponse {
        let ReadRequest { type_name, state, identity, private, .. } = request;
        match self.prepare(Kind::Resource, &type_name) {
            Ok((session, ty)) => {
                let read = session
                    .refresh(ty, Stored { state: &state, identity: &identity, private: &private })
                    .await;
                ObjectResponse {
                    state: read.state,
                    identity: read.identity,
                    private,
                    diagnostics: read.diagnostics,
                }
            }
            Err(error) => ObjectResponse { state, identity, private, diagnostics: vec![error] },
        }
    }

    async fn plan(&self, request: PlanRequest) -> PlanResponse {
        let PlanRequest { type_name, prior, proposed, config, identity, private, .. } = request;
        let (session, ty) = match self.prepare(Kind::Resource, &type_name) {
            Ok(prepared) => prepared,
            Err(error) => {
                return PlanResponse { planned: prior, diagnostics: vec![error], ..PlanResponse::default() };
            }
        };
        let stored = Stored { state: &prior, identity: &identity, private: &private };
        let plan = session.plan(ty, stored, &config, &proposed).await;
        let is_new = plan.replace.is_empty() && plan.state.get("id").is_unknown();
        PlanResponse {
            planned: plan.state,
            requires_replace: plan.replace,
            identity: if is_new { Value::Null } else { identity },
            private: plan.private,
            legacy_type_system: ty.schema.dialect == Dialect::Legacy,
            diagnostics: plan.diagnostics,
        }
    }

    async fn apply(&self, request: ApplyRequest) -> ApplyResponse {
        let ApplyRequest { type_name, prior, planned, config, identity, private, .. } = request;
        let (session, ty) = match self.prepare(Kind::Resource, &type_name) {
            Ok(prepared) => prepared,
            Err(error) => {
                let diagnostics = vec![error];
                return ApplyResponse {
                    state: prior,
                    identity,
                    private,
                    diagnostics,
                    legacy_type_system: false,
                };
            }
        };
        let prior = Stored { state: &prior, identity: &identity, private: &private };
        let applied = session.apply(ty, Change { prior, planned: &planned, config: &config }).await;
        ApplyResponse {
            state: applied.state,
            identity: applied.identity,
            private,
            legacy_type_system: ty.schema.dialect == Dialect::Legacy,
            diagnostics: applied.diagnostics,
        }
    }

    async fn import(&self, ImportRequest { type_name, id, identity }: ImportRequest) -> ImportResponse {
        let (session, ty) = match self.prepare(Kind::Resource, &type_name) {
            Ok(prepared) => prepared,
            Err(error) => return ImportResponse { objects: Vec::new(), diagnostics: vec![error] },
        };
        let key = if identity.is_null() { ImportKey::Id(&id) } else { ImportKey::Identity(&identity) };
        let engine::Outcome { state, identity, diagnostics } = session.import(ty, key);
        let private = ty.planner().private(&state);
        let object = Some(ImportedObject { type_name, state, identity, private });
        ImportResponse {
            objects: object.into_iter().filter(|object| !object.state.is_null()).collect(),
            diagnostics,
        }
    }

    /// The peer allows no move between types, not even between a type and its alias.
    async fn move_state(&self, request: MoveRequest) -> ObjectResponse {
        let (from, to) = (request.source_type_name, request.type_name);
        let error = Diagnostic::error(
            format!("Cannot move {from} to {to}"),
            "As with hashicorp/aws, no object moves between types. Use a removed block and an import block.",
        );
        ObjectResponse { diagnostics: vec![error], ..ObjectResponse::default() }
    }

    async fn read_data(&self, request: ReadDataRequest) -> ValueResponse {
        self.look_up(Kind::Data, &request.type_name, &request.config).await
    }

    async fn open_ephemeral(&self, type_name: &str, config: Value) -> ValueResponse {
        self.look_up(Kind::Ephemeral, type_name, &config).await
    }

    async fn list(&self, request: ListRequest) -> ListResponse {
        match self.prepare(Kind::Resource, &request.type_name) {
            Ok((session, ty)) => session.list(ty, &request).await,
            Err(error) => ListResponse { objects: Vec::new(), diagnostics: vec![error] },
        }
    }

    async fn generate_config(&self, type_name: &str, state: Value) -> ValueResponse {
        value_response(implemented(Kind::Resource, type_name).map(|ty| ty.configuration_for(&state)))
    }

    async fn call_function(&self, name: &str, arguments: Vec<Value>) -> Result<Value, String> {
        functions::call(name, &arguments)
    }

    async fn stop(&self) {
        self.stop.cancel();
    }
}

/// The argument wins, even when it is empty. The variable is for teams that also run the peer.
fn recreated_types(config: &Value) -> Result<Vec<Implemented>, Diagnostic> {
    let find = |name: &str, setting: &str| {
        let invalid = |reason: &str| {
            Diagnostic::error(format!("Invalid {setting}"), format!("It cannot apply to {name:?}: {reason}."))
        };
        let ty =
            services::find(Kind::Resource, name).ok_or_else(|| invalid("tfaws has no such resource type"))?;
        ty.refuses_recreation().map_or(Ok(ty), |reason| Err(invalid(reason)))
    };
    let argument = config.get("recreate_in_place");
    if argument.is_null() {
        let listed = std::env::var_os(catalog::RECREATE_VARIABLE).unwrap_or_default();
        let listed = listed.to_string_lossy().replace(',', " ");
        return listed.split_whitespace().map(|name| find(name, catalog::RECREATE_VARIABLE)).collect();
    }
    let names = argument.items().iter().filter(|name| name.is_set());
    let found: Result<_, _> = names.map(|name| find(name.text(), "recreate_in_place")).collect();
    found.map_err(|error| error.at("recreate_in_place"))
}

/// A type that is not implemented validates too, so that `count = 0` works.
fn validate(kind: Kind, request: &ValidateRequest) -> Vec<Diagnostic> {
    let name = &request.type_name;
    match (services::find(kind, name), catalog::schema(kind, name)) {
        (Some(ty), _) => ty.planner().validate(&request.config),
        (None, Some(schema)) => Planner { schema, rules: &Rules::default() }.validate(&request.config),
        (None, None) => vec![not_implemented(kind, name)],
    }
}

fn implemented(kind: Kind, name: &str) -> Result<Implemented, Diagnostic> {
    services::find(kind, name).ok_or_else(|| not_implemented(kind, name))
}

fn schema_of(name: &str) -> Result<&'static Schema, Diagnostic> {
    catalog::schema(Kind::Resource, name).ok_or_else(|| not_implemented(Kind::Resource, name))
}

/// Reads an object as any release of the peer stored it. Needs no configured provider.
pub fn upgrade_state(
    UpgradeRequest { type_name, version, raw }: &UpgradeRequest,
) -> Result<Value, Diagnostic> {
    engine::upgrade_state(schema_of(type_name)?, services::find(Kind::Resource, type_name), *version, raw)
}

fn not_implemented(kind: Kind, name: &str) -> Diagnostic {
    let noun = match kind {
        Kind::Resource => "resource type",
        Kind::Data => "data source",
        Kind::Ephemeral => "ephemeral resource",
    };
    Diagnostic::error(
        format!("tfaws does not implement the {noun} {name} yet"),
        "Nothing was changed. `tfaws types` lists what it implements. Use hashicorp/aws for this configuration.",
    )
}

fn value_response(result: Result<Value, Diagnostic>) -> ValueResponse {
    match result {
        Ok(value) => ValueResponse { value, diagnostics: Vec::new() },
        Err(error) => ValueResponse { value: Value::Null, diagnostics: vec![error] },
    }
}
