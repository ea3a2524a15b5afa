//! Plain values to and from the protocol's messages.

use crate::proto::diagnostic::Severity as WireSeverity;
use crate::proto::path::step::To;
use crate::{Diagnostic, Path, Provider, RawState, Severity, Step, Subject, Type, Value, codec, proto};

/// Encodes and decodes values by the types that a provider declares.
#[derive(Clone, Copy)]
pub struct Wire<'a>(pub &'a dyn Provider);

impl<'a> Wire<'a> {
    pub fn decode(self, subject: Subject, encoded: Option<proto::Encoded>) -> Result<Value, Diagnostic> {
        let proto::Encoded { msgpack, json } = encoded.unwrap_or_default();
        let decoded = match (msgpack.is_empty(), json.is_empty()) {
            (true, true) => return Ok(Value::Null),
            (true, false) => codec::from_json(&json, self.type_of(subject)?),
            (false, _) => codec::from_msgpack(&msgpack, self.type_of(subject)?),
        };
        decoded.map_err(|error| misfit("Cannot decode", subject, error))
    }

    pub fn decode_identity(self, name: &str, identity: Option<proto::Identity>) -> Result<Value, Diagnostic> {
        self.decode(Subject::Identity(name), identity.and_then(|identity| identity.value))
    }

    /// A part that does not fit its type is sent as null, with an error in `diagnostics`.
    pub fn encode(
        self,
        subject: Subject,
        value: &Value,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<proto::Encoded> {
        let ty = match self.type_of(subject) {
            Ok(ty) => ty,
            Err(_) if value.is_null() => return None,
            Err(unknown) => {
                diagnostics.push(unknown);
                return None;
            }
        };
        let (msgpack, errors) = codec::to_msgpack_lossy(value, ty);
        diagnostics.extend(errors.into_iter().map(|error| misfit("Cannot encode", subject, error)));
        Some(proto::Encoded { msgpack, json: Vec::new() })
    }

    pub fn encode_identity(
        self,
        name: &str,
        identity: &Value,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<proto::Identity> {
        if identity.is_null() {
            return None;
        }
        let value = self.encode(Subject::Identity(name), identity, diagnostics)?;
        Some(proto::Identity { value: Some(value) })
    }

    fn type_of(self, subject: Subject) -> Result<&'a Type, Diagnostic> {
        let detail = || format!("The provider has no schema for {}.", describe(subject));
        self.0.type_of(subject).ok_or_else(|| Diagnostic::error("Unknown type", detail()))
    }
}

fn misfit(action: &str, subject: Subject, error: codec::Error) -> Diagnostic {
    let summary = format!("{action} {}", describe(subject));
    Diagnostic::error(summary, format!("It does not fit the schema: {error}.")).at(error.path)
}

fn describe(subject: Subject) -> String {
    match subject {
        Subject::Provider => "the provider's configuration".to_owned(),
        Subject::ProviderMeta => "the provider_meta block".to_owned(),
        Subject::Resource(name) => format!("the resource {name}"),
        Subject::Identity(name) => format!("the identity of {name}"),
        Subject::Data(name) => format!("the data source {name}"),
        Subject::Action(name) => format!("the action {name}"),
        Subject::Ephemeral(name) => format!("the ephemeral resource {name}"),
        Subject::List(name) => format!("the list resource {name}"),
        Subject::Parameter(name, position) => format!("argument {} of the function {name}", position + 1),
        Subject::Returned(name) => format!("the result of the function {name}"),
    }
}

pub fn diagnostics_to_wire(diagnostics: Vec<Diagnostic>) -> Vec<proto::Diagnostic> {
    diagnostics.into_iter().map(Into::into).collect()
}

impl From<Diagnostic> for proto::Diagnostic {
    fn from(Diagnostic { severity, summary, detail, path }: Diagnostic) -> Self {
        let severity = match severity {
            Severity::Error => WireSeverity::Error,
            Severity::Warning => WireSeverity::Warning,
        };
        let path = Some(proto::Path::from(path)).filter(|path| !path.steps.is_empty());
        Self { severity: severity.into(), summary, detail, path }
    }
}

impl From<proto::Diagnostic> for Diagnostic {
    fn from(wire: proto::Diagnostic) -> Self {
        let severity = match wire.severity() {
            WireSeverity::Warning => Severity::Warning,
            WireSeverity::Error | WireSeverity::Invalid => Severity::Error,
        };
        let path = wire.path.unwrap_or_default().into();
        Self { severity, summary: wire.summary, detail: wire.detail, path }
    }
}

impl From<Path> for proto::Path {
    fn from(path: Path) -> Self {
        let step = |step| match step {
            Step::Attribute(name) => Some(To::Attribute(name)),
            Step::Key(key) => Some(To::Key(key)),
            Step::Index(index) => index.try_into().ok().map(To::Index),
            Step::Element(_) => None,
        };
        let steps = path.0.into_iter().map_while(step);
        Self { steps: steps.map(|to| proto::path::Step { to: Some(to) }).collect() }
    }
}

impl From<proto::Path> for Path {
    fn from(wire: proto::Path) -> Self {
        let step = |step: proto::path::Step| match step.to? {
            To::Attribute(name) => Some(Step::Attribute(name)),
            To::Key(key) => Some(Step::Key(key)),
            To::Index(index) => index.try_into().ok().map(Step::Index),
        };
        Self(wire.steps.into_iter().map_while(step).collect())
    }
}

impl From<proto::Stored> for RawState {
    fn from(proto::Stored { json, flatmap }: proto::Stored) -> Self {
        if json.is_empty() && !flatmap.is_empty() { Self::Flatmap(flatmap) } else { Self::Json(json) }
    }
}

impl From<RawState> for proto::Stored {
    fn from(raw: RawState) -> Self {
        match raw {
            RawState::Json(json) => Self { json, ..Self::default() },
            RawState::Flatmap(flatmap) => Self { flatmap, ..Self::default() },
        }
    }
}
