//! Facts about a service or a type that the lifecycle acts on.

use std::time::Duration;

use serde_json::Value as Json;

use super::Paths;
use crate::error::Refusal;
use crate::{Call, Hook, Tagging};

/// What the types of one AWS service share.
#[derive(Default)]
pub struct Service {
    /// botocore's name for it.
    pub name: &'static str,
    pub tagging: Option<Tagging>,
    /// Its errors for a role, principal or certificate that it cannot see yet, and how long to retry each. They
    /// are retried in every call, since another process may have made the object.
    pub unseen: &'static [(&'static str, Duration)],
}

/// Where an object shows its status, and what the values mean. Any other value is worth waiting on.
#[derive(Clone, Copy, Default)]
pub struct Status {
    pub at: &'static str,
    pub ready: &'static [&'static str],
    pub failed: &'static [&'static str],
    /// Values with which AWS goes on listing an object that no longer exists.
    pub gone: &'static [&'static str],
    /// Where AWS explains a failure.
    pub reason_at: &'static str,
}

/// What happens when a create call is made twice.
pub enum Unique {
    /// AWS makes a second object, and offers no way to tell.
    Not,
    /// The call takes an idempotency token.
    ByToken,
    /// The call sets what was there, by its nature. Two resources that agree on these attributes are one object.
    Upsert(Paths),
    /// Some attributes can be held by one object alone.
    ByName(Box<UniqueName>),
}

pub struct UniqueName {
    pub(crate) attributes: Paths,
    /// Finds the candidates, in the form that the type's read gives them.
    pub(crate) lookup: Call,
    pub(crate) collision: Refusal,
    pub(crate) aws_adopts: bool,
    pub(crate) may_be_shared: bool,
}

impl Unique {
    /// AWS refuses a second object of this name, with the error `collision`.
    pub fn refused(attributes: Paths, collision: &'static str, lookup: Call) -> Self {
        Self::ByName(UniqueName::new(attributes, collision, lookup).into())
    }

    /// AWS answers a repeated create with the existing object, which may be someone else's. It gives the error
    /// `collision` only if the settings differ.
    pub fn adopted(attributes: Paths, collision: &'static str, lookup: Call) -> Self {
        Self::ByName(UniqueName { aws_adopts: true, ..UniqueName::new(attributes, collision, lookup) }.into())
    }

    /// Like [`Self::adopted`], for a type to which published modules give one name twice. As with the peer,
    /// several resources of one apply may then share the object.
    pub fn shared(attributes: Paths, collision: &'static str, lookup: Call) -> Self {
        let name = UniqueName::new(attributes, collision, lookup);
        Self::ByName(UniqueName { aws_adopts: true, may_be_shared: true, ..name }.into())
    }
}

impl UniqueName {
    fn new(attributes: Paths, collision: &'static str, lookup: Call) -> Self {
        let collision = Refusal::parse(collision);
        Self { attributes, lookup, collision, aws_adopts: false, may_be_shared: false }
    }
}

/// What `recreate_in_place` may do with an object.
pub(crate) enum Recreation {
    Never,
    Plain,
    ThroughTwin { is_in_use: fn(&Json) -> bool, repoint: Box<dyn Hook<()>> },
}

/// One kind of object that AWS deletes with its parent. Never grants or permissions.
pub struct Dependants {
    /// Lists them by the parent's key.
    pub list: Call,
    /// Makes one from those members of a listed item that it takes.
    pub put: Call,
    pub name_member: &'static str,
    pub arn_member: &'static str,
}
