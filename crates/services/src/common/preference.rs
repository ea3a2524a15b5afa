//! The `preferred_*` arguments of data sources that choose among AWS's offers.

use serde_json::Value as Json;
use tfplugin::Value;

/// The items that meet some preference, those of an earlier one first. With no preferences, all of them.
pub fn by_preference(
    items: Vec<Json>,
    preferences: &Value,
    meets: impl Fn(&Json, &str) -> bool,
) -> Vec<Json> {
    if !preferences.is_set() {
        return items;
    }
    let rank = |item: &Json| preferences.items().iter().position(|wanted| meets(item, wanted.text()));
    let mut ranked: Vec<(usize, Json)> =
        items.into_iter().filter_map(|item| Some((rank(&item)?, item))).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, item)| item).collect()
}
