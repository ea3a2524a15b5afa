//! A provider for the tests. Its one type, `toy`, hands back what it is given, unless its `mood` says
//! otherwise.

use serde_json::json;
use tfplugin::proto::Message;
use tfplugin::*;

struct Toy {
    schema: &'static [u8],
    identity_schemas: &'static [u8],
    object: Type,
    identity: Type,
    stopped: tokio::sync::Notify,
}

#[tokio::main]
async fn main() -> Result<(), ServeError> {
    start_logging("toy", &["toy_provider"]);
    serve(Toy::new()).await
}

impl Toy {
    fn new() -> Self {
        let types = [("id", Type::String), ("mood", Type::String), ("ports", Type::Set(Type::Number.into()))];
        let attributes = types.iter().map(|(name, ty)| proto::Attribute {
            name: name.to_string(),
            r#type: ty.to_json().to_string().into(),
            optional: true,
            ..Default::default()
        });
        let block = proto::Block { attributes: attributes.collect(), ..Default::default() };
        let toy = proto::Schema { version: 1, block: Some(block) };
        let text = Vec::from(json!("string").to_string());
        let shout = proto::Function {
            parameters: vec![proto::function::Parameter { r#type: text.clone(), ..Default::default() }],
            returns: Some(proto::function::Returns { r#type: text }),
            variadic: None,
        };
        let schema = proto::SchemaReply {
            provider: Some(toy.clone()),
            resources: [("toy".to_owned(), toy.clone())].into(),
            data_sources: [("toy".to_owned(), toy.clone())].into(),
            ephemerals: [("toy".to_owned(), toy.clone())].into(),
            lists: [("toy".to_owned(), toy)].into(),
            functions: [("shout".to_owned(), shout)].into(),
            ..Default::default()
        };
        let id = proto::identity_schema::Attribute {
            name: "id".to_owned(),
            r#type: json!("string").to_string().into(),
            ..Default::default()
        };
        let identities = proto::IdentitySchemasReply {
            identities: [("toy".to_owned(), proto::IdentitySchema { version: 0, attributes: vec![id] })]
                .into(),
            diagnostics: Vec::new(),
        };
        Self {
            schema: schema.encode_to_vec().leak(),
            identity_schemas: identities.encode_to_vec().leak(),
            object: Type::Object(types.map(|(name, ty)| (name.to_owned(), ty)).into()),
            identity: Type::Object([("id".to_owned(), Type::String)].into()),
            stopped: tokio::sync::Notify::new(),
        }
    }

    async fn act(&self, mut object: Value) -> Value {
        match object.get("mood").text() {
            "panic" => panic!("lost {}", object.get("id").text()),
            "wait" => self.stopped.notified().await,
            "misfit" => object.insert("ports", "hunter2"),
            _ => {}
        }
        object
    }
}

fn decoded(raw: &RawState, ty: &Type) -> ValueResponse {
    ValueResponse { value: raw.decode(ty).unwrap_or_default(), diagnostics: Vec::new() }
}

fn echo(call: &str, config: &Value) -> Vec<Diagnostic> {
    vec![Diagnostic::warning(call, config.get("id").text()).at("ports.0")]
}

#[async_trait]
impl Provider for Toy {
    fn schema(&self) -> &'static [u8] {
        self.schema
    }

    fn identity_schemas(&self) -> &'static [u8] {
        self.identity_schemas
    }

    fn type_of(&self, subject: Subject<'_>) -> Option<&Type> {
        match subject {
            Subject::Provider | Subject::Resource("toy") | Subject::Data("toy") => Some(&self.object),
            Subject::Ephemeral("toy") | Subject::List("toy") | Subject::Action("toy") => Some(&self.object),
            Subject::Parameter("shout", 0) | Subject::Returned("shout") => Some(&Type::String),
            Subject::Identity("toy") => Some(&self.identity),
            _ => None,
        }
    }

    async fn validate_provider(&self, config: Value) -> Vec<Diagnostic> {
        echo("provider", &config)
    }

    async fn configure(&self, request: ConfigureRequest) -> Vec<Diagnostic> {
        echo(&request.cli_version, &request.config)
    }

    async fn validate_resource(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        echo("resource", &request.config)
    }

    async fn validate_data(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        echo("data", &request.config)
    }

    async fn validate_ephemeral(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        echo("ephemeral", &request.config)
    }

    async fn validate_list(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        echo("list", &request.config)
    }

    async fn upgrade_state(&self, request: UpgradeRequest) -> ValueResponse {
        decoded(&request.raw, &self.object)
    }

    async fn upgrade_identity(&self, request: UpgradeRequest) -> ValueResponse {
        decoded(&request.raw, &self.identity)
    }

    async fn read(&self, ReadRequest { state, identity, private, .. }: ReadRequest) -> ObjectResponse {
        ObjectResponse { state: self.act(state).await, identity, private, diagnostics: Vec::new() }
    }

    async fn plan(&self, PlanRequest { proposed, identity, private, .. }: PlanRequest) -> PlanResponse {
        let element = Path::from("ports").then(Step::Element(80.into()));
        PlanResponse {
            planned: self.act(proposed).await,
            requires_replace: vec![element],
            identity,
            private,
            legacy_type_system: true,
            diagnostics: Vec::new(),
        }
    }

    async fn apply(&self, ApplyRequest { planned, identity, private, .. }: ApplyRequest) -> ApplyResponse {
        ApplyResponse { state: self.act(planned).await, identity, private, ..Default::default() }
    }

    async fn import(&self, ImportRequest { type_name, id, identity }: ImportRequest) -> ImportResponse {
        let state = Value::object([("id", format!("{id}{}", identity.get("id").text()).into())]);
        let object = ImportedObject { type_name, state, identity, private: Vec::new() };
        ImportResponse { objects: vec![object], diagnostics: Vec::new() }
    }

    async fn move_state(&self, request: MoveRequest) -> ObjectResponse {
        let state = decoded(&request.source_state, &self.object).value;
        ObjectResponse { state, private: request.source_private, ..Default::default() }
    }

    async fn read_data(&self, request: ReadDataRequest) -> ValueResponse {
        ValueResponse { value: self.act(request.config).await, diagnostics: Vec::new() }
    }

    async fn open_ephemeral(&self, _: &str, config: Value) -> ValueResponse {
        ValueResponse { value: self.act(config).await, diagnostics: Vec::new() }
    }

    async fn validate_action(&self, request: ValidateRequest) -> Vec<Diagnostic> {
        echo("validate_action", &request.config)
    }

    async fn plan_action(&self, _: &str, config: Value) -> Vec<Diagnostic> {
        echo("plan_action", &config)
    }

    async fn invoke_action(&self, _: &str, config: Value) -> ActionResponse {
        let config = self.act(config).await;
        ActionResponse { report: Some("done".to_owned()), diagnostics: echo("invoke_action", &config) }
    }

    async fn list(&self, request: ListRequest) -> ListResponse {
        let config = self.act(request.config).await;
        let object = |number: usize| ListedObject {
            identity: Value::object([("id", number.to_string().into())]),
            display_name: format!("toy {number}"),
            state: Some(&config).filter(|_| request.include_state).into(),
        };
        ListResponse { objects: (0..request.limit).map(object).collect(), diagnostics: echo("list", &config) }
    }

    async fn generate_config(&self, _: &str, mut state: Value) -> ValueResponse {
        state.insert("id", Value::Null);
        ValueResponse { value: state, diagnostics: Vec::new() }
    }

    async fn call_function(&self, _: &str, arguments: Vec<Value>) -> Result<Value, String> {
        match arguments[0].text() {
            "" => Err("nothing to shout".to_owned()),
            text => Ok(text.to_uppercase().into()),
        }
    }

    async fn stop(&self) {
        self.stopped.notify_one();
    }
}
