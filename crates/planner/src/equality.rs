//! When two values count as the same: zero and null, set keys, and the engine's "did this change?".

use tfplugin::{Type, Value};

use crate::change::Pair;
use crate::rules::SetKey;
use crate::spec::{Shape, Spec, element};
use crate::{Change, Planner};

/// The Legacy dialect's equality: null equals a zero value, at any depth.
pub(crate) fn equivalent(ty: &Type, left: &Value, right: &Value) -> bool {
    left == right || canonical(ty, left) == canonical(ty, right)
}

fn canonical(ty: &Type, value: &Value) -> Value {
    ty.conform(without_zeros(value))
}

fn without_zeros(value: &Value) -> Value {
    match value {
        _ if value.is_zero() => Value::Null,
        Value::List(items) => items.iter().map(without_zeros).collect(),
        Value::Map(entries) => Value::object(entries.iter().map(|(key, item)| (key, without_zeros(item)))),
        other => other.clone(),
    }
}

/// What tells an element of a Legacy set from the others: by default, its settable fields.
pub(crate) fn set_key(set: Spec, item: &Value) -> Value {
    let (Type::Set(ty) | Type::List(ty)) = &set.field.ty else {
        return item.clone();
    };
    let item = if set.shape() == Shape::ObjectSet { settable_part(set, item) } else { item.clone() };
    let item = canonical(ty, &item);
    match set.rules.set_key {
        None => item,
        Some(SetKey::Fields(names)) => names.iter().map(|name| item.get(name)).collect(),
        Some(SetKey::Function(key)) => key(&item),
    }
}

fn settable_part(holder: Spec, object: &Value) -> Value {
    let is_all_computed = !holder.inner().iter().any(Spec::is_settable);
    holder.inner().build(|spec| {
        if !spec.is_settable() && !is_all_computed {
            return Value::Null;
        }
        let value = spec.normalised(spec.or_default(object.get(spec.name())));
        spec.map_objects(&value, |_, inner| settable_part(spec, inner))
    })
}

/// `new`, in which each element that leaves a part of its key to AWS has it from the old element that fits.
pub(crate) fn with_inherited_keys(set: Spec, old: &Value, new: &Value) -> Value {
    let Some(SetKey::Fields(names)) = set.rules.set_key else {
        return new.clone();
    };
    let is_computed = |name: &str| set.inner().find(name).is_some_and(Spec::is_computed);
    set.map_objects(new, |_, item| {
        let inherit = |old: &Value| {
            let mut heir = item.clone();
            for name in names.iter().filter(|name| is_computed(name) && item.get(name).is_null()) {
                heir.insert(name, old.get(name));
            }
            (set_key(set, &heir) == set_key(set, old)).then_some(heir)
        };
        let has_match = old.items().iter().any(|old| set_key(set, old) == set_key(set, item));
        let is_free = |old: &&Value| new.items().iter().all(|new| set_key(set, old) != set_key(set, new));
        old.items()
            .iter()
            .filter(|_| !has_match)
            .filter(is_free)
            .find_map(inherit)
            .unwrap_or_else(|| item.clone())
    })
}

pub(crate) fn same_keys(set: Spec, old: &Value, new: &Value) -> bool {
    let keys = |value: &Value| -> std::collections::BTreeSet<Value> {
        value.items().iter().map(|item| set_key(set, item)).collect()
    };
    keys(old) == keys(new)
}

impl Planner<'_> {
    /// Whether the field at `path` differs, by the plan's own equality. A computed value that the plan leaves
    /// to AWS is no change. `prior` may also be a fresh read, to learn whether a write has taken effect.
    pub fn changed(&self, prior: &Value, planned: &Value, path: &str) -> bool {
        let root = Pair { fields: self.fields(), old: prior, new: planned };
        !Comparison { root, is_legacy: self.is_legacy() }.same_at(root, path)
    }
}

pub(crate) struct Comparison<'a> {
    pub root: Pair<'a>,
    pub is_legacy: bool,
}

