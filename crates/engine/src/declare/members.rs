//! Declares where a type's attributes and AWS's members do not meet by name.

use planner::{ALWAYS, When};
use serde_json::Value as Json;
use tfplugin::Value;

use super::Paths;
use crate::mapping::{Converter, Member};
use crate::{Context, Definition};

impl Definition {
    /// In each call that has this member, it is this attribute. The member's path starts where the attribute's
    /// block lies, and may pass through lists.
    pub fn member(self, attribute: &'static str, member: &'static str) -> Self {
        self.member_when(ALWAYS, attribute, member)
    }

    pub fn member_when(mut self, when: When, attribute: &'static str, member: &'static str) -> Self {
        self.naming.members.push(Member { attribute, member, when });
        self
    }

    /// Like [`Self::member`], for several attributes.
    pub fn members(self, members: &[(&'static str, &'static str)]) -> Self {
        members.iter().fold(self, |definition, (attribute, member)| definition.member(attribute, member))
    }

    /// Like [`Self::member`], for attributes under one block.
    pub fn members_in(mut self, block: &str, members: &[(&'static str, &'static str)]) -> Self {
        for (attribute, member) in members {
            // Each definition is built once, and lives as long as the process.
            self = self.member(format!("{block}.{attribute}").leak(), member);
        }
        self
    }

    /// The block has no structure of its own in AWS: its attributes lie beside the others, perhaps prefixed.
    pub fn inline(mut self, block: &'static str, prefix: &'static str) -> Self {
        self.naming.inlined.push((block, prefix));
        self
    }

    /// The attribute's value and its member's differ in form. Neither function is given null.
    pub fn convert(
        mut self,
        path: &'static str,
        to_aws: fn(&Value) -> Json,
        from_aws: fn(&Json) -> Value,
    ) -> Self {
        self.naming.converters.push(Converter { path, to_aws, from_aws });
        self
    }

    /// These attributes are sent only for such objects. For others, a read that lacks them keeps their values.
    pub fn only_when(mut self, when: When, paths: Paths) -> Self {
        self.naming.conditions.push((when, paths));
        self
    }

    /// Works an attribute out, after all reads, from `cx.object`, `cx.found` and `cx.prior`.
    pub fn derive(self, attribute: &'static str, work_out: fn(&Context) -> Value) -> Self {
        self.derive_several(vec![attribute].leak(), move |cx| Value::object([(attribute, work_out(cx))]))
    }

    /// Like [`Self::derive`], returning an object with some of `paths`. The others keep their values.
    pub fn derive_several(
        mut self,
        paths: Paths,
        work_out: impl Fn(&Context) -> Value + Send + Sync + 'static,
    ) -> Self {
        self.derivations.push((paths, Box::new(work_out)));
        self
    }

    /// Options of the provider's own, which AWS never sees.
    pub fn local(mut self, paths: Paths) -> Self {
        self.naming.local.extend(paths);
        self
    }

    /// The schema lets these be set, but as with the peer they are only ever read.
    pub fn read_only(mut self, paths: Paths) -> Self {
        self.read_only.extend(paths);
        self
    }

    /// Attributes that AWS takes but never returns, so a read keeps their values.
    pub fn unreadable(mut self, paths: Paths) -> Self {
        self.unreadable.extend(paths);
        self
    }

    /// Gives an attribute under a block, for the declarations that take paths.
    pub fn path(block: &str, attribute: &str) -> Paths {
        vec![&*format!("{block}.{attribute}").leak()].leak()
    }
}
