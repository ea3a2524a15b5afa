//! `aws_ec2_capacity_reservation`.

use engine::{Bulk, Definition, Status, Unique, call};
use planner::{Rules, checks};

use crate::common::time;

pub fn define() -> Definition {
    let rules = Rules::default()
        .check("end_date", checks::rfc3339)
        .same_when("end_date", time::same)
        // No call changes these. The peer plans an update that does nothing.
        .replaced_by(&["outpost_arn", "placement_group_arn"]);
    let id = "CapacityReservations.CapacityReservationId";
    Definition::new(super::service())
        .planned_by(rules)
        .identified_by("CapacityReservationId")
        .located_by_shared("arn")
        .tagged_as("capacity-reservation")
        .unique(Unique::ByToken)
        .gone_on(&["InvalidCapacityReservationId.NotFound"])
        .status(Status {
            at: "State",
            ready: &["active"],
            failed: &["failed", "payment-failed", "unsupported"],
            gone: &["cancelled", "expired"],
            ..Status::default()
        })
        .create(call("CreateCapacityReservation").at("CapacityReservation").with_token("ClientToken"))
        .read(call("DescribeCapacityReservations").at("CapacityReservations"))
        .in_bulk(Bulk::by_ids("DescribeCapacityReservations", id).listed("MaxResults", 400))
        .update(
            call("ModifyCapacityReservation")
                .sends_whole(&["end_date", "end_date_type", "instance_count"])
                .then_wait(),
        )
        .delete(call("CancelCapacityReservation").then_wait())
        .member("instance_count", "TotalInstanceCount")
}
