//! `aws_lb_trust_store_revocation`.

use engine::{Call, Definition, Unique, call};
use planner::{Rules, checks};

const LIST: &[&str] = &["revocations_s3_bucket", "revocations_s3_key", "revocations_s3_object_version"];

pub fn define() -> Definition {
    Definition::new(super::service())
        .planned_by(LIST.iter().fold(Rules::default(), |rules, path| rules.check(path, checks::not_zero)))
        .joined_key(&["trust_store_arn", "revocation_id"], ",")
        .located_by("trust_store_arn")
        .unique(Unique::Not)
        .gone_on(&["TrustStoreNotFound", "RevocationIdNotFound"])
        .create(call("AddTrustStoreRevocations").at("TrustStoreRevocations"))
        .read(on_it("DescribeTrustStoreRevocations").at("TrustStoreRevocations"))
        .delete(on_it("RemoveTrustStoreRevocations"))
        .unreadable(LIST)
        .member("revocations_s3_bucket", "RevocationContents.S3Bucket")
        .member("revocations_s3_key", "RevocationContents.S3Key")
        .member("revocations_s3_object_version", "RevocationContents.S3ObjectVersion")
}

fn on_it(operation: &'static str) -> Call {
    call(operation).member("revocation_id", "RevocationId")
}
