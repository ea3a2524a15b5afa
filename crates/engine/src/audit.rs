//! Resolves a type's definition against the catalog and the API model, so that no argument is dropped silently.

mod discovery;

use std::collections::BTreeSet;

use aws_client::model::Shape;
use catalog::{Field, Kind};

use crate::declare::{Reader, Recreation, Writer};
use crate::mapping::{self, Link};
use crate::paths::{is_within, join};
use crate::{Call, Implemented, Unique, tags};

impl Implemented {
    /// Everything that is wrong with the definition, or missing from it.
    pub fn audit(self) -> Vec<String> {
        let mut audit =
            Audit { ty: self, faults: self.rules().faults(self.schema), named_members: BTreeSet::new() };
        audit.declared_facts();
        let coverage = audit.coverage();
        audit.names();
        audit.upgrades();
        audit.listing();
        audit.bulk_reads();
        for (path, field) in leaves(&self.schema.fields, "") {
            audit.attribute(&path, field, &coverage);
        }
        audit.faults.sort();
        audit.faults.dedup();
        audit.faults
    }
}

/// The paths that some part of the definition answers for. A path stands for all that lies under it.
#[derive(Default)]
struct Coverage {
    created: Vec<String>,
    updated: Vec<String>,
    read: Vec<String>,
}

struct Audit {
    ty: Implemented,
    faults: Vec<String>,
    /// The type's own `member` declarations that some call has used.
    named_members: BTreeSet<(String, String)>,
}

impl Audit {
    fn require(&mut self, holds: bool, fault: impl Into<String>) {
        if !holds {
            self.faults.push(fault.into());
        }
    }

    fn declared_facts(&mut self) {
        let (ty, definition) = (self.ty, self.ty.definition);
        if ty.schema.kind != Kind::Resource {
            return;
        }
        if definition.is_only_forgotten && definition.read.is_none() && definition.key.is_empty() {
            return self.require(definition.compose_id.is_some(), "no read call: use read, or only_in_state");
        }
        let is_found = !definition.key.is_empty() || definition.singleton_id.is_some();
        self.require(is_found, "no key: use identified_by or keyed_by");
        self.require(definition.create.is_some(), "no create call");
        self.require(definition.read.is_some(), "no read call");
        self.require(definition.delete.is_some() || definition.is_only_forgotten, "no delete call");
        self.require(
            !definition.not_found.is_empty() || definition.singleton_id.is_some(),
            "no not-found errors: use gone_on",
        );
        self.require(definition.unique.is_some(), "nothing says what a repeated create does: use unique");
        if matches!(definition.unique, Some(Unique::ByToken)) {
            for create in definition.create.iter().chain(&definition.other_creates) {
                let is_marked = ty.input_of(create).is_ok_and(|input| input.idempotency_tokens().count() > 0);
                self.require(is_marked || create.token.is_some(), "its create has no token: use with_token");
            }
        }
        let is_placed =
            definition.home.is_some() || (definition.has_no_home_arn && ty.schema.field("arn").is_none());
        self.require(is_placed, "nothing says where it lives: use located_by, or without an ARN, unlocated");
        let is_named = matches!(definition.unique, Some(Unique::ByName(_)));
        self.require(!is_named || definition.recreation.is_some(), "use holds_data or holds_no_data");
        let twin_is_named = !matches!(definition.recreation, Some(Recreation::ThroughTwin { .. }));
        self.require(twin_is_named || definition.generated_name.is_some(), "a twin needs a generated_name");
        if ty.takes_tags() {
            let tagging = definition.service.tagging.as_ref();
            self.require(tagging.is_some(), "it has tags, and its service has no tagging");
            let can_list = tagging.is_some_and(|tagging| tagging.list.is_some());
            self.require(can_list || ty.has_tags_in_reply(), "no call reads its tags");
            let input = definition.create.as_ref().and_then(|create| ty.input_of(create).ok());
            let lacks_type = input.is_some_and(tags::needs_resource_type) && definition.tagged_as.is_none();
            self.require(!lacks_type, "its tags could travel in the create call: use tagged_as");
        }
    }

