//! `aws_redshift_snapshot_schedule` and `aws_redshift_snapshot_schedule_association`.

use engine::{Call, Context, Definition, JsonExt, Result, Status, Unique, call, minutes};
use serde_json::json;

use super::patiently;

const PAIR: &[&str] = &["cluster_identifier", "schedule_identifier"];
const ASSOCIATED: Status = Status {
    at: "ScheduleAssociationState",
    ready: &["ACTIVE"],
    failed: &["FAILED"],
    gone: &[],
    reason_at: "",
};

pub fn define() -> Definition {
    let describe = || call("DescribeSnapshotSchedules").at("SnapshotSchedules");
    let modify = call("ModifySnapshotSchedule")
        .sends(&["definitions"])
        .retry_on("SnapshotScheduleUpdateInProgress", minutes(5));
    Definition::new(super::service())
        .named_by("identifier", "ScheduleIdentifier")
        .generated_name("identifier", "terraform-")
        .located_by("arn")
        .unique(Unique::refused(
            &["identifier"],
            "SnapshotScheduleAlreadyExists",
            describe().sends(&["identifier"]),
        ))
        .holds_no_data()
        .gone_on(&["SnapshotScheduleNotFound"])
        .create(call("CreateSnapshotSchedule"))
        .read(describe())
        .update(modify)
        .before_delete(release_clusters)
        .delete(call("DeleteSnapshotSchedule").retry_on("InvalidClusterSnapshotScheduleState", minutes(5)))
        .local(&["force_destroy"])
        .member("definitions", "ScheduleDefinitions")
        .member("description", "ScheduleDescription")
        .derive("arn", |cx| super::arn(cx, "snapshotschedule"))
}

pub fn association() -> Definition {
    Definition::new(super::service())
        .joined_key(PAIR, "/")
        .unlocated()
        // A cluster has one schedule, so a new one takes the place of the old.
        .unique(Unique::Upsert(&["cluster_identifier"]))
        .gone_on(&["ClusterNotFound", "SnapshotScheduleNotFound"])
        .status(ASSOCIATED)
        .allowed(minutes(75))
        .create(associate().with("DisassociateSchedule", false))
        .read(call("DescribeSnapshotSchedules").at("SnapshotSchedules.AssociatedClusters"))
        .picked_by(&["cluster_identifier"])
        .delete(associate().with("DisassociateSchedule", true).then_wait())
}

fn associate() -> Call {
    patiently(call("ModifyClusterSnapshotSchedule"))
        .retry_on("InvalidClusterSnapshotScheduleState", minutes(5))
}

async fn release_clusters(cx: Context) -> Result<()> {
    if !cx.get("force_destroy").is_true() {
        return Ok(());
    }
    let reply = cx.run(&call("DescribeSnapshotSchedules")).await?;
    for cluster in reply.all("SnapshotSchedules.AssociatedClusters.ClusterIdentifier") {
        let input = json!({"ClusterIdentifier": cluster, "ScheduleIdentifier": cx.id(), "DisassociateSchedule": true});
        cx.send(&associate().tolerate("ClusterNotFound"), input).await?;
    }
    Ok(())
}
