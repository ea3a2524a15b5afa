//! An update that carries only the arguments that changed, each of them whole.

use engine::Context;
use serde_json::{Value as Json, json};
use tfplugin::Value;

/// An attribute, a JSON pointer to its member, and the JSON that clears that.
pub type Carried = (&'static str, &'static str, &'static str);

/// The attributes for `sends_whole`: those of the table, and `others`.
pub fn attributes(table: &[Carried], others: &[&'static str]) -> &'static [&'static str] {
    let mut attributes: Vec<&str> = table.iter().map(|(attribute, ..)| *attribute).collect();
    attributes.dedup();
    attributes.extend(others);
    attributes.leak()
}

/// Of an input that holds every argument, the members whose attributes changed.
pub fn only_changed(cx: &Context, whole: &Json, table: &[Carried]) -> Json {
    let mut input = json!({});
    for (_, pointer, cleared) in table.iter().filter(|(attribute, ..)| cx.changed(attribute)) {
        let slot = pointer.split('/').skip(1).fold(&mut input, |parent, member| &mut parent[member]);
        *slot = whole
            .pointer(pointer)
            .cloned()
            .or_else(|| serde_json::from_str(cleared).ok())
            .unwrap_or_default();
    }
    input
}

/// A list that AWS returns in an order of its own. Elements that `key` finds in the earlier list keep their order.
pub fn in_earlier_order(held: &Value, earlier: &Value, key: impl Fn(&Value) -> Value) -> Value {
    let mut items = held.items().to_vec();
    items
        .sort_by_key(|item| earlier.items().iter().position(|it| key(it) == key(item)).unwrap_or(usize::MAX));
    Value::List(items)
}
