//! The vocabulary in which a type says what is odd about its plans.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use catalog::Relation;
use tfplugin::{Diagnostic, Value};

use crate::{Change, Draft, When};

pub(crate) type Test = Arc<dyn Fn(&Change) -> bool + Send + Sync>;
pub(crate) type ValueCheck = Arc<dyn Fn(&Value) -> Result<(), String> + Send + Sync>;
pub(crate) type PlanRule = Arc<dyn Fn(&mut Draft) -> Result<(), Diagnostic> + Send + Sync>;
pub(crate) type ConfigRule = fn(&Value) -> Result<(), Diagnostic>;

/// What the catalog does not know about one type's validation and plans. Paths are dotted and have
/// no indexes.
#[derive(Clone, Default)]
pub struct Rules {
    pub(crate) root: FieldRules,
    pub(crate) plan_rules: Vec<PlanRule>,
    pub(crate) config_rules: Vec<ConfigRule>,
    pub(crate) timeouts: &'static [(&'static str, Duration)],
    /// Every path that was named, for [`Rules::faults`].
    pub(crate) paths: Vec<String>,
}

#[derive(Clone, Default)]
pub(crate) struct FieldRules {
    pub children: BTreeMap<String, FieldRules>,
    pub ignored: Vec<Test>,
    pub same: Option<fn(&Value, &Value) -> bool>,
    pub normalise: Option<fn(&Value) -> Value>,
    pub optional_block: bool,
    pub set_key: Option<SetKey>,
    pub replacement: Option<Replacement>,
    pub computed: Option<bool>,
    pub default: Option<Value>,
    pub keeps_state: Option<bool>,
    pub stays_null: bool,
    pub checks: Vec<ValueCheck>,
    pub drops_learned_checks: bool,
    pub relations: Vec<Relation>,
}

#[derive(Clone)]
pub(crate) enum SetKey {
    Fields(&'static [&'static str]),
    Function(fn(&Value) -> Value),
}

#[derive(Clone)]
pub(crate) enum Replacement {
    Fixed(bool),
    If(Test),
}

/// What counts as a change. Only Legacy plans hide one; in both dialects the engine's comparisons do.
impl Rules {
    /// While `when` holds, the fields at `paths` keep their prior values, whatever is configured.
    pub fn ignore_when(self, when: When, paths: &[&str]) -> Self {
        self.each_under(when, paths, |field, test| field.ignored.push(test))
    }

    pub fn ignore_unless(self, when: When, paths: &[&str]) -> Self {
        self.ignore_when(when.not(), paths)
    }

    /// Hides each change of the field for which `test` holds.
    pub fn ignore_if(self, path: &str, test: fn(&Change) -> bool) -> Self {
        self.edit(path, |field| field.ignored.push(Arc::new(test)))
    }

    /// AWS reports this value for the field when it is unset, so leaving it out is then no change.
    pub fn unset_means(self, path: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        let test = Arc::new(move |change: &Change| *change.old == value && change.new.is_zero());
        self.edit(path, |field| field.ignored.push(test))
    }

    /// Leaving the field out, or empty, keeps whatever value it has.
    pub fn kept_when_unset(self, path: &str) -> Self {
        self.ignore_if(path, |change| change.old.is_set() && change.new.is_zero())
    }

    /// Two known values, old and new, mean the same. A read then keeps the old spelling.
    pub fn same_when(self, path: &str, same: fn(&Value, &Value) -> bool) -> Self {
        self.edit(path, |field| field.same = Some(same))
    }

    pub fn ignore_case(self, path: &str) -> Self {
        self.same_when(path, |old, new| old.text().eq_ignore_ascii_case(new.text()))
    }

    /// AWS always reports this block, so leaving it out does not remove it: its fields go to their defaults.
    pub fn optional_block(self, path: &str) -> Self {
        self.edit(path, |field| field.optional_block = true)
    }

    /// Plan and state hold `normalise(value)` for a known, configured value.
    pub fn normalise(self, path: &str, normalise: fn(&Value) -> Value) -> Self {
        self.edit(path, |field| field.normalise = Some(normalise))
    }

    pub fn upper_case(self, path: &str) -> Self {
        self.normalise(path, |value| value.text().to_uppercase().into())
    }

    /// Elements of the set are told apart by these fields. While no key changes, the set does not.
    pub fn set_key(mut self, path: &str, names: &'static [&'static str]) -> Self {
        self.paths.extend(names.iter().map(|name| format!("{path}.{name}")));
        self.edit(path, |field| field.set_key = Some(SetKey::Fields(names)))
    }

    /// Like [`Self::set_key`], with the key computed from the element, defaults applied and normalised.
    pub fn set_key_with(self, path: &str, key: fn(&Value) -> Value) -> Self {
        self.edit(path, |field| field.set_key = Some(SetKey::Function(key)))
    }
}

/// What replaces the object. For a block, each of these is about the number of its elements.
impl Rules {
    /// States a fact that the catalog lacks or has wrong.
    pub fn replaces(self, path: &str, replaces: bool) -> Self {
        self.edit(path, |field| field.replacement = Some(Replacement::Fixed(replaces)))
    }

    /// Like [`Self::replaces`], for several fields that each replace.
    pub fn replaced_by(self, paths: &[&str]) -> Self {
        paths.iter().fold(self, |rules, path| rules.replaces(path, true))
    }

    /// Like [`Self::replaces`], for several fields that each change in place.
    pub fn in_place(self, paths: &[&str]) -> Self {
        paths.iter().fold(self, |rules, path| rules.replaces(path, false))
    }