    fn coverage(&mut self) -> Coverage {
        let definition = self.ty.definition;
        let mut coverage = Coverage::default();
        for create in definition.create.iter().chain(&definition.other_creates) {
            coverage.created.extend(self.sent_by(create));
            let by_hooks = definition.after_create.iter().flat_map(|(paths, _)| paths.iter().copied());
            coverage.created.extend(owned(by_hooks));
            let id_member = definition.id_member.filter(|_| self.ty.has_own_id());
            if let (Some(member), Ok(reply)) = (id_member, self.ty.item_of(create)) {
                self.member_exists(create, reply, member);
            }
        }
        if let Some(read) = &definition.read {
            if self.ty.schema.kind == Kind::Resource {
                self.keyed(read);
            } else {
                coverage.created = self.sent_by(read);
            }
            coverage.read = self.read_by(read);
            self.status(read);
        }
        let takes_tags = self.ty.takes_tags();
        let tagging = definition.service.tagging.iter().filter(|_| takes_tags);
        let tag_calls =
            tagging.flat_map(|tagging| [&tagging.add, &tagging.remove].into_iter().chain(&tagging.list));
        for call in definition.delete.iter().chain(tag_calls) {
            self.keyed(call);
        }
        if let Some(Unique::ByName(name)) = &definition.unique {
            self.sent_by(&name.lookup);
            self.read_by(&name.lookup);
            self.paths_exist(name.attributes.iter().copied());
        }
        if let Some(Unique::Upsert(attributes)) = &definition.unique {
            self.paths_exist(attributes.iter().copied());
        }
        for dependants in &definition.dependants {
            self.keyed(&dependants.list);
            self.keyed(&dependants.put);
            if let Ok(item) = self.ty.item_of(&dependants.list) {
                self.member_exists(&dependants.list, item, dependants.name_member);
                self.member_exists(&dependants.list, item, dependants.arn_member);
            }
        }
        for writer in &definition.writers {
            self.paths_exist(writer.paths());
            match writer {
                Writer::Call(call) => {
                    let sent = self.keyed(call).into_iter();
                    let is_trigger =
                        |path: &String| writer.paths().iter().any(|trigger| is_within(path, trigger));
                    coverage.updated.extend(sent.filter(is_trigger));
                }
                Writer::Bag(bag) => {
                    self.keyed(&bag.write);
                    coverage.updated.extend(owned(writer.paths()));
                }
                Writer::Conditional(..) => {}
                Writer::Hook(paths, _) => coverage.updated.extend(owned(paths.iter().copied())),
            }
        }
        for reader in &definition.readers {
            match reader {
                Reader::Call(call) => {
                    self.keyed(call);
                    coverage.read.extend(self.read_by(call));
                }
                Reader::Hook(paths, _) => coverage.read.extend(owned(paths.iter().copied())),
                Reader::Bag(bag) => {
                    self.keyed(&bag.read);
                    coverage.read.extend(owned(bag.keys.iter().map(|key| key.path)));
                }
            }
        }
        coverage
            .read
            .extend(owned(definition.derivations.iter().flat_map(|(paths, _)| paths.iter().copied())));
        self.paths_exist(definition.ignoring_lookups.iter().map(|(attribute, _)| *attribute));
        coverage.updated.extend(owned(definition.replacement_lookups.iter().map(|(path, _)| *path)));
        self.paths_exist(coverage.updated.iter().map(String::as_str));
        coverage.read.extend(owned(definition.unreadable.iter().copied()));
        self.paths_exist(coverage.read.iter().map(String::as_str));
        coverage
    }

