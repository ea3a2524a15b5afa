//! The parts of the provider's configuration that bear on a plan.

use tfplugin::Value;

use crate::TagPolicy;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub region: String,
    /// A map, which may be unknown or hold unknown values.
    pub default_tags: Value,
    pub ignored_tag_keys: Vec<String>,
    pub ignored_tag_prefixes: Vec<String>,
    pub tag_policy: TagPolicy,
}

impl Settings {
    /// Whether a tag is left to others: by `ignore_tags`, or because the key is AWS's own.
    pub fn ignores_tag(&self, key: &str) -> bool {
        key.starts_with("aws:")
            || self.ignored_tag_keys.iter().any(|ignored| ignored == key)
            || self.ignored_tag_prefixes.iter().any(|prefix| key.starts_with(prefix))
    }

    /// `tags` over the default tags, less the ignored ones. Unknown if any tag is.
    pub fn all_tags(&self, tags: &Value) -> Value {
        if !tags.is_wholly_known() || !self.default_tags.is_wholly_known() {
            return Value::Unknown;
        }
        let layered = self.default_tags.entries().iter().chain(tags.entries());
        let managed = layered.filter(|(key, value)| !value.is_null() && !self.ignores_tag(key));
        Value::object(managed.map(|(key, value)| (key, value.clone())))
    }
}
