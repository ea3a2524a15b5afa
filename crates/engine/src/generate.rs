//! The configuration that `-generate-config-out` writes for an imported object.

use catalog::{Dialect, Field};
use tfplugin::{Diagnostic, Path, Step, Value};

use crate::Implemented;

impl Implemented {
    /// The state's arguments, less those that validation refuses and that a plan would not miss.
    pub fn configuration_for(self, state: &Value) -> Value {
        let mut config = self.arguments(&self.schema.fields, state);
        if self.schema.field("id").is_some_and(|id| id.computed) {
            config.insert("id", Value::Null);
        }
        for engines_own in ["tags_all", "timeouts"] {
            config.insert(engines_own, Value::Null);
        }
        while let Some(smaller) = self.without_a_refused_argument(&config) {
            config = smaller;
        }
        self.schema.ty.conform(config)
    }

    fn arguments(self, fields: &[Field], value: &Value) -> Value {
        let argument = |field: &Field| {
            let value = value.get(&field.name);
            let is_noise = field.deprecation.is_some() || *value == Value::from("");
            if !field.is_settable() || (is_noise && self.can_omit(field, value)) {
                return omitted(field);
            }
            self.arguments(&field.fields, value)
        };
        match value {
            _ if fields.is_empty() => value.clone(),
            Value::List(elements) => elements.iter().map(|element| self.arguments(fields, element)).collect(),
            Value::Map(_) => Value::object(fields.iter().map(|field| (&field.name, argument(field)))),
            other => other.clone(),
        }
    }

    /// Of two arguments that conflict, a zero value goes first, and then the later name.
    fn without_a_refused_argument(self, config: &Value) -> Option<Value> {
        let errors = self.planner().validate(config).into_iter().filter(Diagnostic::is_error);
        let without = |error: Diagnostic| {
            let mut smaller = config.clone();
            let (field, value) = locate(&self.schema.fields, &mut smaller, &error.path)?;
            let removed = std::mem::replace(value, omitted(field));
            let is_progress = removed != *value && self.can_omit(field, &removed);
            is_progress.then_some(((removed.is_zero(), error.path), smaller))
        };
        errors.filter_map(without).max().map(|(_, smaller)| smaller)
    }

    /// Whether a plan keeps `value` when the argument is left out.
    fn can_omit(self, field: &Field, value: &Value) -> bool {
        match &field.default {
            _ if field.required => false,
            Some(default) => default == value || (default.is_zero() && value.is_zero()),
            None => field.computed || (value.is_zero() && self.schema.dialect == Dialect::Legacy),
        }
    }
}

fn omitted(field: &Field) -> Value {
    if field.is_block && field.ty.element().is_some() { Value::List(Vec::new()) } else { Value::Null }
}

/// The field that a path ends at, and its value.
fn locate<'f, 'v>(
    mut fields: &'f [Field],
    mut value: &'v mut Value,
    path: &Path,
) -> Option<(&'f Field, &'v mut Value)> {
    let mut last = None;
    for step in &path.0 {
        (last, value) = match (step, value) {
            (Step::Attribute(name), Value::Map(entries)) => {
                let field = Field::find(fields, name)?;
                fields = &field.fields;
                (Some(field), entries.get_mut(name)?)
            }
            (Step::Index(index), Value::List(items)) => (None, items.get_mut(*index)?),
            (Step::Element(element), Value::List(items)) => {
                (None, items.iter_mut().find(|item| *item == element)?)
            }
            _ => return None,
        };
    }
    Some((last?, value))
}
