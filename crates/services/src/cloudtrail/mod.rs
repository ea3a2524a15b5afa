//! CloudTrail.

mod trail;

use std::time::Duration;

use engine::{Entry, Service, Tagging, call, minutes, resource};

pub static TYPES: [Entry; 1] = [resource(&["aws_cloudtrail"], trail::define)];

const UNSEEN: &[(&str, Duration)] = &[
    ("InvalidCloudWatchLogsRoleArnException: Access denied", minutes(2)),
    ("InvalidCloudWatchLogsLogGroupArnException: Access denied", minutes(2)),
    ("InsufficientS3BucketPolicyException", minutes(1)),
];

fn service() -> Service {
    let tagging = Tagging {
        add: call("AddTags").member("id", "ResourceId"),
        remove: call("RemoveTags").member("id", "ResourceId"),
        list: Some(call("ListTags").member("id", "ResourceIdList").at("ResourceTagList.TagsList")),
    };
    Service { name: "cloudtrail", tagging: Some(tagging), unseen: UNSEEN }
}
