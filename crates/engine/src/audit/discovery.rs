//! The part of the audit about objects that tfaws did not make: those in an old state, and those that a list finds.

use std::collections::BTreeSet;

use aws_client::model::ShapeKind;
use catalog::Kind;

use super::{Audit, leaves};
use crate::{Call, Implemented, mapping};

impl Audit {
    pub(super) fn upgrades(&mut self) {
        let declared: Vec<i64> = self.ty.definition.upgraders.iter().map(|(from, _)| *from).collect();
        for version in 0..self.ty.schema.version {
            self.require(declared.contains(&version), format!("schema version {version} has no upgrade"));
        }
        for version in declared {
            self.require(version < self.ty.schema.version, format!("no schema version follows {version}"));
        }
    }

    pub(super) fn listing(&mut self) {
        let Some((query, call)) = self.ty.query().filter(|_| self.ty.schema.kind == Kind::Resource) else {
            return;
        };
        let mut audit = Audit { ty: query, faults: Vec::new(), named_members: BTreeSet::new() };
        audit.list_arguments(call);
        audit.list_items(self.ty, call);
        self.faults.extend(audit.faults.iter().map(|fault| format!("its list: {fault}")));
    }

    fn list_arguments(&mut self, call: &Call) {
        let (query, sent) = (self.ty, self.sent_by(call));
        let local = &query.definition.naming.local;
        self.paths_exist(local.iter().copied());
        for (path, _) in leaves(&query.schema.fields, "") {
            let is_used = path == "region" || sent.contains(&path) || local.contains(&path.as_str());
            self.require(is_used, format!("{path} is not sent, nor named by listed_if"));
        }
        let links = mapping::input_links(query, call).unwrap_or_default();
        let linked = links.iter().filter_map(|link| Some(link.steps.first()?.name.as_str()));
        let given: Vec<&str> = linked.chain(call.constants.iter().map(|(member, _)| *member)).collect();
        for member in query.input_of(call).map(|input| input.required()).unwrap_or_default() {
            self.require(given.contains(member), format!("{} needs {member}: use listed_by", call.operation));
        }
    }

    fn list_items(&mut self, ty: Implemented, call: &Call) {
        let (Ok(operation), Ok(item)) = (ty.operation_of(call), ty.item_of(call)) else {
            return self.faults.push(format!("the reply of {} has no {:?}", call.operation, call.at));
        };
        let first = operation.output().and_then(|reply| reply.member(call.at.split('.').next()?));
        let is_list = first.is_some_and(|member| member.kind() == ShapeKind::List);
        self.require(
            is_list || call.sender.is_some(),
            format!("{} returns no list: use listed_by", call.operation),
        );
        let has_id = |member| item.kind() == ShapeKind::String || mapping::resolves(item, member);
        let identity_fields = ty.schema.identity.iter().flat_map(|identity| &identity.fields);
        let id_is_enough = identity_fields.filter(|field| field.required_for_import).count() <= 1;
        let is_identified =
            ty.definition.listing.identify.is_some() || (id_is_enough && ty.listed_id_members().any(has_id));
        self.require(is_identified, format!("an item of {} has no id: use listed_as", call.operation));
    }
}
