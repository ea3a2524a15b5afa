//! `aws_s3_bucket_lifecycle_configuration`.

mod plan;
mod rules;

use engine::{Context, Definition, JsonExt, Result, call, minutes};
use serde_json::Value as Json;
use tfplugin::Value;

use super::setting;

const MINIMUM_SIZE: &str = "transition_default_minimum_object_size";
const SETTINGS: &[&str] = &["rule", MINIMUM_SIZE];
/// A new configuration reaches S3's servers one by one, so one good read says little.
const GOOD_READS_IN_A_ROW: usize = 3;

pub fn define() -> Definition {
    let put = || {
        setting::write("PutBucketLifecycleConfiguration")
            .member("rule", "LifecycleConfiguration.Rules")
            .adjust(&[], drop_minimum_size)
    };
    setting::of_owners_bucket(&["NoSuchLifecycleConfiguration"])
        .planned_by(plan::rules())
        .without_id_by_identity()
        .create(put())
        .after_create(SETTINGS, wait_for_rules)
        .read(call("GetBucketLifecycleConfiguration"))
        .with(setting::listed)
        .update(put().sends_whole(SETTINGS))
        .update_with(SETTINGS, wait_for_rules)
        .delete(call("DeleteBucketLifecycle").then_wait())
        .convert("rule", rules::to_aws, rules::from_aws)
        .derive("rule", |cx| rules::spelled_as(cx.prior.get("rule"), cx.get("rule")))
        .derive(MINIMUM_SIZE, minimum_size)
        .upgrade(0, |state| state.insert("rule", rules::from_version_0(state.get("rule"))))
}

fn drop_minimum_size(cx: &Context, input: &mut Json) {
    if is_for_directory_bucket(&cx.object) || !cx.get(MINIMUM_SIZE).is_set() {
        input["TransitionDefaultMinimumObjectSize"] = Json::Null;
    }
}

fn is_for_directory_bucket(object: &Value) -> bool {
    super::is_directory_bucket(object.get("bucket"))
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
