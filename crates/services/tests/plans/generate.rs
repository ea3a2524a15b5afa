//! Generates cases from a schema, by random edits.
//!
//! An edit is kept if our own checks accept it, so most cases are valid. Some end with one edit that is kept
//! regardless, which tests those checks against the peer's.

use catalog::{Dialect, Fact, Field};
use fastrand::Rng;
use planner::Planner;
use tfplugin::{Diagnostic, Step, Type, Value};

use crate::case::{Case, SETTINGS_COUNT};
use crate::subject::Subject;
use crate::values::{Values, zero};

/// What an edit may write.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// Only what AWS could hold.
    Plain,
    Known,
    MaybeUnknown,
    Odd,
}

impl Style {
    fn odd_percent(self) -> u32 {
        match self {
            Self::Plain => 0,
            Self::Known | Self::MaybeUnknown => 5,
            Self::Odd => 70,
        }
    }
}

pub struct Generator {
    planner: Planner<'static>,
    is_resource: bool,
    values: Values,
}

impl Generator {
    pub fn new(subject: &Subject, seed: u64) -> Self {
        let values = Values { rng: Rng::with_seed(seed), family: subject.family.clone() };
        Self { planner: subject.planner, is_resource: subject.is_resource(), values }
    }

    pub fn case(&mut self) -> Case {
        let settings = if self.values.chance(40) { 0 } else { self.values.rng.usize(..SETTINGS_COUNT) };
        let mut case = Case { settings, prior: Value::Null, config: self.valid_config() };
        let mut edits = self.values.rng.usize(..=3);
        if self.is_resource && self.values.chance(70) {
            case.prior = self.prior_state(&case);
            if self.values.chance(2) {
                return Case { config: Value::Null, ..case };
            }
        } else {
            edits += 1;
        }
        for _ in 0..edits {
            case.config = self.edit_validly(case.config, Style::MaybeUnknown);
        }
        if self.values.chance(25) {
            case.config = self.edited(&case.config, Style::Odd, &[]);
        }
        case
    }

    /// Wholly known, and valid unless the samples allow no such thing.
    pub fn valid_config(&mut self) -> Value {
        let schema = self.planner.schema;
        let mut config = self.object(&schema.fields, "", 0);
        for (name, value) in self.values.starting_point().entries() {
            config.insert(name, value);
        }
        let mut config = schema.ty.conform(config);
        let mut errors = self.errors(&config);
        for _ in 0..200 {
            if errors.is_empty() {
                break;
            }
            let aim = self.values.pick(&errors).path.0.clone();
            let aim = &aim[..self.values.rng.usize(..=aim.len()).max(aim.len().saturating_sub(1))];
            let candidate = self.edited(&config, Style::Known, aim);
            let remaining = self.errors(&candidate);
            if remaining.len() <= errors.len() {
                (config, errors) = (candidate, remaining);
            }
        }
        for _ in 0..self.values.rng.usize(..12) {
            config = self.edit_validly(config, Style::Known);
        }
        config
    }

    /// The state after `case` was created, perhaps under other settings, and perhaps refreshed
    /// after some drift.
    fn prior_state(&mut self, case: &Case) -> Value {
        let settings =
            if self.values.chance(80) { case.settings } else { self.values.rng.usize(..SETTINGS_COUNT) };
        let planned = Case { settings, ..case.clone() }.plan(self.planner).state;
        let mut fresh = self.as_aws_reports(&planned);
        if planned.get("tags_all").is_unknown() {
            fresh.insert("tags_all", crate::case::settings(settings).all_tags(planned.get("tags")));
        }
        let applied = self.planner.settle_apply(&planned, fresh.clone());
        if self.values.chance(20) {
            return applied;
        }
        if self.values.chance(25) {
            fresh = self.edited(&fresh, Style::Plain, &[]);
        }
        self.planner.settle_read(&applied, fresh)
    }

