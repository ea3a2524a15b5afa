//! WAF's IP sets, and the associations of web ACLs.

mod ip_set;
mod web_acl_association;

use engine::{Definition, Entry, Service, Tagging, data, resource};

pub static TYPES: [Entry; 3] = [
    resource(&["aws_wafv2_ip_set"], ip_set::define),
    data(&["aws_wafv2_ip_set"], ip_set::lookup),
    resource(&["aws_wafv2_web_acl_association"], web_acl_association::define),
];

fn definition() -> Definition {
    let tagging = Tagging::by("arn", "ResourceARN", "TagInfoForResource.TagList");
    Definition::new(Service { name: "wafv2", tagging: Some(tagging), unseen: &[] })
        .gone_on(&["WAFNonexistentItemException"])
}
