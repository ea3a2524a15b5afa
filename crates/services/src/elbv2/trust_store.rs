//! `aws_lb_trust_store`.

use engine::{Bulk, Call, Definition, Status, Unique, call};
use planner::{Rules, checks};

const BUNDLE: &[&str] = &[
    "ca_certificates_bundle_s3_bucket",
    "ca_certificates_bundle_s3_key",
    "ca_certificates_bundle_s3_object_version",
];

pub fn define() -> Definition {
    let rules =
        Rules::default().check("name", super::is_name()).check("name_prefix", super::is_name_prefix());
    super::identified_by("TrustStoreArn")
        .planned_by(BUNDLE.iter().fold(rules, |rules, path| rules.check(path, checks::not_zero)))
        .generated_name("name", "tf-")
        .unique(Unique::refused(&["name"], "DuplicateTrustStoreName", describe().sends(&["name"])))
        // Its revocation lists go with it.
        .holds_data()
        .gone_on(&["TrustStoreNotFound"])
        .status(Status { at: "Status", ready: &["ACTIVE"], ..Status::default() })
        .create(call("CreateTrustStore").at("TrustStores").refuses_tags_with(super::NO_TAGS_IN_CREATE))
        .read(describe())
        .in_bulk(Bulk::by_ids("DescribeTrustStores", "TrustStores.TrustStoreArn"))
        .update(call("ModifyTrustStore").sends_whole(BUNDLE))
        .delete(call("DeleteTrustStore").blocked_by("TrustStoreInUse"))
        .unreadable(BUNDLE)
        // The peer leaves it empty.
        .unreadable(&["arn_suffix"])
}

pub fn lookup() -> Definition {
    define().as_data_source().search(describe().adjust(&[], super::prefer_arn))
}

fn describe() -> Call {
    call("DescribeTrustStores").at("TrustStores")
}
