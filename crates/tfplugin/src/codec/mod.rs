//! Values to and from the protocol's encodings: msgpack, JSON, and the flatmap of very old states.

mod fit;
mod flatmap;
mod pack;
#[cfg(test)]
mod tests;
mod unpack;

use crate::{Path, Step, Type, Value};

pub use fit::fit;
pub use flatmap::{from_flatmap, loose_flatmap};

/// Deeper values are refused, so that no input can overflow the stack.
const MAX_DEPTH: usize = 100;

/// Names the path and never the value, which may be a secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {problem}", subject(path))]
pub struct Error {
    pub path: Path,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("is not {0}")]
    Expected(&'static str),
    #[error("is not in the schema")]
    NotInSchema,
    #[error("is not valid {0}")]
    Malformed(&'static str),
    #[error("is nested too deeply")]
    TooDeep,
}

fn subject(path: &Path) -> String {
    if path.0.is_empty() { "the value".to_owned() } else { format!("`{path}`") }
}

impl Error {
    fn inside(mut self, step: Step) -> Self {
        self.path.0.insert(0, step);
        self
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { path: Path::default(), problem }
    }
}

fn expected(ty: &Type) -> Problem {
    Problem::Expected(match ty {
        Type::Bool => "a bool",
        Type::Number => "a number",
        Type::String => "a string",
        Type::Dynamic => "a value with its type",
        Type::List(_) => "a list",
        Type::Set(_) => "a set",
        Type::Map(_) => "a map",
        Type::Object(_) => "an object",
    })
}

/// What the CLI has learned of an unknown value, such as "not null", is dropped.
pub fn from_msgpack(bytes: &[u8], ty: &Type) -> Result<Value, Error> {
    fit(ty, unpack::unpack(bytes)?)
}

/// Attributes that `ty` lacks are dropped and missing ones are null, as an older state needs.
pub fn from_json(bytes: &[u8], ty: &Type) -> Result<Value, Error> {
    fit(ty, untyped_json(bytes)?)
}

/// JSON as it stands, for a state whose schema is not today's.
pub fn untyped_json(bytes: &[u8]) -> Result<Value, Error> {
    let json: serde_json::Value = serde_json::from_slice(bytes).map_err(|_| Problem::Malformed("JSON"))?;
    Ok(json.into())
}

/// An object's missing attributes are written as null.
pub fn to_msgpack(value: &Value, ty: &Type) -> Result<Vec<u8>, Error> {
    let (bytes, errors) = to_msgpack_lossy(value, ty);
    errors.into_iter().next().map_or(Ok(bytes), Err)
}

/// Writes null for each part that does not fit, so that one bad attribute cannot lose an object's id.
pub fn to_msgpack_lossy(value: &Value, ty: &Type) -> (Vec<u8>, Vec<Error>) {
    pack::pack(value, ty)
}
