//! `aws_msk_vpc_connection`, and its data source.

use engine::{Definition, Status, Unique, call, minutes};

const STATUS: Status =
    Status { at: "State", ready: &["AVAILABLE"], failed: &["FAILED", "REJECTED"], gone: &[], reason_at: "" };

pub fn define() -> Definition {
    Definition::new(super::service())
        .identified_by("VpcConnectionArn")
        .located_by("arn")
        .unique(Unique::Not)
        .gone_on(&["NotFoundException"])
        .status(STATUS)
        .allowed(minutes(30))
        .create(call("CreateVpcConnection"))
        .read(call("DescribeVpcConnection").member("client_subnets", "Subnets"))
        .delete(call("DeleteVpcConnection").then_wait())
        .member("id", "Arn")
}

pub fn lookup() -> Definition {
    define().as_data_source()
}
