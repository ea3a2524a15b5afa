//! `aws_redshift_endpoint_access`.

use engine::{Definition, Status, Unique, call, minutes};
use planner::Rules;
use planner::checks::matches;

const NAME: &[&str] = &["endpoint_name"];
const STATUS: Status = Status {
    at: "EndpointStatus",
    ready: &["active"],
    failed: &["failed"],
    gone: &["deleted"],
    reason_at: "",
};

pub fn define() -> Definition {
    let describe = || call("DescribeEndpointAccess").at("EndpointAccessList");
    let change = |operation| super::patiently(call(operation)).blocked_by("InvalidEndpointState").then_wait();
    Definition::new(super::service())
        .planned_by(
            Rules::default()
                .check("endpoint_name", matches("^[0-9a-z-]+$", "hold only a to z, digits and hyphens")),
        )
        .named_by("endpoint_name", "EndpointName")
        .unlocated()
        .unique(Unique::refused(NAME, "EndpointAlreadyExists", describe().sends(NAME)))
        .holds_no_data()
        .gone_on(&["EndpointNotFound"])
        .status(STATUS)
        .allowed(minutes(20))
        .create(super::patiently(call("CreateEndpointAccess")))
        .read(describe())
        .update(change("ModifyEndpointAccess").sends(&["vpc_security_group_ids"]))
        .delete(change("DeleteEndpointAccess"))
        .member("vpc_security_group_ids", "VpcSecurityGroups.VpcSecurityGroupId")
}
