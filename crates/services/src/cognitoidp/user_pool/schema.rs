//! A user pool's attributes. AWS lists the standard ones too, and lets none change or go.

use engine::{Context, Error, JsonExt, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub fn read(cx: &Context) -> Value {
    let shown = |attribute: &Json| {
        let held = as_block(attribute);
        match cx.prior.get("schema").items().iter().find(|stored| stored.get("name") == held.get("name")) {
            Some(stored) if agrees(stored, &held) => Some(stored.clone()),
            None if is_standard(attribute) => None,
            _ => Some(held),
        }
    };
    cx.found.all("SchemaAttributes").into_iter().filter_map(shown).collect()
}

fn as_block(attribute: &Json) -> Value {
    let name = attribute.text("Name");
    let name = name.strip_prefix("dev:").unwrap_or(name);
    let limits = |member: &str, [least, most]: [(&str, &str); 2]| -> Json {
        let block = |it: &Json| json!({least.0: it[least.1], most.0: it[most.1]});
        attribute.all(member).into_iter().map(block).collect()
    };
    Value::from(json!({
        "name": name.strip_prefix("custom:").unwrap_or(name),
        "attribute_data_type": attribute["AttributeDataType"],
        "developer_only_attribute": attribute["DeveloperOnlyAttribute"] == true,
        "mutable": attribute["Mutable"] == true,
        "required": attribute["Required"] == true,
        "number_attribute_constraints":
            limits("NumberAttributeConstraints", [("min_value", "MinValue"), ("max_value", "MaxValue")]),
        "string_attribute_constraints":
            limits("StringAttributeConstraints", [("min_length", "MinLength"), ("max_length", "MaxLength")]),
    }))
}

/// AWS fills in the limits that were left out, which is no change.
fn agrees(stored: &Value, held: &Value) -> bool {
    stored.entries().iter().all(|(name, value)| match held.get(name) {
        limits @ Value::List(_) => value
            .first()
            .entries()
            .iter()
            .all(|(name, limit)| !limit.is_set() || limits.first().get(name) == limit),
        Value::Bool(flag) => value.is_true() == *flag,
        other => other == value,
    })
}

/// Whether every pool has it, just so.
fn is_standard(attribute: &Json) -> bool {
    let limits = attribute.at("StringAttributeConstraints");
    let has_usual_length = match attribute.text("Name") {
        "sub" | "identities" => return true,
        name if name.contains("custom:") => return false,
        "birthdate" => limits.text("MaxLength") == "10",
        _ => limits.is_null() || (limits.text("MinLength"), limits.text("MaxLength")) == ("0", "2048"),
    };
    has_usual_length && attribute["Mutable"] == true && attribute["Required"] != true
}

pub async fn add_attributes(cx: Context) -> Result<()> {
    let (old, new) = (cx.prior.get("schema").items(), cx.get("schema").items());
    if let Some(lost) =
        old.iter().find(|held| !new.iter().any(|wanted| agrees(wanted, held) || agrees(held, wanted)))
    {
        return Err(Error::Failed(format!(
            "AWS cannot change or remove the attribute {:?}. Put it back in the schema as it was.",
            lost.get("name").text()
        )));
    }
    let is_new = |wanted: &&Value| old.iter().all(|held| held.get("name") != wanted.get("name"));
    let added: Value = new.iter().filter(is_new).collect();
    if added.is_set() {
        let mut adding = cx.clone();
        adding.set("schema", added);
        adding
            .run(&call("AddCustomAttributes").sends(&["schema"]).member("schema", "CustomAttributes"))
            .await?;
    }
    Ok(())
}
