//! Gives what was read from AWS the form in which the peer would store it.

use catalog::Kind;
use tfplugin::{Type, Value};

use crate::Planner;
use crate::change::Pair;
use crate::equality::{Comparison, set_key};
use crate::spec::{Shape, Spec, element};

impl Planner<'_> {
    /// The state to store after a read. For an import `prior` is the stub, and for a data source
    /// its configuration.
    ///
    /// A null in `fresh` says that AWS gave no value. A top-level number or flag that was null then stays so:
    /// where the peer would store `0` or `false`, `fresh` must.
    pub fn settle_read(&self, prior: &Value, fresh: Value) -> Value {
        self.settle(prior, fresh, false)
    }

    /// The state to store after a create or an update. What agrees with the plan takes the plan's form.
    pub fn settle_apply(&self, planned: &Value, fresh: Value) -> Value {
        self.settle(planned, fresh, true)
    }

    fn settle(&self, earlier: &Value, fresh: Value, is_apply: bool) -> Value {
        if fresh.is_null() {
            return fresh;
        }
        let fresh = self.schema.ty.conform(without_unknowns(fresh));
        let root = Pair { fields: self.fields(), old: &fresh, new: earlier };
        let settler = Settler {
            comparison: Comparison { root, is_legacy: self.is_legacy() },
            is_apply,
            is_data: self.schema.kind != Kind::Resource,
        };
        let mut state = settler.object(root, false);
        state.insert("timeouts", without_unknowns(earlier.get("timeouts").clone()));
        self.schema.ty.conform(state)
    }
}

/// In each [`Pair`] here, `old` is what was read and `new` is the plan or the prior state that it
/// is held against.
struct Settler<'a> {
    comparison: Comparison<'a>,
    is_apply: bool,
    is_data: bool,
}

impl Settler<'_> {
    fn object(&self, pair: Pair, is_nested: bool) -> Value {
        pair.fields.build(|spec| self.field(spec, pair, is_nested))
    }

    fn field(&self, spec: Spec, parent: Pair, is_nested: bool) -> Value {
        let (fresh, earlier) = parent.values(spec);
        if spec.field.write_only {
            return Value::Null;
        }
        if earlier.is_wholly_known() && self.keeps_earlier(spec, parent) {
            return earlier.clone();
        }
        if spec.rules.stays_null && fresh.is_zero() && (earlier.is_null() || earlier.is_unknown()) {
            return Value::Null;
        }
        if fresh.is_null() {
            return self.in_place_of_null(spec, earlier, is_nested);
        }
        spec.map_objects(fresh, |index, item| {
            let earlier = match spec.shape() {
                Shape::ObjectSet => {
                    let key = set_key(spec, item);
                    earlier.items().iter().find(|other| set_key(spec, other) == key).unwrap_or(&Value::Null)
                }
                _ => element(earlier, index),
            };
            // As in the peer, an element of which AWS said nothing keeps its nulls.
            let says_anything = item.entries().values().any(|value| !value.is_null());
            self.object(Pair { fields: spec.inner(), old: item, new: earlier }, says_anything)
        })
    }

    fn keeps_earlier(&self, spec: Spec, parent: Pair) -> bool {
        let (fresh, earlier) = parent.values(spec);
        let is_legacy = self.comparison.is_legacy;
        if parent.new.is_null() || (spec.field.is_block && earlier.is_null()) {
            return false;
        }
        if !earlier.is_null() && self.is_data && fresh.is_null() {
            return true;
        }
        if fresh.is_zero() && earlier.is_zero() {
            let holds_many = spec.shape() != Shape::Scalar;
            return if is_legacy {
                self.is_apply && holds_many && !(spec.is_computed() && earlier.is_null())
            } else {
                self.is_apply || !spec.is_computed()
            };
        }
        if earlier.is_null() || fresh.is_null() {
            return false;
        }
        let is_set = matches!(spec.field.ty, Type::Set(_));
        let is_planned_set = is_legacy && self.is_apply && is_set && !earlier.is_zero();
        (is_planned_set && self.comparison.same(spec, parent))
            || spec.means_the_same(earlier, fresh)
            || (spec.rules.normalise.is_some() && *spec.normalised(fresh) == *earlier)
    }

    fn in_place_of_null(&self, spec: Spec, earlier: &Value, is_nested: bool) -> Value {
        let had_value = !earlier.is_null() && !earlier.is_unknown();
        let is_always_stored = spec.is_computed() && !matches!(spec.field.ty, Type::Bool | Type::Number);
        let takes_zero = self.comparison.is_legacy && (is_nested || had_value || is_always_stored);
        if takes_zero || spec.field.is_block { spec.zero() } else { Value::Null }
    }
}

/// `value`, with a zero for each null field of the objects inside it, as Legacy state has.
pub(crate) fn with_inner_zeros(spec: Spec, value: &Value) -> Value {
    spec.map_objects(value, |_, object| {
        if object.entries().values().all(Value::is_null) {
            return object.clone();
        }
        spec.inner().build(|inner| match object.get(inner.name()) {
            Value::Null => inner.zero(),
            value => with_inner_zeros(inner, value),
        })
    })
}

fn without_unknowns(value: Value) -> Value {
    match value {
        Value::Unknown => Value::Null,
        Value::List(items) => {
            items.into_iter().filter(|item| !item.is_unknown()).map(without_unknowns).collect()
        }
        Value::Map(entries) => {
            Value::object(entries.into_iter().map(|(key, item)| (key, without_unknowns(item))))
        }
        known => known,
    }
}
