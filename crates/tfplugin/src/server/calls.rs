//! For each call: decodes the request, asks the provider, and encodes its response.

use std::collections::BTreeMap;

use prost::Message;

use super::panics;
use crate::transport::{Wire, diagnostics_to_wire};
use crate::*;

pub type Outcome<T> = Result<T, Diagnostic>;

pub trait Reply: Message {
    /// The reply of a call that got no further than this error.
    fn failed(error: Diagnostic) -> Self;
}

macro_rules! replies {
    ($($reply:ident),*) => {$(
        impl Reply for proto::$reply {
            fn failed(error: Diagnostic) -> Self {
                let mut reply = Self::default();
                reply.diagnostics.push(error.into());
                reply
            }
        }
    )*};
}

replies!(ApplyReply, DiagnosticsReply, FunctionsReply, ImportReply, ListEvent, MetadataReply);
replies!(MoveReply, OpenReply, PlanReply, ReadReply, UpgradeIdentityReply, ValueReply);

pub fn only(diagnostics: Vec<Diagnostic>) -> Outcome<proto::DiagnosticsReply> {
    Ok(proto::DiagnosticsReply { diagnostics: diagnostics_to_wire(diagnostics) })
}

pub fn value_reply(provider: &dyn Provider, subject: Subject, response: ValueResponse) -> proto::ValueReply {
    let ValueResponse { value, mut diagnostics } = response;
    let value = Wire(provider).encode(subject, &value, &mut diagnostics);
    proto::ValueReply { value, diagnostics: diagnostics_to_wire(diagnostics) }
}

/// Slow, but the CLIs seldom make the calls that need it.
fn decoded_schema(provider: &dyn Provider) -> Outcome<proto::SchemaReply> {
    proto::SchemaReply::decode(provider.schema())
        .map_err(|error| Diagnostic::error("The provider's schema is malformed", error.to_string()))
}

pub async fn metadata(provider: &dyn Provider, _: proto::Empty) -> Outcome<proto::MetadataReply> {
    fn names<T>(things: BTreeMap<String, T>) -> Vec<proto::Named> {
        things.into_keys().map(|name| proto::Named { name }).collect()
    }
    let schema = decoded_schema(provider)?;
    Ok(proto::MetadataReply {
        capabilities: schema.capabilities,
        diagnostics: schema.diagnostics,
        data_sources: names(schema.data_sources),
        resources: names(schema.resources),
        functions: names(schema.functions),
        ephemerals: names(schema.ephemerals),
        lists: names(schema.lists),
        actions: names(schema.actions),
    })
}

pub async fn functions(provider: &dyn Provider, _: proto::Empty) -> Outcome<proto::FunctionsReply> {
    Ok(proto::FunctionsReply { functions: decoded_schema(provider)?.functions, diagnostics: Vec::new() })
}

pub async fn validate_provider(
    provider: &dyn Provider,
    request: proto::PrepareRequest,
) -> Outcome<proto::ValueReply> {
    let config = Wire(provider).decode(Subject::Provider, request.config.clone())?;
    let diagnostics = provider.validate_provider(config).await;
    // The CLI ignores a provider's changes to the configuration.
    Ok(proto::ValueReply { value: request.config, diagnostics: diagnostics_to_wire(diagnostics) })
}

pub async fn configure(
    provider: &dyn Provider,
    request: proto::ConfigureRequest,
) -> Outcome<proto::DiagnosticsReply> {
    let config = Wire(provider).decode(Subject::Provider, request.config)?;
    only(provider.configure(ConfigureRequest { cli_version: request.cli_version, config }).await)
}

fn validation(
    provider: &dyn Provider,
    subject: impl FnOnce(&str) -> Subject,
    request: proto::ValidateRequest,
) -> Outcome<ValidateRequest> {
    Ok(ValidateRequest {
        config: Wire(provider).decode(subject(&request.type_name), request.config)?,
        type_name: request.type_name,
        write_only_allowed: request.capabilities.is_some_and(|cli| cli.write_only_allowed),
    })
}

