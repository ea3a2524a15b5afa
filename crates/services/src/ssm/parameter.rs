//! `aws_ssm_parameter`.

use engine::{Bulk, Context, Definition, Error, JsonExt, Result, Unique, call};
use planner::{Draft, Rules, is};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

const VALUES: &[&str] = &["insecure_value", "value", "value_wo", "value_wo_version"];
const SETTINGS: &[&str] = &[
    "allowed_pattern",
    "data_type",
    "description",
    "insecure_value",
    "key_id",
    "tier",
    "type",
    "value",
    "value_wo",
    "value_wo_version",
];
const METADATA: &[&str] = &["allowed_pattern", "data_type", "description", "key_id", "tier"];

pub fn define() -> Definition {
    let get = || call("GetParameter").at("Parameter");
    let put =
        || call("PutParameter").adjust(VALUES, add_value).retry_on("TooManyUpdates", engine::minutes(2));
    Definition::new(super::service("Parameter"))
        .planned_by(rules())
        .named_by("name", "Name")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "ParameterAlreadyExists", get().sends(&["name"])))
        .holds_data()
        .gone_on(&["ParameterNotFound", "InvalidResourceId"])
        .create(put().refuses_tags_with("ValidationException: tags and overwrite"))
        .read(get().with("WithDecryption", true))
        .listed_by(call("DescribeParameters").at("Parameters"))
        .update(put().sends(SETTINGS))
        .delete(call("DeleteParameter"))
        .local(&["overwrite"])
        .imported_with("has_value_wo", false)
        .read_only(&["arn"])
        .unreadable(&["value_wo_version"])
        .only_when(is("type", &["SecureString"]), &["key_id"])
        .side_read_with(METADATA, read_metadata)
        .in_bulk(listing_of_metadata())
        .derive_several(&["has_value_wo", "insecure_value", "value"], as_written)
}

fn add_value(cx: &Context, input: &mut Json) {
    let is_written = |attribute: &&str| cx.is_configured(attribute) && cx.get(attribute).is_set();
    input["Value"] = ["value_wo", "insecure_value", "value"]
        .into_iter()
        .find(is_written)
        .map_or("", |it| cx.text(it))
        .into();
    // Left to AWS, the tier stays as it is, or rises if the new value needs that.
    if !cx.is_configured("tier") {
        input["Tier"] = Json::Null;
    }
    input["Overwrite"] = (!cx.creating || cx.get("overwrite").is_true()).into();
}

fn listing_of_metadata() -> Bulk {
    let asked =
        |_: &Context, input: &Json| Some((json!({}), input.text("ParameterFilters.Values").to_owned()));
    Bulk::in_parent("DescribeParameters", "Parameters", asked, |listed| listed.text("Name").to_owned())
        .listed("MaxResults", 50)
}

async fn read_metadata(cx: Context) -> Result<Value> {
    let filter = json!({"Key": "Name", "Option": "Equals", "Values": [cx.found.text("Name")]});
    // The listing lags behind the parameter itself.
    let mut patience = cx.patience_for(engine::minutes(2), "the parameter to be listed");
    let reply = loop {
        let reply = cx.call("DescribeParameters", json!({"ParameterFilters": [filter]})).await?;
        match reply.all("Parameters").len() {
            0 => patience.pause().await?,
            1 => break reply,
            _ => return Err(Error::failed("DescribeParameters found several parameters of this name.")),
        }
    };
    let members = ["AllowedPattern", "DataType", "Description", "KeyId", "Tier"];
    let text = |member| Value::from(reply.at("Parameters").text(member));
    Ok(Value::object(METADATA.iter().copied().zip(members.map(text))))
}

/// The value goes back to the attribute that it was written in, and nowhere if that is write-only.
fn as_written(cx: &Context) -> Value {
    let value = cx.found.text("Value");
    let is_write_only = cx.prior.get("has_value_wo").is_true() || cx.prior.get("value_wo_version").is_set();
    let is_insecure = cx.prior.get("insecure_value").is_set() && cx.text("type") != "SecureString";
    // As with the peer, a state from before the flag goes without it.
    let no_flag = Some(false).filter(|_| cx.creating || !cx.prior.get("has_value_wo").is_null());
    match (is_write_only && cx.prior.get("value").is_zero() && !is_insecure, is_insecure) {
        (true, _) => json!({"has_value_wo": true, "value": null}),
        (_, true) => {
            json!({"has_value_wo": no_flag, "insecure_value": value, "value": cx.prior.get("value").to_json()})
        }
        _ => json!({"has_value_wo": no_flag, "value": value}),
    }
    .into()
}

fn rules() -> Rules {
    Rules::default()
        .in_place(&["allowed_pattern", "arn", "description", "key_id", "overwrite", "tags", "type"])
        .in_place(VALUES)
        .replaced_by(&["data_type", "name"])
        .ignore_if("tier", |change| change.new.text() == "Intelligent-Tiering" && change.old.is_set())
        .replace_if("tier", |old, new| (old.text(), new.text()) == ("Advanced", "Standard"))
        .rule(plan_new_version)
}

fn plan_new_version(draft: &mut Draft) -> Result<(), Diagnostic> {
    if draft.is_create() {
        return Ok(());
    }
    let (secure, insecure) = (draft.changed("value"), draft.changed("insecure_value"));
    let write_only = draft.changed("value_wo_version");
    for (attribute, is_new) in [
        ("version", secure || draft.changed("description")),
        ("value", insecure && draft.config.get("value").is_null()),
        ("insecure_value", secure && draft.prior.get("insecure_value").is_set()),
        ("has_value_wo", write_only),
    ] {
        if is_new {
            draft.set(attribute, Value::Unknown);
        }
    }
    Ok(())
}
