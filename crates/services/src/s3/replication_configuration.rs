//! `aws_s3_bucket_replication_configuration`.

use engine::{Context, Definition, call, minutes};
use serde_json::{Value as Json, json};

use super::setting;
use planner::checks;

const HOLDER: &str = "ReplicationConfiguration";

pub fn define() -> Definition {
    let put = || {
        setting::write("PutBucketReplication")
            .under(HOLDER)
            .adjust(&[], choose_each_rules_form)
            // Versioning may have been turned on only a moment ago, here or at the destination.
            .retry_on("InvalidRequest: ersioning", minutes(2))
    };
    setting::of_bucket(&["ReplicationConfigurationNotFoundError"])
        .planned_by(planner::Rules::default().check("rule.destination.account", checks::account_id))
        .put(put)
        .read(call("GetBucketReplication").at(HOLDER))
        .delete(call("DeleteBucketReplication").then_wait())
        .unreadable(&["token"])
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

/// A rule with a filter needs a priority. One without needs a prefix, and refuses a priority.
fn choose_each_rules_form(_: &Context, input: &mut Json) {
    for rule in input[HOLDER]["Rules"].as_array_mut().into_iter().flatten() {
        if rule["Filter"].is_null() {
            rule["Prefix"] = rule["Prefix"].as_str().unwrap_or_default().into();
            rule["Priority"] = Json::Null;
            continue;
        }
        rule["Prefix"] = Json::Null;
        rule["Priority"] = rule["Priority"].as_i64().unwrap_or_default().into();
        if rule["Filter"] == json!({}) {
            rule["Filter"]["Prefix"] = "".into();
        }
    }
}
