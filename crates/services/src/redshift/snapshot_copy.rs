//! `aws_redshift_snapshot_copy` and `aws_redshift_snapshot_copy_grant`.

use engine::{Definition, Unique, call, minutes};

use super::patiently;

const CLUSTER: &[&str] = &["cluster_identifier"];
const GRANT: &[&str] = &["snapshot_copy_grant_name"];

pub fn define() -> Definition {
    let describe = || call("DescribeClusters").at("Clusters.ClusterSnapshotCopyStatus");
    Definition::new(super::service())
        .joined_key(CLUSTER, ",")
        .unlocated()
        .unique(Unique::refused(CLUSTER, "SnapshotCopyAlreadyEnabledFault", describe()))
        // Turning it off deletes the automated copies.
        .holds_data()
        .gone_on(&["ClusterNotFound", "SnapshotCopyAlreadyDisabledFault"])
        .create(patiently(call("EnableSnapshotCopy")))
        .read(describe())
        .update(patiently(call("ModifySnapshotCopyRetentionPeriod")).sends(&["retention_period"]))
        .delete(patiently(call("DisableSnapshotCopy")))
}

pub fn grant() -> Definition {
    let describe = || call("DescribeSnapshotCopyGrants").at("SnapshotCopyGrants");
    let delete = call("DeleteSnapshotCopyGrant").retry_on("InvalidSnapshotCopyGrantStateFault", minutes(3));
    Definition::new(super::service())
        .named_by("snapshot_copy_grant_name", "SnapshotCopyGrantName")
        .located_by("arn")
        .unique(Unique::refused(GRANT, "SnapshotCopyGrantAlreadyExistsFault", describe().sends(GRANT)))
        .holds_no_data()
        .gone_on(&["SnapshotCopyGrantNotFoundFault"])
        .create(call("CreateSnapshotCopyGrant"))
        .read(describe())
        .delete(delete.then_wait())
        .derive("arn", |cx| super::arn(cx, "snapshotcopygrant"))
}
