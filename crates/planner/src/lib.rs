//! Validation and plans, in the peer's two dialects. Does no I/O, reads no clock and names no resource type.
//!
//! The catalog says what a type looks like, its [`Rules`] say what is odd about it, and a
//! [`Planner`] joins the two.

mod change;
pub mod checks;
mod draft;
pub mod encodings;
mod equality;
mod faults;
mod framework;
mod legacy;
mod region;
mod relations;
mod rules;
mod settings;
mod settle;
mod spec;
mod tag_policy;
mod tags;
mod timeouts;
mod validate;
mod when;

use catalog::{Dialect, Schema};
use tfplugin::{Diagnostic, Path, Value};

pub use change::Change;
pub use draft::Draft;
pub use rules::Rules;
pub use settings::Settings;
pub use tag_policy::TagPolicy;
pub use timeouts::parse_duration;
pub use when::{ALWAYS, EXISTS, When, is, is_set};

use spec::Fields;

/// Validates, plans and compares the values of one type.
#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub schema: &'a Schema,
    pub rules: &'a Rules,
}

/// What Terraform gives a plan. `prior` is null for a create, and `proposed` for a destroy.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub prior: &'a Value,
    pub config: &'a Value,
    pub proposed: &'a Value,
    pub prior_private: &'a [u8],
    pub settings: &'a Settings,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub state: Value,
    /// Empty unless an existing object is to be replaced.
    pub replace: Vec<Path>,
    /// Already in the form that the state holds after the apply.
    pub private: Vec<u8>,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Planner<'a> {
    pub fn plan(&self, request: Request<'_>) -> Plan {
        if request.proposed.is_null() {
            return Plan { private: request.prior_private.to_vec(), ..Plan::default() };
        }
        match self.schema.dialect {
            Dialect::Legacy => legacy::plan(*self, request),
            Dialect::Framework => framework::plan(*self, request),
        }
    }

    fn fields(&self) -> Fields<'a> {
        Fields::of(self.schema, self.rules)
    }

    fn is_legacy(&self) -> bool {
        self.schema.dialect == Dialect::Legacy
    }
}
