//! Finds an instance. Its `id` is its `DbiResourceId`, which outlives a renaming but not a switchover.

use engine::{Context, Error, JsonExt, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

/// The identifier stands in until the first read.
pub fn id(instance: &Value) -> String {
    let known = ["id", "identifier"].map(|attribute| instance.get(attribute).text());
    known.into_iter().find(|text| !text.is_empty()).unwrap_or_default().to_owned()
}

pub fn parse_import(id: &str) -> Result<Value> {
    match id {
        "" => Err(Error::failed("The id is empty. Give the instance's identifier.")),
        id => Ok(Value::object([("identifier", id.into())])),
    }
}

/// Schema version 1 had the identifier as the `id`.
pub fn upgrade_id(state: &mut Value) {
    if state.get("resource_id").is_set() {
        state.insert("id", state.get("resource_id").clone());
    }
}

/// Unlike an identifier, it is in upper case after its prefix.
pub fn is_resource_id(id: &str) -> bool {
    id.strip_prefix("db-").is_some_and(|rest| rest.contains(|letter: char| letter.is_ascii_uppercase()))
}

/// As with the peer, an instance that is gone is succeeded by one that has its identifier.
pub async fn describe(cx: Context, _: Json) -> Result<Json> {
    let name = cx.text("identifier");
    if !is_resource_id(cx.id()) {
        return cx.call("DescribeDBInstances", json!({"DBInstanceIdentifier": name})).await;
    }
    let reply = by_resource_id(&cx, cx.id()).await?;
    // In an update, the instance may not have its new identifier yet.
    let earlier_name = cx.prior.get("identifier").text();
    let held_name = reply.text("DBInstances.DBInstanceIdentifier");
    let is_retired = held_name != name && was_renamed_by_switchover(earlier_name, held_name);
    if !held_name.is_empty() && !is_retired {
        return Ok(reply);
    }
    if name != earlier_name
        && let Some(successor) = by_name(&cx, earlier_name).await?
    {
        return Ok(successor);
    }
    if is_retired {
        return Ok(by_name(&cx, name).await?.unwrap_or(reply));
    }
    cx.call("DescribeDBInstances", json!({"DBInstanceIdentifier": name})).await
}

/// The reply lists nothing if there is no such instance.
pub async fn by_resource_id(cx: &Context, id: &str) -> Result<Json> {
    let input = json!({"Filters": [{"Name": "dbi-resource-id", "Values": [id]}]});
    cx.send(&call("DescribeDBInstances").tolerate("DBInstanceNotFound"), input).await
}

async fn by_name(cx: &Context, name: &str) -> Result<Option<Json>> {
    let describe = call("DescribeDBInstances").tolerate("DBInstanceNotFound");
    let reply = cx.send(&describe, json!({"DBInstanceIdentifier": name})).await?;
    Ok(Some(reply).filter(|reply| !reply.at("DBInstances").is_null()))
}

/// A blue/green switchover hands the name to the green instance, and calls the blue one `name-old1`.
fn was_renamed_by_switchover(name: &str, held_name: &str) -> bool {
    let number = held_name.strip_prefix(name).and_then(|ending| ending.strip_prefix("-old"));
    number.is_some_and(|number| number.parse::<u32>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_identifier_is_no_resource_id() {
        assert!(is_resource_id("db-M5ENSHXFPU6XHZ4G4ZEI5QIO2U"));
        assert!(!is_resource_id("db-1") && !is_resource_id("db-orders"));
    }

    #[test]
    fn only_a_numbered_ending_is_a_switchover() {
        assert!(was_renamed_by_switchover("orders", "orders-old1"));
        assert!(!was_renamed_by_switchover("orders", "orders-old"));
        assert!(!was_renamed_by_switchover("orders", "orders"));
    }
}
