//! Edits deep in a call's input.

use serde_json::Value as Json;

/// Edits each structure that is present at a dotted path of members, passing through lists.
pub fn edit_each(input: &mut Json, path: &str, edit: &mut dyn FnMut(&mut Json)) {
    match input {
        Json::Array(items) => items.iter_mut().for_each(|item| edit_each(item, path, edit)),
        Json::Object(_) if path.is_empty() => edit(input),
        Json::Object(members) => {
            let (name, rest) = path.split_once('.').unwrap_or((path, ""));
            members.get_mut(name).into_iter().for_each(|member| edit_each(member, rest, edit));
        }
        _ => {}
    }
}

/// Gives `member` a value in each structure at `path` that lacks it.
pub fn fill_in(input: &mut Json, path: &str, member: &str, value: Json) {
    edit_each(input, path, &mut |structure| {
        if structure[member].is_null() {
            structure[member] = value.clone();
        }
    });
}
