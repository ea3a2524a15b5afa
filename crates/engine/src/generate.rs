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
        while let Some(smaller) = self.without_a_refused_argument(&config).filter(|_| self.may_omit_values())
        {
            config = smaller;
        }
        self.schema.ty.conform(config)
    }

    fn arguments(self, fields: &[Field], value: &Value) -> Value {
        let argument = |field: &Field| {
            let value = value.get(&field.name);
            if !field.is_settable() || self.is_noise(field, value) {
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
        let remedy = |error: Diagnostic| {
            // A required argument can go only with its block.
            self.without(config, error.path.clone()).or_else(|| self.without(config, enclosing(error.path)?))
        };
        errors.filter_map(remedy).max().map(|(_, smaller)| smaller)
    }

    /// The configuration without the argument at `path`, and how readily that is given up.
    fn without(self, config: &Value, path: Path) -> Option<((bool, Path), Value)> {
        let mut smaller = config.clone();
        let (field, value) = locate(&self.schema.fields, &mut smaller, &path)?;
        let removed = std::mem::replace(value, omitted(field));
        let is_blank = is_blank(&removed);
        let is_progress = removed != *value && !field.required && (is_blank || field.computed);
        is_progress.then_some(((is_blank, path), smaller))
    }

    /// Whether the value says nothing that leaving it out would not.
    fn is_noise(self, field: &Field, value: &Value) -> bool {
        if !self.may_omit_values() || field.required || field.default.as_ref().is_some_and(|it| it != value) {
            return false;
        }
        match field.deprecation {
            Some(_) => field.computed || value.is_zero(),
            None => *value == Value::from(""),
        }
    }

    /// Only the legacy dialect takes a zero for null, and always keeps a computed value that is left out.
    fn may_omit_values(self) -> bool {
        self.schema.dialect == Dialect::Legacy
    }
}

fn is_blank(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().all(is_blank),
        Value::Map(entries) => entries.values().all(is_blank),
        scalar => scalar.is_zero(),
    }
}

/// The path of the block that holds the argument at `path`.
fn enclosing(Path(mut steps): Path) -> Option<Path> {
    steps.pop();
    steps.truncate(steps.iter().rposition(|step| matches!(step, Step::Attribute(_)))? + 1);
    Some(Path(steps))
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
