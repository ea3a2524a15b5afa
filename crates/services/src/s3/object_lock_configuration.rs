//! `aws_s3_bucket_object_lock_configuration`.

use engine::{Definition, call, minutes};
use serde_json::json;

use super::setting;

const PUT: &str = "PutObjectLockConfiguration";
const HOLDER: &str = "ObjectLockConfiguration";

pub fn define() -> Definition {
    // The versioning that locks need may have been turned on only a moment ago.
    let put = || setting::write(PUT).under(HOLDER).retry_on("InvalidBucketState", minutes(2));
    setting::of_owners_bucket(&["ObjectLockConfigurationNotFoundError"])
        .planned_by(setting::rules())
        .put(put)
        .read(call("GetObjectLockConfiguration").at(HOLDER))
        // Locks can never be turned off, so only the default retention goes.
        .delete(call(PUT).sends(&["token"]).with(HOLDER, json!({"ObjectLockEnabled": "Enabled"})))
        .unreadable(&["token"])
}

pub fn lookup() -> Definition {
    define().as_data_source().derive(setting::OWNER, |cx| match cx.text(setting::OWNER) {
        "" => tfplugin::Value::Null,
        owner => owner.into(),
    })
}