    /// Like `sent_by`, for a call that must say which object it is about.
    fn keyed(&mut self, call: &Call) -> Vec<String> {
        let sent = self.sent_by(call);
        let definition = self.ty.definition;
        if let Some(key) = definition.key.first() {
            let own_arn = definition.home.map(|home| home.attribute);
            let names = [Some(*key), Some("arn"), own_arn, definition.id_attribute];
            let says_which = |path: &String| names.contains(&Some(path));
            self.require(sent.iter().any(says_which), format!("{} does not carry {key}", call.operation));
        }
        sent
    }

    fn sent_by(&mut self, call: &Call) -> Vec<String> {
        let links = match mapping::input_links(self.ty, call) {
            Ok(links) => links,
            Err(error) => {
                self.faults.push(error.to_string());
                return Vec::new();
            }
        };
        let mut sent = self.linked(links);
        sent.extend(owned(call.sent_by_hand.iter().copied()));
        sent.extend(owned(call.filters.iter().map(|(_, attribute)| *attribute)));
        self.paths_exist(call.sends.named().iter().chain(call.companions).copied().chain(call.when.paths()));
        self.paths_exist(sent.iter().map(String::as_str));
        if let Ok(input) = self.ty.input_of(call) {
            for member in call.constants.iter().map(|(member, _)| *member).chain(call.token) {
                self.member_exists(call, input, member);
            }
        }
        let is_used = |attribute: &str| {
            let read = mapping::output_links(self.ty, call).unwrap_or_default();
            [links, read].iter().any(|links| all_links(links).iter().any(|link| link.path == attribute))
        };
        let is_shown =
            |attribute| !self.ty.definition.lookup.is_borrowed || self.ty.schema.field(attribute).is_some();
        let unused =
            call.members.iter().filter(|named| is_shown(named.attribute) && !is_used(named.attribute));
        let faults: Vec<_> =
            unused.map(|named| format!("{} has no member {}", call.operation, named.member)).collect();
        self.faults.extend(faults);
        sent
    }

    fn read_by(&mut self, call: &Call) -> Vec<String> {
        self.paths_exist(call.reads.named().iter().copied());
        match mapping::output_links(self.ty, call) {
            Ok(links) => self.linked(links),
            Err(error) => {
                self.faults.push(error.to_string());
                Vec::new()
            }
        }
    }

    /// The attributes that the links carry whole.
    fn linked(&mut self, links: &[Link]) -> Vec<String> {
        let links = all_links(links);
        for link in &links {
            let members: Vec<&str> = link.steps.iter().map(|step| step.name.as_str()).collect();
            self.named_members.insert((link.path.clone(), members.join(".")));
        }
        let whole = links.iter().filter(|link| link.field.fields.is_empty() || link.converter.is_some());
        whole.map(|link| link.path.clone()).collect()
    }

    fn status(&mut self, read: &Call) {
        if let (Some(member), Ok(item)) = (self.ty.definition.gone_without, self.ty.item_of(read)) {
            self.member_exists(read, item, member);
        }
        if let (Some(status), Ok(item)) = (self.ty.definition.status, self.ty.item_of(read)) {
            let members = [status.at, status.reason_at].into_iter().filter(|member| !member.is_empty());
            members.for_each(|member| self.member_exists(read, item, member));
        }
    }

    fn member_exists(&mut self, call: &Call, shape: Shape, member: &str) {
        self.require(mapping::resolves(shape, member), format!("{} has no member {member}", call.operation));
    }

