//! For each call: encodes the request, sends it, and decodes the reply.

use prost::Message;

use crate::transport::Wire;
use crate::*;

const CAPABILITIES: Option<proto::ClientCapabilities> =
    Some(proto::ClientCapabilities { write_only_allowed: true });

/// One call, with whatever has gone wrong on its way.
struct Exchange<'a> {
    client: &'a Client,
    problems: Vec<Diagnostic>,
}

impl<'a> Exchange<'a> {
    fn with(client: &'a Client) -> Self {
        Self { client, problems: Vec::new() }
    }

    fn encode(&mut self, subject: Subject, value: &Value) -> Option<proto::Encoded> {
        Wire(self.client).encode(subject, value, &mut self.problems)
    }

    fn encode_identity(&mut self, name: &str, identity: &Value) -> Option<proto::Identity> {
        Wire(self.client).encode_identity(name, identity, &mut self.problems)
    }

    /// Gives an empty reply if the request could not be encoded or got no answer.
    async fn send<Reply: Message + Default>(&mut self, method: &str, request: impl Message) -> Reply {
        if !self.problems.is_empty() {
            return Reply::default();
        }
        let reply = self.client.call(method, request).await;
        self.or_default(reply)
    }

    async fn stream<Event: Message + Default>(&mut self, method: &str, request: impl Message) -> Vec<Event> {
        let events = super::events(&self.client.connection, method, request.encode_to_vec().into()).await;
        self.or_default(events.map_err(|reason| Diagnostic::error(Client::NO_REPLY, reason)))
    }

    fn decode(&mut self, subject: Subject, encoded: Option<proto::Encoded>) -> Value {
        self.or_default(Wire(self.client).decode(subject, encoded))
    }

    fn decode_identity(&mut self, name: &str, identity: Option<proto::Identity>) -> Value {
        self.or_default(Wire(self.client).decode_identity(name, identity))
    }

    fn or_default<T: Default>(&mut self, outcome: Result<T, Diagnostic>) -> T {
        outcome.map_err(|problem| self.problems.push(problem)).unwrap_or_default()
    }

    fn finish(self, replied: Vec<proto::Diagnostic>) -> Vec<Diagnostic> {
        replied.into_iter().map(Into::into).chain(self.problems).collect()
    }

    fn about(&mut self, subject: Subject, type_name: &str, value: &Value) -> proto::ValueRequest {
        proto::ValueRequest { type_name: type_name.to_owned(), value: self.encode(subject, value) }
    }

    async fn validate(
        mut self,
        method: &str,
        subject: Subject<'_>,
        request: &ValidateRequest,
    ) -> Vec<Diagnostic> {
        let request = proto::ValidateRequest {
            type_name: request.type_name.clone(),
            config: self.encode(subject, &request.config),
            capabilities: CAPABILITIES.filter(|_| request.write_only_allowed),
        };
        let reply: proto::DiagnosticsReply = self.send(method, request).await;
        self.finish(reply.diagnostics)
    }
}

fn upgrade(UpgradeRequest { type_name, version, raw }: UpgradeRequest) -> proto::UpgradeRequest {
    proto::UpgradeRequest { type_name, version, stored: Some(raw.into()) }
}

