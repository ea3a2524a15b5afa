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
            "account_id" if cx.account().is_empty() => known.get("account_id").clone(),
            "account_id" => cx.account().into(),
            "region" => Value::from(&*cx.region),
            attribute => state.get(attribute).clone(),
        };
        (
            &field.name,
            if value.is_set() || (field.required_for_import && !value.is_unknown()) {
                value
            } else {
                Value::Null
            },
        )
    });
    Value::object(entries)
}
