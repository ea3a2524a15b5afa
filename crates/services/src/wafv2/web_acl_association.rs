//! `aws_wafv2_web_acl_association`.

use engine::{Definition, Unique, call, ids};

const ID: &[&str] = &["web_acl_arn", "resource_arn"];

pub fn define() -> Definition {
    super::definition()
        .keyed_by(&["resource_arn", "web_acl_arn"], ids::joined(ID, ","), ids::split(ID, ","))
        .located_by("web_acl_arn")
        // A resource has one web ACL, whose place the next takes.
        .unique(Unique::Upsert(&["resource_arn"]))
        .create(call("AssociateWebACL").blocked_by("WAFUnavailableEntityException"))
        .read(call("GetWebACLForResource").at("WebACL").member("web_acl_arn", "ARN"))
        .delete(call("DisassociateWebACL"))
}
