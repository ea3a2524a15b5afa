//! Chooses values for one attribute, from `samples/`, from the catalog's checks, or by its type.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use catalog::{Check, Field};
use fastrand::Rng;
use serde_json::json;
use tfplugin::{Type, Value};

/// By family, or `any`, then by the end of a path: scalars that the peer is likely to accept, and
/// near misses.
static SAMPLES: LazyLock<Value> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/plans/samples");
    let families = folder.read_dir().unwrap().flat_map(|file| {
        let path = file.unwrap().path();
        let parsed = serde_json::from_slice::<serde_json::Map<_, _>>(&fs::read(&path).unwrap());
        parsed.unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    });
    Value::object(families.map(|(family, samples)| (family, samples.into())))
});
pub const MAP_KEYS: [&str; 6] = ["Name", "Env", "Team", "Owner", "auto:made", "a.b"];

pub struct Values {
    pub rng: Rng,
    pub family: String,
}

impl Values {
    pub fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.rng.usize(..items.len())]
    }

    /// One of the family's `@start` samples: arguments that are valid only together, which no single edit reaches.
    pub fn starting_point(&mut self) -> Value {
        let starts = SAMPLES.get(&self.family).get("@start").items();
        if starts.is_empty() { Value::Null } else { self.pick(starts).clone() }
    }

    /// A value of type `ty`, which is the field's type or that of its elements.
    pub fn of(&mut self, field: &Field, ty: &Type, path: &str) -> Value {
        match ty {
            Type::List(element) | Type::Set(element) => {
                (0..self.rng.usize(1..=3)).map(|_| self.of(field, element, path)).collect()
            }
            Type::Map(element) => {
                let keys: Vec<&str> = (0..self.rng.usize(1..=3)).map(|_| *self.pick(&MAP_KEYS)).collect();
                Value::object(keys.into_iter().map(|key| (key, self.of(field, element, path))))
            }
            Type::Bool => self.rng.bool().into(),
            Type::Object(_) => Value::Null,
            Type::Number | Type::String | Type::Dynamic => {
                let likely = self.likely(field, ty, path);
                ty.conform(self.pick(&likely).clone())
            }
        }
    }

    /// What AWS always gives an argument that is left out, if the samples under "FAMILY defaults" say.
    pub fn aws_default(&self, path: &str) -> Option<Value> {
        self.samples(&format!("{} defaults", self.family), path)?.pop()
    }

    /// A scalar at or just past some limit.
    pub fn odd(&mut self, field: &Field, ty: &Type, path: &str) -> Value {
        let usual = self.of(field, ty, path);
        let mut odd: Vec<Value> = match ty {
            Type::Number => Value::from(json!([-1, 0, 1, 1.5, 70_000])).items().to_vec(),
            Type::String => {
                let (text, long) = (usual.text(), "a".repeat(*self.pick(&[7, 33, 41, 129, 256, 1025])));
                let texts =
                    [text.to_uppercase(), text.to_lowercase(), format!("{text}-"), long, "no way!?".into()];
                texts.into_iter().chain([String::new()]).map(Value::from).collect()
            }
            _ => return usual,
        };
        for check in &field.checks {
            if let Check::Range { min, max } = check {
                odd.extend(
                    [min.map(|min| min - 1.0), *max, max.map(|max| max + 1.0)]
                        .into_iter()
                        .flatten()
                        .map(Value::from),
                );
            }
        }
        ty.conform(self.pick(&odd).clone())
    }

    fn likely(&self, field: &Field, ty: &Type, path: &str) -> Vec<Value> {
        if let Some(samples) = self.samples(&self.family, path) {
            return samples;
        }
        let by_check = field.checks.iter().find_map(|check| match check {
            Check::OneOf { values, .. } => Some(values.iter().map(|value| value.as_str().into()).collect()),
            Check::Range { min, max } => {
                let min = min.unwrap_or(0.0);
                Some([min, min + 1.0, max.unwrap_or(min + 9.0)].map(Value::from).to_vec())
            }
            Check::Arn => self.samples("any", "arn"),
            Check::Json => Some(vec!["{}".into(), r#"{"a":1}"#.into()]),
            _ => None,
        });
        let by_type = if *ty == Type::Number { json!([2, 5, 60]) } else { json!(["alpha", "beta", "gamma"]) };
        let mut likely = by_check
            .or_else(|| self.samples("any", path))
            .unwrap_or_else(|| Value::from(by_type).items().to_vec());
        likely.extend(field.default.clone().filter(|default| default.items().is_empty() && default.is_set()));
        likely
    }

    /// The samples under the longest key that ends `path`.
    fn samples(&self, family: &str, path: &str) -> Option<Vec<Value>> {
        let fits = |key: &str| path == key || path.ends_with(&format!(".{key}"));
        let fitting = SAMPLES.get(family).entries().iter().filter(|(key, _)| fits(key));
        fitting.max_by_key(|(key, _)| key.len()).map(|(_, samples)| samples.items().to_vec())
    }
}

pub fn zero(ty: &Type) -> Value {
    match ty {
        Type::Bool => false.into(),
        Type::Number => 0.into(),
        Type::String => "".into(),
        Type::List(_) | Type::Set(_) => Value::List(Vec::new()),
        Type::Map(_) => Value::Map([].into()),
        Type::Object(_) | Type::Dynamic => Value::Null,
    }
}