    /// `planned`, with a value for each unknown.
    pub fn as_aws_reports(&mut self, planned: &Value) -> Value {
        let schema = self.planner.schema;
        let mut fresh = self.resolved(&schema.fields, planned, "");
        if planned.get("id").is_unknown() {
            fresh.insert("id", "id-1");
        }
        if planned.get("tags_all").is_unknown() {
            fresh.insert("tags_all", planned.get("tags"));
        }
        schema.ty.conform(fresh)
    }

    fn resolved(&mut self, fields: &[Field], planned: &Value, prefix: &str) -> Value {
        let is_legacy = self.planner.schema.dialect == Dialect::Legacy;
        Value::object(fields.iter().map(|field| {
            let path = format!("{prefix}{}", field.name);
            let value = match planned.get(&field.name) {
                Value::Unknown if self.values.chance(50) || self.lies_in_unread_block(&path) => {
                    if is_legacy {
                        zero(&field.ty)
                    } else {
                        Value::Null
                    }
                }
                Value::Unknown => self.values.aws_default(&path).unwrap_or_else(|| self.sample(field, &path)),
                Value::List(items) if !field.fields.is_empty() => {
                    items.iter().map(|item| self.resolved(&field.fields, item, &format!("{path}."))).collect()
                }
                known => known.clone(),
            };
            (&field.name, value)
        }))
    }

    fn lies_in_unread_block(&self, path: &str) -> bool {
        let schema = self.planner.schema;
        let unreadable = services::find(schema.kind, &schema.name).map_or(&[][..], |ty| ty.unreadable());
        path.split_once('.').is_some_and(|(block, _)| unreadable.contains(&block))
    }

    fn errors(&self, config: &Value) -> Vec<Diagnostic> {
        let mut found = self.planner.validate(config);
        found.retain(Diagnostic::is_error);
        if found.is_empty() && self.is_resource {
            found = Case { config: config.clone(), ..Case::default() }.plan(self.planner).diagnostics;
        }
        found.into_iter().filter(Diagnostic::is_error).collect()
    }

    fn edit_validly(&mut self, config: Value, style: Style) -> Value {
        for _ in 0..6 {
            let candidate = self.edited(&config, style, &[]);
            if candidate != config && self.errors(&candidate).is_empty() {
                return candidate;
            }
        }
        config
    }

    /// `object` with one field changed, which lies on or under the path `aim`.
    fn edited(&mut self, object: &Value, style: Style, aim: &[Step]) -> Value {
        let (schema, mut object) = (self.planner.schema, object.clone());
        self.edit(&schema.fields, &mut object, "", style, aim);
        schema.ty.conform(object)
    }

    fn edit(&mut self, fields: &[Field], object: &mut Value, prefix: &str, style: Style, aim: &[Step]) {
        let aimed = match aim.first() {
            Some(Step::Attribute(name)) => Field::find(fields, name),
            _ => None,
        };
        let Some(field) = aimed.or_else(|| self.field_to_edit(fields, object, prefix)) else {
            return;
        };
        let (path, mut value) = (format!("{prefix}{}", field.name), object.get(&field.name).clone());
        let inner_prefix = format!("{path}.");
        let descends = !field.fields.is_empty() && (aim.len() > 2 || self.values.chance(65));
        match &mut value {
            Value::List(items) if descends && !items.is_empty() => {
                let index = match aim.get(1) {
                    Some(Step::Index(index)) => (*index).min(items.len() - 1),
                    _ => self.values.rng.usize(..items.len()),
                };
                self.edit(
                    &field.fields,
                    &mut items[index],
                    &inner_prefix,
                    style,
                    aim.get(2..).unwrap_or(&[]),
                );
            }
            Value::Map(_) if descends => self.edit(&field.fields, &mut value, &inner_prefix, style, &[]),
            _ => value = self.another(field, &value, &path, style),
        }
        object.insert(&field.name, value);
    }

