//! What the settings of a bucket share, each being a resource of its own.

use engine::{Call, Definition, Error, JsonExt, Result, Unique, call, ids, minutes};
use planner::Rules;
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::forms::{tag_list, tag_map};
use planner::checks;

pub const OWNER: &str = "expected_bucket_owner";
const NAMED: &[&str] = &["bucket", "name"];

/// A bucket has one. `missing` are the errors for its absence, the bucket's own among them.
pub fn of_bucket(missing: &[&'static str]) -> Definition {
    Definition::new(super::service(None))
        .joined_key(&["bucket"], "")
        .unlocated()
        .unique(Unique::Upsert(&["bucket"]))
        .gone_on(&[missing, &["NoSuchBucket"]].concat())
}

/// Like [`of_bucket`], where the id may also name the account that must own the bucket.
pub fn of_owners_bucket(missing: &[&'static str]) -> Definition {
    of_bucket(missing).keyed_by(&["bucket", OWNER], id, parse_id).derive(OWNER, |cx| cx.text(OWNER).into())
}

/// A bucket has many, each under its name. `holder` is the member that holds one.
pub fn named(get: &'static str, holder: &'static str) -> Definition {
    Definition::new(super::service(None))
        .joined_key(NAMED, ":")
        .unlocated()
        .unique(Unique::Upsert(NAMED))
        .gone_on(&["NoSuchConfiguration", "NoSuchBucket"])
        .read(call(get).at(holder))
        .member("name", "Id")
}

/// Another process may just have made the bucket.
pub fn write(operation: &'static str) -> Call {
    call(operation).retry_on("NoSuchBucket", minutes(2))
}

/// Lists the buckets, of which a read tells those that have the setting.
pub fn listed(setting: Definition) -> Definition {
    setting
        .listed_by_parents(super::list_buckets(), |_, it| Value::object([("bucket", it.text("Name").into())]))
}

pub fn rules() -> Rules {
    Rules::default().check(OWNER, checks::account_id)
}

/// As with the peer, to name an owner where there was none does not replace the setting.
pub fn rules_for_late_owner() -> Rules {
    rules().replace_if(OWNER, |old, _| *old != Value::from(""))
}

/// The member `holder` repeats the setting's name.
pub fn put_named(operation: &'static str, holder: &'static str) -> Call {
    write(operation).under(holder).member("name", "Id").member("name", format!("{holder}.Id").leak())
}

pub fn id(setting: &Value) -> String {
    let attributes: &[&str] = if setting.get(OWNER).is_set() { &["bucket", OWNER] } else { &["bucket"] };
    ids::joined(attributes, ",")(setting)
}

pub fn parse_id(id: &str) -> Result<Value> {
    let parts: Vec<&str> = id.split(',').collect();
    if parts.len() > 2 || parts.contains(&"") {
        return Err(Error::failed(format!(
            "The id must be BUCKET or BUCKET,EXPECTED_BUCKET_OWNER, not {id:?}."
        )));
    }
    Ok(Value::object(["bucket", OWNER].into_iter().zip(parts.into_iter().map(Value::from))))
}

/// The `filter` block of a named setting. S3 takes one condition by itself, and several only under `And`.
pub fn with_filter(setting: Definition) -> Definition {
    setting.convert("filter", filter_to_aws, filter_from_aws)
}

fn filter_to_aws(block: &Value) -> Json {
    let (filter, mut conditions) = (block.first(), json!({}));
    for (attribute, member) in [("access_point", "AccessPointArn"), ("prefix", "Prefix")] {
        if filter.get(attribute).is_set() {
            conditions[member] = filter.get(attribute).to_json();
        }
    }
    let tags = tag_list(filter.get("tags"));
    match (conditions.as_object().map_or(0, |it| it.len()), tags.all("").len()) {
        (0, 0) => Json::Null,
        (1, 0) => conditions,
        (0, 1) => json!({"Tag": tags[0]}),
        _ => {
            conditions["Tags"] = tags;
            json!({"And": conditions})
        }
    }
}

fn filter_from_aws(filter: &Json) -> Value {
    let conditions = filter.get("And").unwrap_or(filter);
    let tags = tag_map([filter.all("Tag"), conditions.all("Tags")].concat());
    json!([{"access_point": conditions["AccessPointArn"], "prefix": conditions["Prefix"], "tags": tags}])
        .into()
}

/// A block with no attributes, whose presence is all that it says.
pub fn with_empty_block(setting: Definition, path: &'static str) -> Definition {
    setting.convert(path, |_| json!({}), |_| json!([{}]).into())
}