pub async fn validate_resource(
    provider: &dyn Provider,
    request: proto::ValidateRequest,
) -> Outcome<proto::DiagnosticsReply> {
    only(provider.validate_resource(validation(provider, |name| Subject::Resource(name), request)?).await)
}

pub async fn validate_data(
    provider: &dyn Provider,
    request: proto::ValidateRequest,
) -> Outcome<proto::DiagnosticsReply> {
    only(provider.validate_data(validation(provider, |name| Subject::Data(name), request)?).await)
}

pub async fn validate_ephemeral(
    provider: &dyn Provider,
    request: proto::ValidateRequest,
) -> Outcome<proto::DiagnosticsReply> {
    only(provider.validate_ephemeral(validation(provider, |name| Subject::Ephemeral(name), request)?).await)
}

fn upgrade(proto::UpgradeRequest { type_name, version, stored }: proto::UpgradeRequest) -> UpgradeRequest {
    UpgradeRequest { type_name, version, raw: stored.unwrap_or_default().into() }
}

pub async fn upgrade_state(
    provider: &dyn Provider,
    request: proto::UpgradeRequest,
) -> Outcome<proto::ValueReply> {
    let name = request.type_name.clone();
    Ok(value_reply(provider, Subject::Resource(&name), provider.upgrade_state(upgrade(request)).await))
}

pub async fn upgrade_identity(
    provider: &dyn Provider,
    request: proto::UpgradeRequest,
) -> Outcome<proto::UpgradeIdentityReply> {
    let name = request.type_name.clone();
    let response = provider.upgrade_identity(upgrade(request)).await;
    // The CLI reads the identity without checking that there is one, so even a null is sent.
    let proto::ValueReply { value, diagnostics } = value_reply(provider, Subject::Identity(&name), response);
    Ok(proto::UpgradeIdentityReply { identity: Some(proto::Identity { value }), diagnostics })
}

pub async fn read(provider: &dyn Provider, request: proto::ReadRequest) -> Outcome<proto::ReadReply> {
    let (wire, name) = (Wire(provider), request.type_name.as_str());
    let request = ReadRequest {
        type_name: name.to_owned(),
        state: wire.decode(Subject::Resource(name), request.state)?,
        identity: wire.decode_identity(name, request.identity)?,
        private: request.private,
        provider_meta: wire.decode(Subject::ProviderMeta, request.provider_meta)?,
    };
    let ObjectResponse { state, identity, private, mut diagnostics } = provider.read(request).await;
    Ok(proto::ReadReply {
        state: wire.encode(Subject::Resource(name), &state, &mut diagnostics),
        identity: wire.encode_identity(name, &identity, &mut diagnostics),
        private,
        diagnostics: diagnostics_to_wire(diagnostics),
    })
}

pub async fn plan(provider: &dyn Provider, request: proto::PlanRequest) -> Outcome<proto::PlanReply> {
    let (wire, name) = (Wire(provider), request.type_name.as_str());
    let resource = Subject::Resource(name);
    let request = PlanRequest {
        type_name: name.to_owned(),
        prior: wire.decode(resource, request.prior)?,
        proposed: wire.decode(resource, request.proposed)?,
        config: wire.decode(resource, request.config)?,
        identity: wire.decode_identity(name, request.identity)?,
        private: request.private,
        provider_meta: wire.decode(Subject::ProviderMeta, request.provider_meta)?,
    };
    let mut response = provider.plan(request).await;
    Ok(proto::PlanReply {
        planned: wire.encode(resource, &response.planned, &mut response.diagnostics),
        identity: wire.encode_identity(name, &response.identity, &mut response.diagnostics),
        requires_replace: response.requires_replace.into_iter().map(Into::into).collect(),
        private: response.private,
        legacy_type_system: response.legacy_type_system,
        diagnostics: diagnostics_to_wire(response.diagnostics),
    })
}

