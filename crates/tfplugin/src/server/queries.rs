//! Like `calls`, for the calls that touch no stored object: functions, lists and ephemeral resources.

use super::calls::{Outcome, Reply, only, value_reply};
use crate::transport::{Wire, diagnostics_to_wire};
use crate::*;

impl Reply for proto::CallFunctionReply {
    fn failed(error: Diagnostic) -> Self {
        function_failure(format!("{}. {}", error.summary, error.detail))
    }
}

fn function_failure(text: String) -> proto::CallFunctionReply {
    proto::CallFunctionReply { result: None, failure: Some(proto::call_function_reply::Failure { text }) }
}

pub async fn call_function(
    provider: &dyn Provider,
    proto::CallFunctionRequest { name, arguments }: proto::CallFunctionRequest,
) -> Outcome<proto::CallFunctionReply> {
    let wire = Wire(provider);
    let decode = |(position, argument)| wire.decode(Subject::Parameter(&name, position), Some(argument));
    let arguments = arguments.into_iter().enumerate().map(decode).collect::<Outcome<_>>()?;
    let value = match provider.call_function(&name, arguments).await {
        Ok(value) => value,
        Err(text) => return Ok(function_failure(text)),
    };
    let mut misfits = Vec::new();
    let result = wire.encode(Subject::Returned(&name), &value, &mut misfits);
    misfits.pop().map_or(Ok(proto::CallFunctionReply { result, failure: None }), Err)
}

pub async fn open_ephemeral(
    provider: &dyn Provider,
    proto::ValueRequest { type_name, value }: proto::ValueRequest,
) -> Outcome<proto::OpenReply> {
    let subject = Subject::Ephemeral(&type_name);
    let opened = provider.open_ephemeral(&type_name, Wire(provider).decode(subject, value)?).await;
    let proto::ValueReply { value, diagnostics } = value_reply(provider, subject, opened);
    Ok(proto::OpenReply { result: value, diagnostics })
}

pub async fn generate_config(
    provider: &dyn Provider,
    proto::ValueRequest { type_name, value }: proto::ValueRequest,
) -> Outcome<proto::ValueReply> {
    let subject = Subject::Resource(&type_name);
    let generated = provider.generate_config(&type_name, Wire(provider).decode(subject, value)?).await;
    Ok(value_reply(provider, subject, generated))
}

pub async fn validate_list(
    provider: &dyn Provider,
    proto::ValueRequest { type_name, value }: proto::ValueRequest,
) -> Outcome<proto::DiagnosticsReply> {
    let config = Wire(provider).decode(Subject::List(&type_name), value)?;
    only(provider.validate_list(ValidateRequest { type_name, config, write_only_allowed: false }).await)
}

/// An event for each object.
pub async fn list(provider: &dyn Provider, request: proto::ListRequest) -> Outcome<Vec<proto::ListEvent>> {
    let (wire, name) = (Wire(provider), request.type_name.as_str());
    let request = ListRequest {
        type_name: name.to_owned(),
        config: wire.decode(Subject::List(name), request.config)?,
        include_state: request.include_state,
        limit: request.limit.try_into().unwrap_or_default(),
    };
    let ListResponse { objects, mut diagnostics } = provider.list(request).await;
    let event = |ListedObject { identity, display_name, state }| proto::ListEvent {
        identity: wire.encode_identity(name, &identity, &mut diagnostics),
        state: wire.encode(Subject::Resource(name), &state, &mut diagnostics).filter(|_| !state.is_null()),
        display_name,
        diagnostics: Vec::new(),
    };
    let mut events: Vec<_> = objects.into_iter().map(event).collect();
    if events.is_empty() && !diagnostics.is_empty() {
        events.push(proto::ListEvent::default());
    }
    // The CLI stops listening at its limit, so the diagnostics go first.
    if let Some(first) = events.first_mut() {
        first.diagnostics = diagnostics_to_wire(diagnostics);
    }
    Ok(events)
}
