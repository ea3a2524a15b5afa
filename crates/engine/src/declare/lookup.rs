//! Declares data sources: one that finds a single object, perhaps with its resource's reads, or one that finds many.

use catalog::Schema;
use tfplugin::Value;

use super::{Reader, Selection};
use crate::mapping::Naming;
use crate::{Call, Definition, JsonExt};

#[derive(Default)]
pub(crate) struct Lookup {
    /// It began as a resource's definition, so it may name attributes that its own schema lacks.
    pub is_borrowed: bool,
    pub is_plural: bool,
    pub matches_tags: bool,
}

impl Definition {
    /// The data source of this resource. It keeps the read, which now carries every argument, and the members,
    /// side reads and derivations. It drops the rules, and all that writes.
    pub fn as_data_source(self) -> Self {
        let source = Self {
            service: self.service,
            naming: Naming { local: Vec::new(), ..self.naming },
            key: self.key,
            id_member: self.id_member,
            id_attribute: self.id_attribute,
            compose_id: self.compose_id,
            not_found: self.not_found,
            gone_without: self.gone_without,
            status: self.status,
            narrow: self.narrow,
            picked_by: self.picked_by,
            readers: self.readers,
            derivations: self.derivations,
            lookup: Lookup { is_borrowed: true, ..Lookup::default() },
            ..Self::default()
        };
        self.read.into_iter().fold(source, Self::search)
    }

    /// Finds a data source's one object by all of its arguments.
    pub fn search(self, mut call: Call) -> Self {
        call.sends = call.sends.or_all();
        self.read(call)
    }

    /// Finds any number of objects. `cx.found` is the list of them, and the `id` is the region unless it is derived.
    pub fn search_all(mut self, call: Call) -> Self {
        self.lookup.is_plural = true;
        let call = Call { sends: call.sends.or_all(), reads: Selection::Only(&[]), ..call };
        Self { read: Some(call), ..self }
            .derive_several(&[], |cx| Value::object([("id", Value::from(&*cx.region))]))
    }

    /// Follows [`Self::search_all`]. The attribute lists this member of each object; `""` is the item itself.
    pub fn collects(self, attribute: &'static str, member: &'static str) -> Self {
        self.derive_several(vec![attribute].leak(), move |cx| {
            Value::object([(attribute, cx.found.all(member).into_iter().map(Value::from).collect())])
        })
    }

    /// Keeps only the objects that have all of the configured `tags`, where AWS cannot filter by them.
    pub fn matching_tags(mut self) -> Self {
        self.lookup.matches_tags = true;
        self
    }

    /// A side read of what the data source does not show would be a call that the peer does not make.
    pub(super) fn without_unshown_reads(mut self, schema: &Schema) -> Self {
        let shows = |path: &str| schema.field(path).is_some();
        if self.lookup.is_borrowed {
            self.readers.retain(|reader| match reader {
                Reader::Call(call) => call.reads.named().iter().any(|path| shows(path)),
                Reader::Bag(bag) => bag.keys.iter().any(|key| shows(key.path)),
                Reader::Hook(paths, _) => paths.iter().any(|path| shows(path)),
            });
        }
        self
    }
}