/// The CLI stores this reply even if it has errors, so a call that breaks down must hand back what was there.
pub async fn apply(provider: &dyn Provider, request: proto::ApplyRequest) -> Outcome<proto::ApplyReply> {
    let (state, private) = (request.prior.clone(), request.private.clone());
    let outcome = panics::contain(try_apply(provider, request)).await.flatten();
    Ok(outcome.unwrap_or_else(|error| proto::ApplyReply { state, private, ..Reply::failed(error) }))
}

async fn try_apply(provider: &dyn Provider, request: proto::ApplyRequest) -> Outcome<proto::ApplyReply> {
    let (wire, name) = (Wire(provider), request.type_name.as_str());
    let resource = Subject::Resource(name);
    let request = ApplyRequest {
        type_name: name.to_owned(),
        prior: wire.decode(resource, request.prior)?,
        planned: wire.decode(resource, request.planned)?,
        config: wire.decode(resource, request.config)?,
        identity: wire.decode_identity(name, request.identity)?,
        private: request.private,
        provider_meta: wire.decode(Subject::ProviderMeta, request.provider_meta)?,
    };
    let mut response = provider.apply(request).await;
    Ok(proto::ApplyReply {
        state: wire.encode(resource, &response.state, &mut response.diagnostics),
        identity: wire.encode_identity(name, &response.identity, &mut response.diagnostics),
        private: response.private,
        legacy_type_system: response.legacy_type_system,
        diagnostics: diagnostics_to_wire(response.diagnostics),
    })
}

pub async fn import(provider: &dyn Provider, request: proto::ImportRequest) -> Outcome<proto::ImportReply> {
    let wire = Wire(provider);
    let identity = wire.decode_identity(&request.type_name, request.identity)?;
    let request = ImportRequest { type_name: request.type_name, id: request.id, identity };
    let ImportResponse { objects, mut diagnostics } = provider.import(request).await;
    let encode = |object: ImportedObject| proto::import_reply::Object {
        state: wire.encode(Subject::Resource(&object.type_name), &object.state, &mut diagnostics),
        identity: wire.encode_identity(&object.type_name, &object.identity, &mut diagnostics),
        private: object.private,
        type_name: object.type_name,
    };
    let objects = objects.into_iter().map(encode).collect();
    Ok(proto::ImportReply { objects, diagnostics: diagnostics_to_wire(diagnostics) })
}

pub async fn move_state(provider: &dyn Provider, request: proto::MoveRequest) -> Outcome<proto::MoveReply> {
    let (wire, name) = (Wire(provider), request.type_name.as_str());
    let request = MoveRequest {
        type_name: name.to_owned(),
        source_provider: request.source_provider,
        source_type_name: request.source_type_name,
        source_version: request.source_version,
        source_state: request.source_state.unwrap_or_default().into(),
        source_identity: request.source_identity.filter(|stored| !stored.json.is_empty()).map(Into::into),
        source_identity_version: request.source_identity_version,
        source_private: request.source_private,
    };
    let ObjectResponse { state, identity, private, mut diagnostics } = provider.move_state(request).await;
    Ok(proto::MoveReply {
        state: wire.encode(Subject::Resource(name), &state, &mut diagnostics),
        identity: wire.encode_identity(name, &identity, &mut diagnostics),
        private,
        diagnostics: diagnostics_to_wire(diagnostics),
    })
}

pub async fn read_data(
    provider: &dyn Provider,
    request: proto::ReadDataRequest,
) -> Outcome<proto::ValueReply> {
    let (wire, name) = (Wire(provider), request.type_name.as_str());
    let request = ReadDataRequest {
        type_name: name.to_owned(),
        config: wire.decode(Subject::Data(name), request.config)?,
        provider_meta: wire.decode(Subject::ProviderMeta, request.provider_meta)?,
    };
    Ok(value_reply(provider, Subject::Data(name), provider.read_data(request).await))
}
