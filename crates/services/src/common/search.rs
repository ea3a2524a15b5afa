//! What data sources do to narrow a listing, where AWS cannot.

use engine::{Context, Error, JsonExt, Result};
use regex_lite::Regex;
use serde_json::Value as Json;

/// Keeps the items whose `member` matches the argument `name_regex`, if that is set.
pub fn by_name_regex(cx: &Context, mut items: Vec<Json>, member: &str) -> Result<Vec<Json>> {
    if cx.get("name_regex").is_set() {
        let pattern = Regex::new(cx.text("name_regex"))
            .map_err(|error| Error::Failed(format!("name_regex: {error}")))?;
        items.retain(|item| item.at(member).as_str().is_some_and(|name| pattern.is_match(name)));
    }
    Ok(items)
}
