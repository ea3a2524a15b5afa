//! Like `calls`, for actions.

use super::calls::{Outcome, Reply, only};
use crate::proto::action_event::Progress;
use crate::proto::{ActionEvent, DiagnosticsReply, ValueRequest};
use crate::transport::Wire;
use crate::{ActionResponse, Diagnostic, Provider, Subject, ValidateRequest, Value};

impl Reply for ActionEvent {
    fn failed(error: Diagnostic) -> Self {
        Self { progress: None, completed: Some(Reply::failed(error)) }
    }
}

fn decode(
    provider: &dyn Provider,
    ValueRequest { type_name, value }: ValueRequest,
) -> Outcome<(String, Value)> {
    let config = Wire(provider).decode(Subject::Action(&type_name), value)?;
    Ok((type_name, config))
}

pub async fn validate(provider: &dyn Provider, request: ValueRequest) -> Outcome<DiagnosticsReply> {
    let (type_name, config) = decode(provider, request)?;
    only(provider.validate_action(ValidateRequest { type_name, config, write_only_allowed: false }).await)
}

pub async fn plan(provider: &dyn Provider, request: ValueRequest) -> Outcome<DiagnosticsReply> {
    let (type_name, config) = decode(provider, request)?;
    only(provider.plan_action(&type_name, config).await)
}

pub async fn invoke(provider: &dyn Provider, request: ValueRequest) -> Outcome<Vec<ActionEvent>> {
    let (type_name, config) = decode(provider, request)?;
    let ActionResponse { report, diagnostics } = provider.invoke_action(&type_name, config).await;
    let progress =
        report.map(|message| ActionEvent { progress: Some(Progress { message }), completed: None });
    let completed = ActionEvent { progress: None, completed: Some(only(diagnostics)?) };
    Ok(progress.into_iter().chain([completed]).collect())
}
