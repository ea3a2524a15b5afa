//! Answers the protocol's calls with the catalog, the planner and the engine.

mod functions;
mod recreated;
mod types;

use std::sync::{Arc, PoisonError, RwLock};

use catalog::{Dialect, Kind};
use engine::{Change, Implemented, ImportKey, Session, Stored};
use planner::Settings;
use tfplugin::{
    ActionResponse, ApplyRequest, ApplyResponse, ConfigureRequest, Diagnostic, ImportRequest, ImportResponse,
    ImportedObject, ListRequest, ListResponse, MoveRequest, ObjectResponse, PlanRequest, PlanResponse,
    Provider, ReadDataRequest, ReadRequest, Subject, Type, UpgradeRequest, ValidateRequest, Value,
    ValueResponse, async_trait,
};
use tokio_util::sync::CancellationToken;

use self::recreated::recreated_types;
use self::types::{implemented, validate, validate_by_schema};
use crate::connection::for_module;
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
        let mut diagnostics = validate_by_schema(catalog::provider(), &config);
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
        let (region, tag_policy) = (connection.region, connection.tag_policy);
        let settings = Settings { region, tag_policy, ..tag_settings::read(&config, &environment) };
        let session = Session::new(connection.client, settings, connection.account, self.stop.clone());
        *self.session.write().unwrap_or_else(PoisonError::into_inner) =
            Some(Arc::new(session.recreating_in_place(recreated)));
        connection.warnings
    }

    async fn validate_resource(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        validate(Kind::Resource, &request)
    }

    async fn validate_data(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        validate(Kind::Data, &request)
    }

    async fn validate_ephemeral(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        validate(Kind::Ephemeral, &request)
    }

    async fn validate_list(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        let schema = catalog::list_schema(&request.type_name);
        schema.map(|schema| validate_by_schema(schema, &request.config)).unwrap_or_default()
    }

    async fn upgrade_state(&self, request: UpgradeRequest) -> ValueResponse {
        value_response(types::upgrade_state(&request))
    }

    async fn upgrade_identity(&self, request: UpgradeRequest) -> ValueResponse {
        value_response(types::upgrade_identity(&request))
    }

    async fn read(&self, request: ReadRequest) -> ObjectResponse {
        let ReadRequest { type_name, state, identity, private, provider_meta } = request;
        match self.prepare(Kind::Resource, &type_name) {
            Ok((session, ty)) => {
                let stored = Stored { state: &state, identity: &identity, private: &private };
                let read = for_module(&provider_meta, session.refresh(ty, stored)).await;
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
        let PlanRequest { type_name, prior, proposed, config, identity, private, provider_meta } = request;
        let (session, ty) = match self.prepare(Kind::Resource, &type_name) {
            Ok(prepared) => prepared,
            Err(error) => {
                return PlanResponse { planned: prior, diagnostics: vec![error], ..PlanResponse::default() };
            }
        };
        let stored = Stored { state: &prior, identity: &identity, private: &private };
        let plan = for_module(&provider_meta, session.plan(ty, stored, &config, &proposed)).await;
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
        let ApplyRequest { type_name, prior, planned, config, identity, private, provider_meta } = request;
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
        let change = Change { prior, planned: &planned, config: &config };
        let applied = for_module(&provider_meta, session.apply(ty, change)).await;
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
        for_module(&request.provider_meta, self.look_up(Kind::Data, &request.type_name, &request.config))
            .await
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

    async fn validate_action(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        validate(Kind::Action, &request)
    }

    async fn plan_action(&self, type_name: &str, _: Value) -> Vec<Diagnostic> {
        implemented(Kind::Action, type_name).err().into_iter().collect()
    }

    async fn invoke_action(&self, type_name: &str, config: Value) -> ActionResponse {
        match self.prepare(Kind::Action, type_name) {
            Ok((session, ty)) => session.invoke(ty, &config).await,
            Err(error) => ActionResponse { report: None, diagnostics: vec![error] },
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

fn value_response(result: Result<Value, Diagnostic>) -> ValueResponse {
    match result {
        Ok(value) => ValueResponse { value, diagnostics: Vec::new() },
        Err(error) => ValueResponse { value: Value::Null, diagnostics: vec![error] },
    }
}
