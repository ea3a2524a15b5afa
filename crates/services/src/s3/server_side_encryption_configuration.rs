//! `aws_s3_bucket_server_side_encryption_configuration`.

use engine::{Definition, call};

use super::setting;

const HOLDER: &str = "ServerSideEncryptionConfiguration";

pub fn define() -> Definition {
    setting::of_owners_bucket(&["ServerSideEncryptionConfigurationNotFoundError"])
        .planned_by(setting::rules_for_late_owner())
        .put(|| setting::write("PutBucketEncryption").under(HOLDER))
        .read(call("GetBucketEncryption").at(HOLDER))
        .with(setting::listed)
        // The bucket returns to S3's own keys, so the read goes on finding a configuration.
        .delete(call("DeleteBucketEncryption"))
        .member("rule.blocked_encryption_types", "BlockedEncryptionTypes.EncryptionType")
}