    fn paths_exist<'a>(&mut self, paths: impl IntoIterator<Item = &'a str>) {
        let is_borrowed = self.ty.definition.lookup.is_borrowed;
        for path in paths {
            let exists = is_borrowed || self.ty.schema.field(path).is_some();
            self.require(exists, format!("the schema has no {path}"));
        }
    }

    fn bulk_reads(&mut self) {
        for bulk in &self.ty.definition.bulk {
            let lacks = |member| format!("{} has no member {member}", bulk.operation);
            match bulk.unknown_members(self.ty) {
                Ok(members) => self.faults.extend(members.into_iter().map(lacks)),
                Err(error) => self.faults.push(error.to_string()),
            }
        }
    }

    fn names(&mut self) {
        let definition = self.ty.definition;
        let naming = &definition.naming;
        for named in naming.members.iter().filter(|_| !definition.lookup.is_borrowed) {
            let is_it = |(path, member): &(String, String)| {
                path == named.attribute && member.starts_with(named.member)
            };
            let fault = format!("no call has a member {} that can hold {}", named.member, named.attribute);
            self.require(self.named_members.iter().any(is_it), fault);
        }
        self.paths_exist(naming.local.iter().chain(definition.key).chain(definition.picked_by).copied());
        self.paths_exist(naming.inlined.iter().map(|(block, _)| *block));
        self.paths_exist(naming.converters.iter().map(|converter| converter.path));
        for (when, paths) in &naming.conditions {
            self.paths_exist(paths.iter().copied().chain(when.paths()));
        }
        self.paths_exist(definition.home.map(|home| home.attribute).into_iter().chain(definition.parent));
        self.paths_exist(definition.untaggable.map(|(attribute, _)| attribute));
        self.paths_exist(definition.import_seeds.iter().map(|(attribute, _)| *attribute));
    }

    fn attribute(&mut self, path: &str, field: &Field, coverage: &Coverage) {
        let (ty, definition) = (self.ty, self.ty.definition);
        let prefix = definition.generated_name.map(|name| name.prefix_attribute());
        let by_engine = ["tags", "tags_all", "timeouts"].into_iter().chain(prefix.as_deref());
        let mut exempt = by_engine.chain(definition.naming.local.iter().copied());
        let is_action = ty.schema.kind == Kind::Action;
        if exempt.any(|exempt| is_within(path, exempt))
            || (path == "region" && (ty.is_regional() || is_action))
        {
            return;
        }
        let is_in = |covered: &[String]| covered.iter().any(|covered| is_within(path, covered));
        let is_data = ty.schema.kind != Kind::Resource;
        let makes_id = definition.lookup.is_plural
            || definition.compose_id.is_some()
            || definition.singleton_id.is_some();
        let is_composed = (path == "id" && makes_id) || definition.id_attribute == Some(path);
        let needs_read = !is_composed
            && !field.write_only
            && !definition.key.contains(&path)
            && (!is_data || field.computed);
        self.require(
            !needs_read || is_in(&coverage.read),
            format!("{path} is not read back, nor declared unreadable"),
        );
        if !field.is_settable() || path == "id" || definition.read_only.contains(&path) {
            return;
        }
        let is_sent = is_in(&coverage.created) || is_in(&coverage.updated);
        self.require(is_sent, format!("{path} is not sent, nor declared local"));
        // No read can show that a new object lacks it, so no update would follow the create.
        let is_unreadable = definition.unreadable.iter().any(|unread| is_within(path, unread));
        let fault = format!("{path} is unreadable, so the create or an after_create hook must send it");
        // The version of a write-only value only says when to send that value.
        self.require(!is_unreadable || path.ends_with("_wo_version") || is_in(&coverage.created), fault);
        let needs_update = !is_data && ty.rules().may_update(ty.schema, path);
        self.require(
            !needs_update || is_in(&coverage.updated),
            format!("{path} has no update, and does not replace"),
        );
    }
}

fn owned<'a>(paths: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = String> {
    paths.into_iter().map(str::to_owned)
}

fn all_links(links: &[Link]) -> Vec<&Link> {
    links.iter().flat_map(|link| std::iter::once(link).chain(all_links(&link.children))).collect()
}

fn leaves<'a>(fields: &'a [Field], parent: &str) -> Vec<(String, &'a Field)> {
    let under = |field: &'a Field| match join(parent, &field.name) {
        path if field.fields.is_empty() => vec![(path, field)],
        path => leaves(&field.fields, &path),
    };
    fields.iter().flat_map(under).collect()
}
