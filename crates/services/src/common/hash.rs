//! The checksums that show in the peer's ids, and in the order in which it visits a set.

use tfplugin::Value;

pub fn of(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}

/// By the decimal text of the checksum of each element, as `spell` writes it.
pub fn in_set_order(set: &Value, spell: impl Fn(&Value) -> String) -> Vec<&Value> {
    let mut items: Vec<&Value> = set.items().iter().collect();
    items.sort_by_cached_key(|item| of(&spell(item)).to_string());
    items
}

/// How the peer spells a text in a set.
pub fn spelled(text: &Value) -> String {
    format!("{};", text.text())
}
