//! `aws_rds_cluster_activity_stream`.

use engine::{Context, Definition, JsonExt, Status, Unique, call, minutes};
use tfplugin::Value;

use super::cluster::patiently;

const KEY: &[&str] = &["resource_arn"];
const STATUS: Status = Status {
    at: "ActivityStreamStatus",
    ready: &["started"],
    failed: &[],
    gone: &["stopped"],
    reason_at: "",
};

pub fn define() -> Definition {
    let describe = || {
        call("DescribeDBClusters")
            .at("DBClusters")
            .member("resource_arn", "DBClusterIdentifier")
            .keeping(|_, cluster| !cluster.text(STATUS.at).is_empty())
            .reads(&["kinesis_stream_name", "mode"])
    };
    let stop = patiently(call("StopActivityStream"))
        .with("ApplyImmediately", true)
        .tolerate("InvalidParameterCombination: expected to be started, but is stopped")
        .then_wait();
    Definition::new(super::service())
        .joined_key(KEY, ",")
        .located_by("resource_arn")
        .unique(Unique::refused(KEY, "InvalidParameterCombination: expected to be stopped", describe()))
        .holds_data()
        .gone_on(&["DBClusterNotFoundFault"])
        .status(STATUS)
        .allowed(minutes(30))
        .create(patiently(call("StartActivityStream")).with("ApplyImmediately", true))
        .read(describe())
        .delete(stop)
        .unreadable(&["engine_native_audit_fields_included"])
        .member("kinesis_stream_name", "ActivityStreamKinesisStreamName")
        .member("mode", "ActivityStreamMode")
        .derive("kms_key_id", key)
}

/// AWS may name the key by its id though it was given its ARN, and another spelling would replace the stream.
fn key(cx: &Context) -> Value {
    let (stored, held) = (cx.prior.get("kms_key_id").text(), cx.found.text("ActivityStreamKmsKeyId"));
    let is_same = stored.rsplit(":key/").next() == held.rsplit(":key/").next();
    if is_same { stored } else { held }.into()
}
