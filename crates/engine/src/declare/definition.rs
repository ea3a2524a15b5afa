//! Everything that a type's file says about it.

use std::sync::Arc;
use std::time::Duration;

use planner::Rules;
use serde_json::Value as Json;
use tfplugin::Value;

use super::{Listing, Lookup, Paths, Recreation, Selection};
use crate::error::Refusal;
use crate::home::HomeArn;
use crate::mapping::Naming;
use crate::names::GeneratedName;
use crate::{Bag, Bulk, Call, Context, Dependants, Error, Hook, Result, Service, Status, Unique, ids};

pub(super) type Chooser = fn(&Context, Vec<Json>) -> Result<Vec<Json>>;
type Derivation = Box<dyn Fn(&Context) -> Value + Send + Sync>;
type IdComposer = Box<dyn Fn(&Value) -> String + Send + Sync>;
type ImportParser = Box<dyn Fn(&str) -> Result<Value> + Send + Sync>;
type Upgrader = fn(&mut Value);

/// A resource or a data source. Attributes that it does not mention meet AWS's members by name.
#[derive(Default)]
pub struct Definition {
    pub(crate) service: Service,
    pub(crate) rules: Rules,
    pub(crate) naming: Naming,
    pub(crate) key: Paths,
    pub(crate) id_member: Option<&'static str>,
    pub(crate) id_attribute: Option<&'static str>,
    /// Holds the id, in a type that has no `id`.
    pub(crate) id_holder: Option<&'static str>,
    pub(crate) singleton_id: Option<fn(&Context) -> String>,
    pub(crate) compose_id: Option<IdComposer>,
    pub(crate) is_renamed_with_prefix: bool,
    pub(crate) given_once: Option<fn(&Context) -> Value>,
    pub(crate) parse_import: Option<ImportParser>,
    pub(crate) is_alias: Option<fn(&str) -> bool>,
    pub(crate) import_seeds: Vec<(&'static str, Value)>,
    pub(crate) has_no_id_by_identity: bool,
    pub(crate) home: Option<HomeArn>,
    pub(crate) has_no_home_arn: bool,
    pub(crate) generated_name: Option<GeneratedName>,
    pub(crate) unique: Option<Unique>,
    pub(crate) recreation: Option<Recreation>,
    pub(crate) dependants: Vec<Dependants>,
    pub(crate) not_found: Vec<Refusal>,
    pub(crate) gone_without: Option<&'static str>,
    pub(crate) status: Option<Status>,
    pub(crate) least_time: Duration,
    pub(crate) tagged_as: Option<&'static str>,
    pub(crate) untaggable: Option<(&'static str, &'static str)>,
    pub(crate) parent: Option<&'static str>,
    pub(crate) create: Option<Call>,
    pub(crate) other_creates: Vec<Call>,
    pub(crate) read: Option<Call>,
    pub(crate) delete: Option<Call>,
    pub(crate) is_only_forgotten: bool,
    pub(crate) blockers: Option<Box<dyn Hook<Vec<String>>>>,
    pub(crate) narrow: Option<Chooser>,
    pub(crate) picked_by: Paths,
    pub(crate) bulk: Vec<Bulk>,
    pub(crate) readers: Vec<Reader>,
    pub(crate) derivations: Vec<(Paths, Derivation)>,
    pub(crate) writers: Vec<Writer>,
    pub(crate) after_create: Vec<(Paths, Box<dyn Hook<()>>)>,
    pub(crate) after_failed_update: Option<fn(&Context, &mut Value)>,
    pub(crate) before_delete: Vec<Box<dyn Hook<()>>>,
    pub(crate) after_delete: Vec<Box<dyn Hook<()>>>,
    pub(crate) replacement_lookups: Vec<(&'static str, Box<dyn Hook<bool>>)>,
    pub(crate) ignoring_lookups: Vec<(&'static str, Box<dyn Hook<bool>>)>,
    pub(crate) plan_checks: Vec<(&'static str, Box<dyn Hook<()>>)>,
    pub(crate) follow_up: Option<Box<dyn Hook<String>>>,
    pub(crate) read_only: Vec<&'static str>,
    pub(crate) unreadable: Vec<&'static str>,
    pub(crate) upgraders: Vec<(i64, Upgrader)>,
    pub(crate) listing: Listing,
    pub(crate) lookup: Lookup,
}

pub(crate) enum Reader {
    Call(Box<Call>),
    Bag(Arc<Bag>),
    Hook(Paths, Box<dyn Hook<Value>>),
}

pub(crate) enum Writer {
    Call(Box<Call>),
    Bag(Arc<Bag>),
    Hook(Paths, Box<dyn Hook<()>>),
    /// Made whenever the function says so, whatever has changed.
    Conditional(fn(&Context) -> bool, Box<dyn Hook<()>>),
}

/// Which object it is, and where.
impl Definition {
    pub fn new(service: Service) -> Self {
        Self { service, ..Self::default() }
    }

    /// Applies what several types share.
    pub fn with(self, shared: impl FnOnce(Self) -> Self) -> Self {
        shared(self)
    }

    pub fn planned_by(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The `id` is this member, and finds the object. Its stem joins the naming convention: with
    /// `TargetGroupArn`, the attribute `name` also meets `TargetGroupName`.
    pub fn identified_by(mut self, member: &'static str) -> Self {
        let stem = ["Arn", "Id", "Name"].iter().find_map(|suffix| member.strip_suffix(suffix));
        self.naming.noun = stem.unwrap_or_default();
        Self { key: &["id"], id_member: Some(member), ..self.member("id", member) }
    }

    /// Like [`Self::identified_by`], where the `id` repeats an argument, such as the name.
    pub fn named_by(self, attribute: &'static str, member: &'static str) -> Self {
        Self { id_attribute: Some(attribute), ..self.identified_by(member).member(attribute, member) }
    }

    /// Like [`Self::identified_by`], for a type that has no `id`, and holds what AWS gives it in `attribute`.
    pub fn identified_as(self, attribute: &'static str, member: &'static str) -> Self {
        let key: Paths = vec![attribute].leak();
        let parse = move |id: &str| Ok(Value::object([(attribute, id.into()), ("id", id.into())]));
        let held = Self { key, id_member: Some(member), id_holder: Some(attribute), ..self };
        held.member(attribute, member).imported_by(parse)
    }

    /// A setting of which an account, or a region of it, has just one. `id` gives the `id` of a new one.
    pub fn singleton(self, id: fn(&Context) -> String) -> Self {
        Self { singleton_id: Some(id), ..self }.unique(Unique::Upsert(&[]))
    }

    /// These attributes find the object together. `compose_id` makes its `id`, and `parse_import` takes an
    /// import id apart into them.
    pub fn keyed_by(
        self,
        key: Paths,
        compose_id: impl Fn(&Value) -> String + Send + Sync + 'static,
        parse_import: impl Fn(&str) -> Result<Value> + Send + Sync + 'static,
    ) -> Self {
        Self { key, compose_id: Some(Box::new(compose_id)), ..self }.imported_by(parse_import)
    }

    /// Like [`Self::keyed_by`], where the `id` and the import id are these attributes with `separator` between.
    pub fn joined_key(self, key: Paths, separator: &'static str) -> Self {
        self.keyed_by(key, ids::joined(key, separator), ids::split(key, separator))
    }

    /// Follows [`Self::identified_by`] or [`Self::named_by`], where each call must also name the object's parent.
    pub fn within(self, parent: Paths) -> Self {
        Self { key: [self.key, parent].concat().leak(), ..self }
    }

    /// Takes an import id apart into attributes, where it is not the `id`. See [`ids::split`].
    pub fn imported_by(self, parse: impl Fn(&str) -> Result<Value> + Send + Sync + 'static) -> Self {
        Self { parse_import: Some(Box::new(parse)), ..self }
    }

    /// As with the peer, no id can find the object again.
    pub fn not_importable(self) -> Self {
        self.imported_by(|_| Err(Error::failed("This type cannot be imported.")))
    }

    /// An import may give another name as the `id`, which `is_alias` tells. The first read finds the real one.
    pub fn imported_by_alias(self, is_alias: fn(&str) -> bool) -> Self {
        Self { is_alias: Some(is_alias), ..self }
    }

    /// An import starts with this value, which no read can tell.
    pub fn imported_with(mut self, attribute: &'static str, value: impl Into<Value>) -> Self {
        self.import_seeds.push((attribute, value.into()));
        self
    }

    /// Only to match the peer: an import by identity leaves empty an `id` that finds nothing.
    pub fn without_id_by_identity(self) -> Self {
        Self { has_no_id_by_identity: true, ..self }
    }

    /// This attribute's ARN names the object's region, and the account of whoever manages it.
    pub fn located_by(self, attribute: &'static str) -> Self {
        Self { home: Some(HomeArn { attribute, is_callers_own: true }), ..self }
    }

    /// Like [`Self::located_by`], for an object that another account can own and share.
    pub fn located_by_shared(self, attribute: &'static str) -> Self {
        Self { home: Some(HomeArn { attribute, is_callers_own: false }), ..self }
    }

    /// No attribute holds an ARN that says where the object lives.
    pub fn unlocated(self) -> Self {
        Self { has_no_home_arn: true, ..self }
    }

    /// Unless `attribute` is set, it is generated from its `_prefix` twin, or else from `default_prefix`.
    pub fn generated_name(self, attribute: &'static str, default_prefix: &'static str) -> Self {
        let name = GeneratedName { attribute, default_prefix, ending: |_| String::new() };
        Self { generated_name: Some(name), ..self }
    }

    /// Follows [`Self::generated_name`], where AWS requires an ending such as `.fifo`.
    pub fn name_ends_with(self, ending: fn(&Context) -> String) -> Self {
        Self { generated_name: self.generated_name.map(|name| GeneratedName { ending, ..name }), ..self }
    }

    /// Follows [`Self::generated_name`], where a new prefix gives the object a new name in place.
    pub fn renamed_with_prefix(self) -> Self {
        Self { is_renamed_with_prefix: true, ..self }
    }

    pub fn unique(self, unique: Unique) -> Self {
        Self { unique: Some(unique), ..self }
    }

    /// Deleting the object loses what its users keep in it, so `recreate_in_place` never applies.
    pub fn holds_data(self) -> Self {
        Self { recreation: Some(Recreation::Never), ..self }
    }

    /// `recreate_in_place` may delete the object and create it again.
    pub fn holds_no_data(self) -> Self {
        Self { recreation: Some(Recreation::Plain), ..self }
    }

    /// Like [`Self::holds_no_data`], for an object that cannot be deleted while `is_in_use`. `repoint` moves its
    /// users from `cx.prior` to `cx.object`; `cx.found` describes the object that is being replaced.
    pub fn recreated_through_twin(self, is_in_use: fn(&Json) -> bool, repoint: impl Hook<()>) -> Self {
        Self { recreation: Some(Recreation::ThroughTwin { is_in_use, repoint: Box::new(repoint) }), ..self }
    }

    /// Objects that AWS deletes with this one. They are put back if the same apply makes it again.
    pub fn takes_with_it(mut self, dependants: Dependants) -> Self {
        self.dependants.push(dependants);
        self
    }

    /// Changes to objects with the same value of this attribute take turns.
    pub fn one_at_a_time_per(self, attribute: &'static str) -> Self {
        Self { parent: Some(attribute), ..self }
    }

    /// AWS cannot tag an object that lacks this attribute. `advice` says why, and how to cure it.
    pub fn untaggable_without(self, attribute: &'static str, advice: &'static str) -> Self {
        Self { untaggable: Some((attribute, advice)), ..self }
    }

    /// The errors by which AWS says that the object does not exist.
    pub fn gone_on(self, errors: &[&'static str]) -> Self {
        Self { not_found: errors.iter().copied().map(Refusal::parse).collect(), ..self }
    }

    /// A setting of another object, which is gone when the read leaves this member out or empty.
    pub fn gone_without(self, member: &'static str) -> Self {
        Self { gone_without: Some(member), ..self }
    }

    /// A create waits for a ready status.
    pub fn status(self, status: Status) -> Self {
        Self { status: Some(status), ..self }
    }

    /// Each action may take this long, in a slow type that has no `timeouts` block.
    pub fn allowed(self, least_time: Duration) -> Self {
        Self { least_time, ..self }
    }

    /// The resource type in the create call's `TagSpecifications`.
    pub fn tagged_as(self, resource_type: &'static str) -> Self {
        Self { tagged_as: Some(resource_type), ..self }
    }

    /// A change of `path` replaces the object if `hook`, which may read AWS, says so. The new value may be unknown.
    pub fn replace_after_lookup(mut self, path: &'static str, hook: impl Hook<bool>) -> Self {
        self.replacement_lookups.push((path, Box::new(hook)));
        self
    }

    /// A change of `attribute` is not planned if `hook`, which may read AWS, says that it only seems to be one.
    pub fn ignore_after_lookup(mut self, attribute: &'static str, hook: impl Hook<bool>) -> Self {
        self.ignoring_lookups.push((attribute, Box::new(hook)));
        self
    }

    /// A plan that gives `attribute` a new, known value fails if `hook`, which may read AWS, does.
    pub fn checked_by_lookup(mut self, attribute: &'static str, hook: impl Hook<()>) -> Self {
        self.plan_checks.push((attribute, Box::new(hook)));
        self
    }

    /// Edits a stored state of schema version `from` into one of the next version.
    pub fn upgrade(mut self, from: i64, edit: Upgrader) -> Self {
        self.upgraders.push((from, edit));
        self
    }
}

impl Writer {
    /// The attributes whose change calls for this update.
    pub fn paths(&self) -> Vec<&'static str> {
        match self {
            Self::Call(call) => match call.sends {
                Selection::Only(paths) => paths.to_vec(),
                Selection::AllBut(_) => Vec::new(),
            },
            Self::Bag(bag) => bag.keys.iter().map(|key| key.path).collect(),
            Self::Hook(paths, _) => paths.to_vec(),
            Self::Conditional(..) => Vec::new(),
        }
    }
}
