//! The small forms that S3's settings are built from, in both directions.

use engine::{Context, JsonExt, pairs_to_map};
use serde_json::{Value as Json, json};
use tfplugin::Value;

/// Null for a zero value, which leaves the member out.
pub fn if_set(value: &Value) -> Json {
    if value.is_set() { value.to_json() } else { Json::Null }
}

pub fn status(is_enabled: bool) -> &'static str {
    if is_enabled { "Enabled" } else { "Disabled" }
}

/// The structure for a single block; null if the block is left out.
pub fn structure(block: &Value, build: impl FnOnce(&Value) -> Json) -> Json {
    block.items().first().map_or(Json::Null, build)
}

/// A structure for each of the blocks; null if there are none.
pub fn structures(blocks: &Value, build: impl Fn(&Value) -> Json) -> Json {
    if blocks.items().is_empty() { Json::Null } else { blocks.items().iter().map(build).collect() }
}

/// A block for each structure at `path`.
pub fn blocks(parent: &Json, path: &str, build: impl Fn(&Json) -> Json) -> Json {
    parent.all(path).into_iter().map(build).collect()
}

pub fn tag_list(tags: &Value) -> Json {
    tags.entries().iter().map(|(key, value)| json!({"Key": key, "Value": value.text()})).collect()
}

/// For a call that replaces all tags. It makes the whole change, since a stale read would undo an earlier half of it.
/// Of the `held` tags, those that Terraform does not manage stay.
pub fn with_unmanaged_tags(cx: &Context, held: &Value) -> Value {
    let mut tags = held.entries().clone();
    tags.retain(|key, _| cx.prior.get("tags_all").get(key).is_null() || cx.settings().ignores_tag(key));
    tags.extend(cx.wanted_tags().entries().clone());
    Value::Map(tags)
}

/// Null if there are no tags.
pub fn tag_map<'a>(tags: impl IntoIterator<Item = &'a Json>) -> Json {
    if_set(&pairs_to_map(tags))
}

/// The filter of one of a bucket's inline rules, from an object's `prefix` and `tags`.
pub fn filter(holder: &Value) -> Json {
    let (prefix, tags) = (holder.get("prefix").text(), holder.get("tags"));
    match tags.is_set() {
        true => json!({"And": {"Prefix": prefix, "Tags": tag_list(tags)}}),
        false => json!({"Prefix": prefix}),
    }
}

pub fn filter_prefix(filter: &Json) -> &str {
    filter["Prefix"].as_str().unwrap_or(filter.text("And.Prefix"))
}

pub fn filter_tags(filter: &Json) -> Json {
    tag_map([filter.all("Tag"), filter.all("And.Tags")].concat())
}