    /// A change replaces if `test(old, new)` holds. The new value may be unknown.
    pub fn replace_if(self, path: &str, test: fn(&Value, &Value) -> bool) -> Self {
        let test = Arc::new(move |change: &Change| test(change.old, change.new));
        self.edit(path, |field| field.replacement = Some(Replacement::If(test)))
    }

    /// A change of any of `paths` replaces while `when` holds.
    pub fn replace_when(self, when: When, paths: &[&str]) -> Self {
        self.each_under(when, paths, |field, test| field.replacement = Some(Replacement::If(test)))
    }
}

/// Other facts that the catalog lacks or has wrong.
impl Rules {
    pub fn defaults_to(self, path: &str, value: impl Into<Value>) -> Self {
        self.edit(path, |field| field.default = Some(value.into()))
    }

    /// The default timeout of each action.
    pub fn times_out_after(self, timeouts: &'static [(&'static str, Duration)]) -> Self {
        Self { timeouts, ..self }
    }

    /// Whether a block, or a field of an attribute's objects, keeps its prior value when it is left out.
    pub fn computed(self, path: &str, computed: bool) -> Self {
        self.edit(path, |field| field.computed = Some(computed))
    }

    /// Legacy types: these computed values are stored as null while AWS has given none, and not as zeros.
    pub fn stays_null(self, paths: &[&str]) -> Self {
        paths.iter().fold(self, |rules, path| rules.edit(path, |field| field.stays_null = true))
    }

    /// Framework types: whether an unset computed value survives an update's plan.
    pub fn keeps_state(self, path: &str, keeps: bool) -> Self {
        self.edit(path, |field| field.keeps_state = Some(keeps))
    }
}

/// Validation.
impl Rules {
    /// Adds a check of a known value, or of each element of a collection: see [`crate::checks`].
    pub fn check(
        self,
        path: &str,
        check: impl Fn(&Value) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        self.edit(path, |field| field.checks.push(Arc::new(check)))
    }

    /// Drops the checks that the catalog has for the field.
    pub fn unchecked(self, path: &str) -> Self {
        self.edit(path, |field| field.drops_learned_checks = true)
    }

    /// Setting `path` is an error if any of `others` is set.
    pub fn conflicts(self, path: &str, others: &[&str]) -> Self {
        self.relate(&[path], others, Relation::ConflictsWith)
    }

    /// Setting `path` is an error unless all of `others` are set.
    pub fn requires(self, path: &str, others: &[&str]) -> Self {
        self.relate(&[path], others, Relation::RequiredWith)
    }

    pub fn exactly_one_of(self, paths: &[&str]) -> Self {
        self.relate(paths, paths, Relation::ExactlyOneOf)
    }

    pub fn at_least_one_of(self, paths: &[&str]) -> Self {
        self.relate(paths, paths, Relation::AtLeastOneOf)
    }

    /// A check of the whole configuration, in which any value may be unknown. It may fail with a warning.
    pub fn validate(mut self, rule: fn(&Value) -> Result<(), Diagnostic>) -> Self {
        self.config_rules.push(rule);
        self
    }
}

/// The last step of a plan. These run in the order given.
impl Rules {
    /// When `cause` changes on an existing object, the top-level fields `effects` become unknown.
    pub fn unknown_after(mut self, cause: &'static str, effects: &'static [&'static str]) -> Self {
        self.paths.extend(effects.iter().chain([&cause]).map(|path| (*path).to_owned()));
        self.rule(move |draft| {
            if !draft.is_create() && draft.changed(cause) {
                effects.iter().for_each(|effect| draft.set(effect, Value::Unknown));
            }
            Ok(())
        })
    }

    /// Anything else: it may check the plan, change it, or ask for a replacement.
    pub fn rule(
        mut self,
        rule: impl Fn(&mut Draft) -> Result<(), Diagnostic> + Send + Sync + 'static,
    ) -> Self {
        self.plan_rules.push(Arc::new(rule));
        self
    }
}

impl Rules {
    fn edit(mut self, path: &str, edit: impl FnOnce(&mut FieldRules)) -> Self {
        self.paths.push(path.to_owned());
        let mut field = &mut self.root;
        for name in path.split('.') {
            field = field.children.entry(name.to_owned()).or_default();
        }
        edit(field);
        self
    }

    fn each_under(mut self, when: When, paths: &[&str], edit: impl Fn(&mut FieldRules, Test)) -> Self {
        let conditions = when.paths();
        let test: Test = Arc::new(move |change| change.meets(&when));
        for path in paths {
            self.paths.extend(conditions.iter().map(|condition| from_root(condition, path)));
            self = self.edit(path, |field| edit(field, test.clone()));
        }
        self
    }

    fn relate(mut self, paths: &[&str], others: &[&str], relation: fn(Vec<String>) -> Relation) -> Self {
        let others: Vec<String> = others.iter().map(|other| (*other).to_owned()).collect();
        self.paths.extend(others.clone());
        for path in paths {
            self = self.edit(path, |field| field.relations.push(relation(others.clone())));
        }
        self
    }
}

/// The full path of `condition`, which may name a sibling of `field`.
fn from_root(condition: &str, field: &str) -> String {
    match (condition.strip_prefix('.'), field.rsplit_once('.')) {
        (Some(sibling), Some((parent, _))) => format!("{parent}.{sibling}"),
        (Some(sibling), None) => sibling.to_owned(),
        (None, _) => condition.to_owned(),
    }
}
