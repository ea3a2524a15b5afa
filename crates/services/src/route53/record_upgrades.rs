//! A record's earlier schema versions, which only flatmaps have.

use tfplugin::Value;

pub fn drop_final_dot(state: &mut Value) {
    state.insert("name", state.get("name").text().trim_end_matches('.').to_owned());
}

/// Version 1 had these as plain arguments, and -1 for no weight.
pub fn gather_routing_policies(state: &mut Value) {
    for (then, block, now) in
        [("failover", "failover_routing_policy", "type"), ("weight", "weighted_routing_policy", "weight")]
    {
        if !["", "-1"].contains(&state.get(then).text()) {
            state.insert(block, Value::List(vec![Value::object([(now, state.get(then).clone())])]));
        }
    }
}
