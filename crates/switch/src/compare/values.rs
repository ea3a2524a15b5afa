//! What a plan says about each object, in a form that can be compared.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;

/// A value, with the plan's marks on it. A mark is `true`, or has the value's shape.
#[derive(Clone, Copy)]
pub struct Marked<'a> {
    pub value: &'a Json,
    pub unknown: &'a Json,
    pub sensitive: &'a Json,
    /// False for a key or a position that the value lacks. An attribute is there even when it is null.
    pub is_present: bool,
}

impl<'a> Marked<'a> {
    pub const NOTHING: Self = Self { is_present: false, ..Self::plain(&Json::Null) };

    pub const fn plain(value: &'a Json) -> Self {
        Self { value, unknown: &Json::Null, sensitive: &Json::Null, is_present: true }
    }

    pub fn at(self, step: impl serde_json::value::Index) -> Self {
        Self {
            value: &self.value[&step],
            unknown: &self.unknown[&step],
            sensitive: &self.sensitive[&step],
            is_present: self.value.get(&step).is_some(),
        }
    }

    /// An unknown attribute is only in the marks.
    pub fn keys(self) -> impl Iterator<Item = &'a String> {
        [self.value, self.unknown].into_iter().filter_map(Json::as_object).flat_map(|object| object.keys())
    }

    pub fn len(self) -> usize {
        self.value.as_array().map_or(0, Vec::len)
    }
}

pub struct Change<'a> {
    pub actions: String,
    pub before: Marked<'a>,
    pub after: Marked<'a>,
}

/// Both maps are by address.
#[derive(Default)]
pub struct Contents<'a> {
    /// The peer's objects and data sources. Another provider's differ only through these, or by chance.
    pub refreshed: BTreeMap<String, Marked<'a>>,
    /// Of every provider, and of outputs.
    pub changes: BTreeMap<String, Change<'a>>,
    /// Everything that may be marked sensitive.
    pub marked: Vec<Marked<'a>>,
}

impl<'a> Contents<'a> {
    pub fn of(plan: &'a Json) -> Self {
        let mut contents = Self::default();
        contents.add_module(&plan["prior_state"]["values"]["root_module"]);
        for resource in items(&plan["resource_changes"]) {
            contents.add_change(address(resource, "deposed"), &resource["change"]);
        }
        for (name, change) in plan["output_changes"].as_object().into_iter().flatten() {
            contents.add_change(format!("output.{name}"), change);
        }
        // A refresh may have replaced a sensitive value that lingers elsewhere.
        contents.marked.extend(items(&plan["resource_drift"]).map(|drift| before(&drift["change"])));
        for (name, variable) in plan["variables"].as_object().into_iter().flatten() {
            let sensitive = &plan["configuration"]["root_module"]["variables"][name]["sensitive"];
            contents.marked.push(Marked { sensitive, ..Marked::plain(&variable["value"]) });
        }
        contents
    }

    fn add_module(&mut self, module: &'a Json) {
        for resource in items(&module["resources"]) {
            let values =
                Marked { sensitive: &resource["sensitive_values"], ..Marked::plain(&resource["values"]) };
            self.marked.push(values);
            if resource["provider_name"].as_str().is_some_and(|name| name.ends_with("/hashicorp/aws")) {
                self.refreshed.insert(address(resource, "deposed_key"), values);
            }
        }
        items(&module["child_modules"]).for_each(|child| self.add_module(child));
    }

    fn add_change(&mut self, address: String, change: &'a Json) {
        let actions = items(&change["actions"]).filter_map(Json::as_str).collect::<Vec<_>>().join(", then ");
        let after = Marked {
            value: &change["after"],
            unknown: &change["after_unknown"],
            sensitive: &change["after_sensitive"],
            is_present: true,
        };
        self.marked.extend([before(change), after]);
        self.changes.insert(address, Change { actions, before: before(change), after });
    }
}

fn before(change: &Json) -> Marked<'_> {
    Marked { sensitive: &change["before_sensitive"], ..Marked::plain(&change["before"]) }
}

fn address(resource: &Json, deposed_key: &str) -> String {
    let deposed = resource[deposed_key].as_str().map(|key| format!(" (deposed {key})"));
    format!("{}{}", resource["address"].as_str().unwrap_or_default(), deposed.unwrap_or_default())
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

/// The paths at which a mark is `true`. The CLI spells "nowhere" in several ways.
pub fn set_marks(marks: &Json) -> BTreeSet<String> {
    let inner: BTreeMap<String, &Json> = match marks {
        Json::Bool(true) => return BTreeSet::from([String::new()]),
        Json::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Json::Object(entries) => entries.iter().map(|(key, item)| (key.clone(), item)).collect(),
        _ => BTreeMap::new(),
    };
    let below = |(step, item): (String, &Json)| {
        set_marks(item).into_iter().map(move |rest| format!("{step:?}{rest}"))
    };
    inner.into_iter().flat_map(below).collect()
}

pub fn is_empty(value: &Json) -> bool {
    match value {
        Json::Null => true,
        Json::String(text) => text.is_empty(),
        Json::Array(items) => items.is_empty(),
        Json::Object(entries) => entries.is_empty(),
        _ => false,
    }
}
