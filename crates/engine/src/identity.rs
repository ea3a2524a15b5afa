//! A resource's identity, which the catalog's identity schema picks out of its state.

use tfplugin::Value;

use crate::Context;

/// Null for a type that has none. `known` is the stored identity, if there is one.
pub(crate) fn of(cx: &Context, state: &Value, known: &Value) -> Value {
    let Some(identity) = cx.ty.schema.identity.as_ref().filter(|_| !state.is_null()) else {
        return Value::Null;
    };
    let entries = identity.fields.iter().map(|field| {
        let value = match field.name.as_str() {
            // The peer stores `""` for an account that it does not know, and refuses a state that holds null.
            "account_id" if cx.account().is_empty() => known.get("account_id").text().into(),
            "account_id" => cx.account().into(),
            "region" => Value::from(&*cx.region),
            attribute => match state.get(attribute) {
                value if value.is_set() || (field.required_for_import && !value.is_unknown()) => {
                    value.clone()
                }
                _ => Value::Null,
            },
        };
        (&field.name, value)
    });
    Value::object(entries)
}