    /// Blocks, and fields that have a value, are the likelier.
    fn field_to_edit<'f>(&mut self, fields: &'f [Field], object: &Value, prefix: &str) -> Option<&'f Field> {
        let weight = |field: &Field| match field.name.as_str() {
            "id" if prefix.is_empty() => 0,
            _ if !is_configurable(field) => 0,
            "tags" => 3,
            // Whether it replaces may depend on the values.
            name if field.replaces == Fact::Unlearned => {
                if object.get(name).is_set() {
                    10
                } else {
                    3
                }
            }
            name if object.get(name).is_set() => 2 + field.fields.len(),
            _ => 1,
        };
        let weighted: Vec<&Field> = fields.iter().flat_map(|field| vec![field; weight(field)]).collect();
        (!weighted.is_empty()).then(|| *self.values.pick(&weighted))
    }

    fn another(&mut self, field: &Field, value: &Value, path: &str, style: Style) -> Value {
        if style == Style::MaybeUnknown && self.values.chance(if field.is_block { 5 } else { 15 }) {
            return Value::Unknown;
        }
        if !value.is_zero() && !field.required && field.min_items == 0 && self.values.chance(30) {
            return omitted(field);
        }
        if !field.is_block && self.values.chance(8) {
            return zero(&field.ty);
        }
        let sample = self.sample(field, path);
        match (&field.ty, value.clone()) {
            (Type::List(element) | Type::Set(element), Value::List(mut items)) if !items.is_empty() => {
                let is_full = field.is_block && field.max_items == items.len();
                if is_full || (items.len() > 1 && self.values.chance(50)) {
                    items.remove(self.values.rng.usize(..items.len()));
                }
                if items.len() < field.min_items.max(1) || self.values.chance(70) {
                    let item =
                        self.element(field, element, path, style).unwrap_or_else(|| sample.first().clone());
                    items.insert(self.values.rng.usize(..=items.len()), item);
                }
                Value::List(items)
            }
            (Type::Map(element), mut map @ Value::Map(_)) => {
                for (key, item) in sample.entries().iter().take(1) {
                    let blank = self.values.chance(15).then(|| zero(element));
                    map.insert(
                        key,
                        self.element(field, element, path, style).or(blank).unwrap_or(item.clone()),
                    );
                }
                map
            }
            (Type::String | Type::Number, _) if self.values.chance(style.odd_percent()) => {
                self.values.odd(field, &field.ty, path)
            }
            _ => sample,
        }
    }

    /// Now and then, an unusual element for a collection of scalars.
    fn element(&mut self, field: &Field, ty: &Type, path: &str, style: Style) -> Option<Value> {
        match style {
            _ if !field.fields.is_empty() => None,
            Style::MaybeUnknown if self.values.chance(25) => Some(Value::Unknown),
            Style::Odd if self.values.chance(20) => Some(Value::Null),
            Style::Odd => Some(self.values.odd(field, ty, path)),
            _ => None,
        }
    }

    fn sample(&mut self, field: &Field, path: &str) -> Value {
        let prefix = format!("{path}.");
        match field.ty {
            Type::Object(_) => self.object(&field.fields, &prefix, 40),
            _ if field.fields.is_empty() && !field.is_block => self.values.of(field, &field.ty, path),
            _ => {
                let count = if field.max_items == 1 { 1 } else { self.values.rng.usize(1..=2) };
                (0..count.max(field.min_items)).map(|_| self.seldom_empty(&field.fields, &prefix)).collect()
            }
        }
    }

    fn seldom_empty(&mut self, fields: &[Field], prefix: &str) -> Value {
        let object = self.object(fields, prefix, 25);
        if object.entries().values().any(Value::is_set) { object } else { self.object(fields, prefix, 50) }
    }

    /// An object with its required fields, and each other with a chance of `percent`.
    fn object(&mut self, fields: &[Field], prefix: &str, percent: u32) -> Value {
        Value::object(fields.iter().map(|field| {
            let is_required = field.required || (field.is_block && field.min_items > 0);
            let is_given = is_required || (is_configurable(field) && self.values.chance(percent));
            let value = if is_given {
                self.sample(field, &format!("{prefix}{}", field.name))
            } else {
                omitted(field)
            };
            (&field.name, value)
        }))
    }
}

fn is_configurable(field: &Field) -> bool {
    (field.is_block || field.is_settable()) && field.name != "tags_all"
}

fn omitted(field: &Field) -> Value {
    if field.is_block { zero(&field.ty) } else { Value::Null }
}
