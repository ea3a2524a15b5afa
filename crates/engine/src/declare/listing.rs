//! How a type's objects are found for `terraform query`.

use std::sync::OnceLock;

use serde_json::Value as Json;
use tfplugin::Value;

use super::Paths;
use crate::{Call, Context, Definition, Implemented, Service, call};

/// By default, the type's read call is made without a key, and each item is found again by its id.
///
/// The arguments of the `list` block meet the call's members by name, and are the `cx.object` of each function.
#[derive(Default)]
pub(crate) struct Listing {
    pub call: Option<Call>,
    pub keep: Option<fn(&Context, &Json) -> bool>,
    /// The arguments that only `keep` looks at.
    pub kept_by: Paths,
    pub identify: Option<fn(&Context, &Json) -> Value>,
    pub has_only_candidates: bool,
    implied: OnceLock<Box<Implied>>,
}

/// What follows from the rest of the definition.
struct Implied {
    definition: Definition,
    call: Option<Call>,
}

impl Definition {
    /// This call lists the objects, where the read cannot. Each item is an id, or has the id's member.
    pub fn listed_by(mut self, call: Call) -> Self {
        self.listing.call = Some(Call { sends: call.sends.or_all(), ..call });
        self
    }

    /// Lists only the items that `keep` accepts. It may look at these arguments of the `list` block.
    pub fn listed_if(mut self, arguments: Paths, keep: fn(&Context, &Json) -> bool) -> Self {
        (self.listing.kept_by, self.listing.keep) = (arguments, Some(keep));
        self
    }

    /// Gives the attributes that find a listed item, where its id alone does not.
    pub fn listed_as(mut self, identify: fn(&Context, &Json) -> Value) -> Self {
        self.listing.identify = Some(identify);
        self
    }

    /// The items are parents, and only a read tells which of them have such an object.
    pub fn listed_by_parents(mut self, call: Call, identify: fn(&Context, &Json) -> Value) -> Self {
        self.listing.has_only_candidates = true;
        self.listed_by(call).listed_as(identify)
    }
}

impl Implemented {
    /// Where a listed item may hold its id. A listing often calls a name just that.
    pub(crate) fn listed_id_members(self) -> impl Iterator<Item = &'static str> {
        self.definition.id_member.into_iter().chain(self.definition.id_attribute.map(|_| "Name"))
    }

    /// The `list` block as a type of its own, and the call that answers it. None if the peer has no such list.
    pub(crate) fn query(self) -> Option<(Self, &'static Call)> {
        let schema = catalog::list_schema(self.name())?;
        let Definition { listing, service, read, .. } = self.definition;
        let implied = listing.implied.get_or_init(|| {
            let keyless =
                |read: &Call| Call { service: read.service, ..call(read.operation).at(read.at).except(&[]) };
            let definition = Definition::new(Service { name: service.name, ..Service::default() });
            Box::new(Implied {
                definition: definition.local(listing.kept_by),
                call: read.as_ref().map(keyless),
            })
        });
        Some((
            Self { schema, definition: &implied.definition },
            listing.call.as_ref().or(implied.call.as_ref())?,
        ))
    }
}
