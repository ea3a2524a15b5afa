//! `aws_cloudfront_trust_store`.

use engine::{Call, Definition, JsonExt, Status, Unique, call};

use super::wire;

const SOURCE: &[&str] = &["ca_certificates_bundle_source"];
const STATUS: Status = Status {
    at: "TrustStore.Status",
    ready: &["active"],
    failed: &["failed"],
    gone: &[],
    reason_at: "TrustStore.Reason",
};

pub fn define() -> Definition {
    let namesakes = call("ListTrustStores")
        .at("TrustStoreList")
        .keeping(|cx, store| store.text("Name") == cx.text("name"));
    super::definition()
        .identified_by("Id")
        .member("id", "Identifier")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "EntityAlreadyExists", namesakes))
        .holds_no_data()
        .gone_on(&[super::NO_ENTITY])
        .status(STATUS)
        .create(wire::write("CreateTrustStore").at("TrustStore"))
        .read(get())
        .update(wire::versioned("UpdateTrustStore", get).sends_whole(SOURCE).then_wait())
        .delete(wire::delete("DeleteTrustStore", get, "CannotDeleteEntityWhileInUse").then_wait())
        .unreadable(SOURCE)
}

fn get() -> Call {
    call("GetTrustStore").under("TrustStore")
}
