//! `aws_network_acl` and `aws_default_network_acl`, and the data source `aws_network_acls`.

mod entries;
mod protocols;
pub mod rule;
mod subnets;

use engine::{Context, Definition, Error, Result, Unique, call, minutes};
use planner::{Rules, is_set};
use serde_json::Value as Json;

use super::describe::{Described, shared};
use super::takeover::{drop_other_tags, must_find};

const ACLS: Described =
    Described { operation: "DescribeNetworkAcls", id: "NetworkAcls.NetworkAclId", filter: "network-acl-id" };
const NOT_FOUND: &str = "InvalidNetworkAclID.NotFound";

pub fn define() -> Definition {
    common()
        .unique(Unique::ByToken)
        .create(call("CreateNetworkAcl").at("NetworkAcl"))
        .narrow(refuse_default)
        .update_with(&["subnet_ids"], subnets::change)
        .before_delete(subnets::release_all)
        .delete(call("DeleteNetworkAcl").retry_on("DependencyViolation", minutes(5)))
}

/// Takes over the ACL that AWS made with a VPC. A subnet cannot leave it but by joining another.
pub fn default() -> Definition {
    let take_subnets = call("ReplaceNetworkAclAssociation")
        .sends(&["subnet_ids"])
        .when(is_set("subnet_ids"))
        .via(&["subnet_ids"], async |cx, _| subnets::change(cx).await.map(|()| Json::Null));
    common()
        .unique(Unique::Upsert(&["default_network_acl_id"]))
        .create(must_find(ACLS, "default network ACL").adjust(&[], ask_for_default))
        .after_create(&[], drop_other_tags)
        .update(take_subnets)
        .only_forgotten()
        .member("default_network_acl_id", "NetworkAclId")
}

pub fn plural() -> Definition {
    ACLS.plural(&[("vpc-id", "vpc_id")])
}

fn common() -> Definition {
    ACLS.resource()
        .planned_by(["ingress", "egress"].into_iter().fold(Rules::default(), entries::rules))
        .with(shared("network-acl"))
        .gone_on(&[NOT_FOUND])
        .after_create(&["ingress", "egress"], entries::set_first)
        .update_with(&["ingress"], |cx| entries::change(cx, "ingress"))
        .update_with(&["egress"], |cx| entries::change(cx, "egress"))
        .member("subnet_ids", "Associations.SubnetId")
        .derive("ingress", |cx| entries::read(cx, "ingress"))
        .derive("egress", |cx| entries::read(cx, "egress"))
}

/// Taking over another ACL by mistake would remove its rules.
fn ask_for_default(_: &Context, input: &mut Json) {
    input["Filters"] = super::filtered(&[("default", "true")])["Filters"].take();
}

fn refuse_default(cx: &Context, acls: Vec<Json>) -> Result<Vec<Json>> {
    let is_import = !cx.get("vpc_id").is_set();
    match is_import && acls.iter().any(|acl| acl["IsDefault"] == true) {
        true => Err(Error::failed("That is a VPC's default ACL. Import it as an aws_default_network_acl.")),
        false => Ok(acls),
    }
}