#[async_trait]
impl Provider for Client {
    fn schema(&self) -> &'static [u8] {
        self.schema
    }

    fn identity_schemas(&self) -> &'static [u8] {
        self.identity_schemas
    }

    fn type_of(&self, subject: Subject<'_>) -> Option<&Type> {
        self.types.of(subject)
    }

    async fn validate_provider(&self, config: Value) -> Vec<Diagnostic> {
        let mut call = Exchange::with(self);
        let request = proto::PrepareRequest { config: call.encode(Subject::Provider, &config) };
        let reply: proto::ValueReply = call.send("PrepareProviderConfig", request).await;
        call.finish(reply.diagnostics)
    }

    async fn configure(&self, request: ConfigureRequest) -> Vec<Diagnostic> {
        let mut call = Exchange::with(self);
        let request = proto::ConfigureRequest {
            cli_version: request.cli_version,
            config: call.encode(Subject::Provider, &request.config),
            capabilities: CAPABILITIES,
        };
        let reply: proto::DiagnosticsReply = call.send("Configure", request).await;
        call.finish(reply.diagnostics)
    }

    async fn validate_resource(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        let subject = Subject::Resource(&request.type_name);
        Exchange::with(self).validate("ValidateResourceTypeConfig", subject, &request).await
    }

    async fn validate_data(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        let subject = Subject::Data(&request.type_name);
        Exchange::with(self).validate("ValidateDataSourceConfig", subject, &request).await
    }

    async fn validate_ephemeral(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        let subject = Subject::Ephemeral(&request.type_name);
        Exchange::with(self).validate("ValidateEphemeralResourceConfig", subject, &request).await
    }

    async fn validate_list(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        let subject = Subject::List(&request.type_name);
        Exchange::with(self).validate("ValidateListResourceConfig", subject, &request).await
    }

    async fn upgrade_state(&self, request: UpgradeRequest) -> ValueResponse {
        let (mut call, name) = (Exchange::with(self), request.type_name.clone());
        let reply: proto::ValueReply = call.send("UpgradeResourceState", upgrade(request)).await;
        let value = call.decode(Subject::Resource(&name), reply.value);
        ValueResponse { value, diagnostics: call.finish(reply.diagnostics) }
    }

    async fn upgrade_identity(&self, request: UpgradeRequest) -> ValueResponse {
        let (mut call, name) = (Exchange::with(self), request.type_name.clone());
        let reply: proto::UpgradeIdentityReply = call.send("UpgradeResourceIdentity", upgrade(request)).await;
        let value = call.decode_identity(&name, reply.identity);
        ValueResponse { value, diagnostics: call.finish(reply.diagnostics) }
    }

    async fn read(&self, request: ReadRequest) -> ObjectResponse {
        let (mut call, name) = (Exchange::with(self), request.type_name.as_str());
        let request = proto::ReadRequest {
            type_name: name.to_owned(),
            state: call.encode(Subject::Resource(name), &request.state),
            identity: call.encode_identity(name, &request.identity),
            private: request.private,
            provider_meta: call.encode(Subject::ProviderMeta, &request.provider_meta),
        };
        let reply: proto::ReadReply = call.send("ReadResource", request).await;
        ObjectResponse {
            state: call.decode(Subject::Resource(name), reply.state),
            identity: call.decode_identity(name, reply.identity),
            private: reply.private,
            diagnostics: call.finish(reply.diagnostics),
        }
    }

    async fn plan(&self, request: PlanRequest) -> PlanResponse {
        let (mut call, name) = (Exchange::with(self), request.type_name.as_str());
        let resource = Subject::Resource(name);
        let request = proto::PlanRequest {
            type_name: name.to_owned(),
            prior: call.encode(resource, &request.prior),
            proposed: call.encode(resource, &request.proposed),
            config: call.encode(resource, &request.config),
            identity: call.encode_identity(name, &request.identity),
            private: request.private,
            provider_meta: call.encode(Subject::ProviderMeta, &request.provider_meta),
            capabilities: CAPABILITIES,
        };
        let reply: proto::PlanReply = call.send("PlanResourceChange", request).await;
        PlanResponse {
            planned: call.decode(resource, reply.planned),
            requires_replace: reply.requires_replace.into_iter().map(Into::into).collect(),
            identity: call.decode_identity(name, reply.identity),
            private: reply.private,
            legacy_type_system: reply.legacy_type_system,
            diagnostics: call.finish(reply.diagnostics),
        }
    }

    async fn apply(&self, request: ApplyRequest) -> ApplyResponse {
        let (mut call, name) = (Exchange::with(self), request.type_name.as_str());
        let resource = Subject::Resource(name);
        let request = proto::ApplyRequest {
            type_name: name.to_owned(),
            prior: call.encode(resource, &request.prior),
            planned: call.encode(resource, &request.planned),
            config: call.encode(resource, &request.config),
            identity: call.encode_identity(name, &request.identity),
            private: request.private,
            provider_meta: call.encode(Subject::ProviderMeta, &request.provider_meta),
        };
        let reply: proto::ApplyReply = call.send("ApplyResourceChange", request).await;
        ApplyResponse {
            state: call.decode(resource, reply.state),
            identity: call.decode_identity(name, reply.identity),
            private: reply.private,
            legacy_type_system: reply.legacy_type_system,
            diagnostics: call.finish(reply.diagnostics),
        }
    }

    async fn import(&self, request: ImportRequest) -> ImportResponse {
        let mut call = Exchange::with(self);
        let identity = call.encode_identity(&request.type_name, &request.identity);
        let request = proto::ImportRequest { type_name: request.type_name, id: request.id, identity };
        let reply: proto::ImportReply = call.send("ImportResourceState", request).await;
        let decode = |object: proto::import_reply::Object| ImportedObject {
            state: call.decode(Subject::Resource(&object.type_name), object.state),
            identity: call.decode_identity(&object.type_name, object.identity),
            private: object.private,
            type_name: object.type_name,
        };
        let objects = reply.objects.into_iter().map(decode).collect();
        ImportResponse { objects, diagnostics: call.finish(reply.diagnostics) }
    }

    async fn move_state(&self, request: MoveRequest) -> ObjectResponse {
        let (mut call, name) = (Exchange::with(self), request.type_name.as_str());
        let request = proto::MoveRequest {
            type_name: name.to_owned(),
            source_provider: request.source_provider,
            source_type_name: request.source_type_name,
            source_version: request.source_version,
            source_state: Some(request.source_state.into()),
            source_identity: request.source_identity.map(Into::into),
            source_identity_version: request.source_identity_version,
            source_private: request.source_private,
        };
        let reply: proto::MoveReply = call.send("MoveResourceState", request).await;
        ObjectResponse {
            state: call.decode(Subject::Resource(name), reply.state),
            identity: call.decode_identity(name, reply.identity),
            private: reply.private,
            diagnostics: call.finish(reply.diagnostics),
        }
    }

    async fn read_data(&self, request: ReadDataRequest) -> ValueResponse {
        let (mut call, name) = (Exchange::with(self), request.type_name.as_str());
        let request = proto::ReadDataRequest {
            type_name: name.to_owned(),
            config: call.encode(Subject::Data(name), &request.config),
            provider_meta: call.encode(Subject::ProviderMeta, &request.provider_meta),
        };
        let reply: proto::ValueReply = call.send("ReadDataSource", request).await;
        let value = call.decode(Subject::Data(name), reply.value);
        ValueResponse { value, diagnostics: call.finish(reply.diagnostics) }
    }

    async fn open_ephemeral(&self, type_name: &str, config: Value) -> ValueResponse {
        let (mut call, subject) = (Exchange::with(self), Subject::Ephemeral(type_name));
        let request = call.about(subject, type_name, &config);
        let reply: proto::OpenReply = call.send("OpenEphemeralResource", request).await;
        ValueResponse {
            value: call.decode(subject, reply.result),
            diagnostics: call.finish(reply.diagnostics),
        }
    }

    async fn validate_action(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        Exchange::with(self)
            .validate("ValidateActionConfig", Subject::Action(&request.type_name), &request)
            .await
    }

    async fn plan_action(&self, type_name: &str, config: Value) -> Vec<Diagnostic> {
        let mut call = Exchange::with(self);
        let request = call.about(Subject::Action(type_name), type_name, &config);
        let reply: proto::DiagnosticsReply = call.send("PlanAction", request).await;
        call.finish(reply.diagnostics)
    }

    async fn invoke_action(&self, type_name: &str, config: Value) -> ActionResponse {
        let mut call = Exchange::with(self);
        let request = call.about(Subject::Action(type_name), type_name, &config);
        let mut events: Vec<proto::ActionEvent> = call.stream("InvokeAction", request).await;
        let completed = events.pop().and_then(|event| event.completed).unwrap_or_default();
        let report = events.pop().and_then(|event| event.progress).map(|progress| progress.message);
        ActionResponse { report, diagnostics: call.finish(completed.diagnostics) }
    }

    async fn list(&self, request: ListRequest) -> ListResponse {
        let (mut call, name) = (Exchange::with(self), request.type_name.as_str());
        let request = proto::ListRequest {
            type_name: name.to_owned(),
            config: call.encode(Subject::List(name), &request.config),
            include_state: request.include_state,
            limit: request.limit.try_into().unwrap_or(i64::MAX),
        };
        let events: Vec<proto::ListEvent> = call.stream("ListResource", request).await;
        let diagnostics = events.iter().flat_map(|event| event.diagnostics.clone()).collect();
        let decode = |event: proto::ListEvent| ListedObject {
            identity: call.decode_identity(name, event.identity),
            state: call.decode(Subject::Resource(name), event.state),
            display_name: event.display_name,
        };
        let objects = events.into_iter().filter(|event| event.identity.is_some()).map(decode).collect();
        ListResponse { objects, diagnostics: call.finish(diagnostics) }
    }

    async fn generate_config(&self, type_name: &str, state: Value) -> ValueResponse {
        let (mut call, subject) = (Exchange::with(self), Subject::Resource(type_name));
        let request = call.about(subject, type_name, &state);
        let reply: proto::ValueReply = call.send("GenerateResourceConfig", request).await;
        ValueResponse {
            value: call.decode(subject, reply.value),
            diagnostics: call.finish(reply.diagnostics),
        }
    }

    async fn call_function(&self, name: &str, arguments: Vec<Value>) -> Result<Value, String> {
        let mut call = Exchange::with(self);
        let encode = |(position, argument)| call.encode(Subject::Parameter(name, position), argument);
        let arguments = arguments.iter().enumerate().filter_map(encode).collect();
        let request = proto::CallFunctionRequest { name: name.to_owned(), arguments };
        let reply: proto::CallFunctionReply = call.send("CallFunction", request).await;
        let value = call.decode(Subject::Returned(name), reply.result);
        let problem = call.problems.pop().map(|problem| problem.detail);
        reply.failure.map(|failure| failure.text).or(problem).map_or(Ok(value), Err)
    }

    async fn stop(&self) {
        let _: proto::Empty = Exchange::with(self).send("Stop", proto::Empty {}).await;
    }
}