impl Comparison<'_> {
    fn same_at(&self, parent: Pair, path: &str) -> bool {
        let (name, rest) = path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
        let Some(spec) = parent.fields.find(name) else {
            return true;
        };
        let Some(rest) = rest else {
            return self.same(spec, parent);
        };
        let (old, new) = parent.values(spec);
        if self.is_beside_the_point(spec, parent) {
            return true;
        }
        if spec.shape() == Shape::ObjectSet {
            return cover_each_other(spec, old, new, |pair| self.same_at(pair, rest));
        }
        by_position(spec, old, new).all(|pair| self.same_at(pair, rest))
    }

    pub fn same(&self, spec: Spec, parent: Pair) -> bool {
        let (old, new) = parent.values(spec);
        if self.is_beside_the_point(spec, parent) {
            return true;
        }
        if new.is_unknown() {
            return false;
        }
        if spec.rules.set_key.is_some() {
            let same_key = |pair: Pair| set_key(spec, pair.old) == set_key(spec, &resolved(pair));
            return cover_each_other(spec, old, new, same_key);
        }
        let same_object = |pair: Pair| pair.fields.iter().all(|inner| self.same(inner, pair));
        match spec.shape() {
            Shape::Scalar | Shape::Collection => self.same_leaf(spec, old, new),
            Shape::Object => old.is_null() == new.is_null() && by_position(spec, old, new).all(same_object),
            Shape::ObjectSet => cover_each_other(spec, old, new, same_object),
            Shape::ObjectList => {
                let counts = (old.items().len(), new.items().len());
                let same_count = counts.0 == counts.1 || (spec.rules.optional_block && counts == (1, 0));
                same_count && by_position(spec, old, new).all(same_object)
            }
        }
    }

    fn same_leaf(&self, spec: Spec, old: &Value, new: &Value) -> bool {
        let ty = &spec.field.ty;
        if !self.is_legacy {
            return ty.conform(old.clone()) == ty.conform(new.clone());
        }
        let defaulted = spec.or_default(new);
        equivalent(ty, old, new) || equivalent(ty, old, defaulted) || *spec.normalised(old) == *defaulted
    }

    /// The plan leaves the value to AWS, or a rule hides the difference.
    fn is_beside_the_point(&self, spec: Spec, parent: Pair) -> bool {
        let (old, new) = parent.values(spec);
        let is_unset = spec.is_omitted(new) || matches!(new, Value::String(text) if text.is_empty());
        let is_left_to_aws = spec.is_computed() && (new.is_unknown() || (self.is_legacy && is_unset));
        is_left_to_aws || spec.field.write_only || spec.hides(&Change { old, new, parent, root: self.root })
    }
}

/// The new element, with the old one's value wherever it leaves one to AWS.
fn resolved(pair: Pair) -> Value {
    let mut element = pair.new.clone();
    for spec in pair.fields.iter().filter(|spec| spec.is_computed()) {
        if let (old, Value::Unknown) = pair.values(spec) {
            element.insert(spec.name(), old);
        }
    }
    element
}

fn by_position<'a>(spec: Spec<'a>, old: &'a Value, new: &'a Value) -> impl Iterator<Item = Pair<'a>> {
    let count = if spec.shape() == Shape::Object { 1 } else { old.items().len().max(new.items().len()) };
    (0..count).map(move |index| Pair {
        fields: spec.inner(),
        old: element(old, index),
        new: element(new, index),
    })
}

/// Whether every element on each side has a match on the other.
fn cover_each_other(set: Spec, old: &Value, new: &Value, matches: impl Fn(Pair) -> bool) -> bool {
    let matches = |old: &Value, new: &Value| matches(Pair { fields: set.inner(), old, new });
    old.items().iter().all(|old| new.items().iter().any(|new| matches(old, new)))
        && new.items().iter().all(|new| old.items().iter().any(|old| matches(old, new)))
}
