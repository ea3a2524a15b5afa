//! `aws_mskconnect_custom_plugin`, and its data source.

use engine::{Call, Definition, Status, Unique, call};

const STATUS: Status = Status {
    at: "customPluginState",
    ready: &["ACTIVE"],
    failed: &["CREATE_FAILED"],
    gone: &[],
    reason_at: "stateDescription.message",
};

pub fn define() -> Definition {
    Definition::new(super::service())
        .identified_by("customPluginArn")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "ConflictException", namesakes()))
        .holds_no_data()
        .gone_on(&["NotFoundException"])
        .status(STATUS)
        .create(call("CreateCustomPlugin"))
        .read(call("DescribeCustomPlugin").under("latestRevision"))
        .delete(call("DeleteCustomPlugin").then_wait())
        .member("latest_revision", "latestRevision.revision")
        .member("location.s3", "s3Location")
}

pub fn lookup() -> Definition {
    let source = define().as_data_source().search(namesakes()).picked_by(&["name"]);
    source.status(Status { reason_at: "", ..STATUS })
}

fn namesakes() -> Call {
    call("ListCustomPlugins").at("customPlugins").sends(&["name"]).member("name", "namePrefix")
}
