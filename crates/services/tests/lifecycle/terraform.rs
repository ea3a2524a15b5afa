//! Plays Terraform's part: holds objects' states, and asks the engine to plan and apply.

use std::sync::Arc;

use catalog::{Field, Kind};
use engine::{Change, Implemented, Outcome, Session, Stored};
use planner::{Plan, Settings};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Type, Value};
use tokio_util::sync::CancellationToken;

use crate::aws::Aws;
use crate::{account, proposed};

pub const GROUP: &str = "aws_lb_target_group";
pub const REGION: &str = "eu-west-1";

/// The configuration of a target group, with `extra` arguments.
pub fn group(extra: Json) -> Json {
    let mut config =
        json!({"name": "web", "port": 80, "protocol": "HTTP", "vpc_id": "vpc-1", "target_type": "ip"});
    config.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    config
}

/// One process of the provider.
pub struct Provider {
    pub session: Arc<Session>,
    pub stop: CancellationToken,
}

impl Provider {
    pub fn new(aws: &Arc<Aws>) -> Self {
        Self::with(aws, Settings { region: REGION.into(), ..Settings::default() }, account::ID)
    }

    pub fn with(aws: &Arc<Aws>, settings: Settings, account: &str) -> Self {
        let stop = CancellationToken::new();
        Self {
            session: Arc::new(Session::new(aws.clone(), settings, Some(account.into()), stop.clone())),
            stop,
        }
    }

    /// With `ty` listed in `recreate_in_place`.
    pub fn recreating(aws: &Arc<Aws>, ty: Implemented) -> Self {
        let Self { session, stop } = Self::new(aws);
        Self { session: Arc::new(Arc::into_inner(session).unwrap().recreating_in_place(vec![ty])), stop }
    }

    pub async fn plan(&self, object: &Object, config: &Json) -> Plan {
        let config = object.config(config);
        let proposed = proposed::new_state(object.ty.schema, &object.state, &config);
        self.session.plan(object.ty, object.stored(), &config, &proposed).await
    }

    /// Plans and applies a create, an update, or with a null configuration a delete.
    pub async fn apply(&self, object: &mut Object, config: &Json) {
        let plan = self.plan(object, config).await;
        if plan.diagnostics.iter().any(Diagnostic::is_error) {
            object.diagnostics = plan.diagnostics;
            return;
        }
        let change = Change { prior: object.stored(), planned: &plan.state, config: &object.config(config) };
        let outcome = self.session.apply(object.ty, change).await;
        object.take(outcome);
    }

    pub async fn create(&self, type_name: &str, config: &Json) -> Object {
        let mut object = Object::new(type_name);
        self.apply(&mut object, config).await;
        object
    }

    pub async fn refresh(&self, object: &mut Object) {
        let outcome = self.session.refresh(object.ty, object.stored()).await;
        object.take(outcome);
    }
}

#[derive(Clone)]
pub struct Object {
    pub ty: Implemented,
    pub state: Value,
    pub identity: Value,
    /// Of the last call.
    pub diagnostics: Vec<Diagnostic>,
}

impl Object {
    pub fn new(type_name: &str) -> Self {
        let ty = services::find(Kind::Resource, type_name).unwrap();
        Self { ty, state: Value::Null, identity: Value::Null, diagnostics: Vec::new() }
    }

    /// An object that an earlier apply left in this region.
    pub fn holding(type_name: &str, state: Json) -> Self {
        let (mut object, mut state) = (Self::new(type_name), Value::from(state));
        state.insert("region", REGION);
        object.state = object.ty.schema.ty.conform(state);
        object
    }

    pub fn text(&self, path: &str) -> &str {
        self.state.at(path).text()
    }

    pub fn errors(&self) -> String {
        self.messages(true)
    }

    pub fn warnings(&self) -> String {
        self.messages(false)
    }

    fn messages(&self, errors: bool) -> String {
        let wanted = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error() == errors);
        wanted.map(|diagnostic| format!("{}: {}\n", diagnostic.summary, diagnostic.detail)).collect()
    }

    pub fn take(&mut self, outcome: Outcome) {
        assert!(outcome.state.is_wholly_known());
        (self.state, self.identity, self.diagnostics) =
            (outcome.state, outcome.identity, outcome.diagnostics);
    }

    fn stored(&self) -> Stored<'_> {
        Stored { state: &self.state, identity: &self.identity, private: &[] }
    }

    fn config(&self, json: &Json) -> Value {
        if json.is_null() {
            return Value::Null;
        }
        self.ty.schema.ty.conform(with_empty_blocks(&self.ty.schema.fields, &json.into()))
    }
}

/// Terraform gives a block that is left out as an empty list.
fn with_empty_blocks(fields: &[Field], config: &Value) -> Value {
    let value = |field: &Field| match (config.get(&field.name), &field.ty) {
        (blocks, Type::List(_) | Type::Set(_)) if field.is_block => {
            blocks.items().iter().map(|block| with_empty_blocks(&field.fields, block)).collect()
        }
        (value, _) => value.clone(),
    };
    Value::object(fields.iter().map(|field| (&field.name, value(field))))
}
