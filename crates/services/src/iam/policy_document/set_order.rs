//! The order in which the peer visits a set of blocks, which shows where it joins their lists.

use tfplugin::Value;

use crate::common::hash::{in_set_order, spelled as scalar};

pub fn in_peers_order(blocks: &Value) -> Vec<&Value> {
    in_set_order(blocks, |block| block.entries().iter().map(|(name, value)| spelled(name, value)).collect())
}

fn spelled(name: &str, value: &Value) -> String {
    match name {
        "identifiers" => {
            format!("{name}:{{{}}};", in_set_order(value, scalar).into_iter().map(scalar).collect::<String>())
        }
        "values" => format!("{name}:({});", value.items().iter().map(scalar).collect::<String>()),
        _ => format!("{name}:{}", scalar(value)),
    }
}
