//! `aws_s3_bucket_lifecycle_configuration`.

mod plan;
mod rules;

use engine::{Call, Context, Definition, Error, JsonExt, Result, Unique, call, minutes};
use serde_json::Value as Json;
use tfplugin::Value;

const OWNER: &str = "expected_bucket_owner";
const MINIMUM_SIZE: &str = "transition_default_minimum_object_size";
const SETTINGS: &[&str] = &["rule", MINIMUM_SIZE];
/// A new configuration reaches S3's servers one by one, so one good read says little.
const GOOD_READS_IN_A_ROW: usize = 3;

pub fn define() -> Definition {
    let put = || keyed("PutBucketLifecycleConfiguration").member("rule", "LifecycleConfiguration.Rules");
    Definition::new(super::service(None))
        .planned_by(plan::rules())
        .keyed_by(&["bucket", OWNER], id, parse_id)
        .without_id_by_identity()
        .unlocated()
        .unique(Unique::Upsert(&["bucket"]))
        .gone_on(&["NoSuchLifecycleConfiguration", "NoSuchBucket"])
        // Another process may just have made the bucket.
        .create(put().retry_on("NoSuchBucket", minutes(2)))
        .after_create(SETTINGS, wait_for_rules)
        .read(keyed("GetBucketLifecycleConfiguration"))
        .listed_by_parents(super::list_buckets(), |_, it| Value::object([("bucket", it.text("Name").into())]))
        .update(put().sends_whole(SETTINGS))
        .update_with(SETTINGS, wait_for_rules)
        .delete(keyed("DeleteBucketLifecycle").then_wait())
        .convert("rule", rules::to_aws, rules::from_aws)
        .derive("rule", |cx| rules::spelled_as(cx.prior.get("rule"), cx.get("rule")))
        .derive(OWNER, |cx| cx.text(OWNER).into())
        .derive(MINIMUM_SIZE, minimum_size)
        .upgrade(0, |state| state.insert("rule", rules::from_version_0(state.get("rule"))))
}

fn keyed(operation: &'static str) -> Call {
    call(operation).adjust(&[], drop_unused_headers)
}

fn drop_unused_headers(cx: &Context, input: &mut Json) {
    if let Some(members) = input.as_object_mut() {
        members.retain(|_, value| value != "");
        if is_for_directory_bucket(&cx.object) {
            members.remove("TransitionDefaultMinimumObjectSize");
        }
    }
}

fn is_for_directory_bucket(object: &Value) -> bool {
    super::is_directory_bucket(object.get("bucket"))
}

fn id(object: &Value) -> String {
    match (object.get("bucket").text(), object.get(OWNER).text()) {
        (bucket, "") => bucket.to_owned(),
        (bucket, owner) => format!("{bucket},{owner}"),
    }
}

fn parse_id(id: &str) -> Result<Value> {
    let parts: Vec<&str> = id.split(',').collect();
    if parts.len() > 2 || parts.contains(&"") {
        return Err(Error::failed(format!(
            "The id must be BUCKET or BUCKET,EXPECTED_BUCKET_OWNER, not {id:?}."
        )));
    }
    Ok(Value::object(["bucket", OWNER].into_iter().zip(parts.into_iter().map(Value::from))))
}

/// Directory buckets, and stores that imitate S3, do not return it.
fn minimum_size(cx: &Context) -> Value {
    let known = [cx.get(MINIMUM_SIZE), cx.prior.get(MINIMUM_SIZE)].into_iter().find(|size| size.is_set());
    known.cloned().unwrap_or_else(|| "".into())
}

/// If they never show, the read that follows warns of it.
async fn wait_for_rules(mut cx: Context) -> Result<()> {
    let mut patience = cx.patience_for(minutes(2), "the rules to read back");
    let mut good_reads = 0;
    loop {
        cx.look().await?;
        let held = rules::from_aws(&cx.found.all("Rules").into_iter().cloned().collect());
        good_reads = if rules::are_same(cx.get("rule"), &held) { good_reads + 1 } else { 0 };
        if good_reads == GOOD_READS_IN_A_ROW || patience.is_spent() {
            return Ok(());
        }
        patience.pause().await?;
    }
}
