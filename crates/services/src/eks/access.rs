//! Who may use a cluster: `aws_eks_access_entry`, its data source, `aws_eks_access_policy_association` and
//! `aws_eks_pod_identity_association`.

use engine::{Definition, Unique, call, ids, minutes};
use planner::Rules;
use tfplugin::Value;

use crate::common::time;

pub fn entry() -> Definition {
    const KEY: &[&str] = &["cluster_name", "principal_arn"];
    let describe = || call("DescribeAccessEntry").at("accessEntry");
    Definition::new(super::tagged_by("access_entry_arn"))
        .planned_by(rules())
        .joined_key(KEY, ":")
        .located_by("access_entry_arn")
        .unique(Unique::refused(KEY, "ResourceInUseException: already in use", describe()))
        .holds_no_data()
        .gone_on(super::NOT_FOUND)
        .create(call("CreateAccessEntry"))
        .read(describe())
        .update(call("UpdateAccessEntry").sends_whole(&["kubernetes_groups", "user_name"]))
        .delete(call("DeleteAccessEntry"))
}

pub fn entry_lookup() -> Definition {
    entry()
        .as_data_source()
        .located_by("access_entry_arn")
        .planned_by(rules())
        // Only to match the peer, which leaves this attribute of the data source empty.
        .derive("tags_all", |_| Value::Null)
}

pub fn policy_association() -> Definition {
    const KEY: &[&str] = &["cluster_name", "principal_arn", "policy_arn"];
    let associate = call("AssociateAccessPolicy")
        .retry_on("ResourceNotFoundException: principalArn could not be found", minutes(2));
    Definition::new(super::service())
        .planned_by(rules())
        .joined_key(KEY, "#")
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .gone_on(super::NOT_FOUND)
        .create(associate)
        .read(call("ListAssociatedAccessPolicies").at("associatedAccessPolicies"))
        .picked_by(&["policy_arn"])
        .delete(call("DisassociateAccessPolicy"))
        .convert("associated_at", Value::to_json, time::as_go_prints_it)
        .convert("modified_at", Value::to_json, time::as_go_prints_it)
}

pub fn pod_identity() -> Definition {
    let id = |association: &Value| association.get("association_id").text().to_owned();
    Definition::new(super::tagged_by("association_arn"))
        .keyed_by(
            &["association_id", "cluster_name"],
            id,
            ids::split(&["cluster_name", "association_id"], ","),
        )
        .located_by("association_arn")
        .unique(Unique::ByToken)
        .gone_on(super::NOT_FOUND)
        .create(call("CreatePodIdentityAssociation").at("association"))
        .read(call("DescribePodIdentityAssociation").at("association"))
        .update(call("UpdatePodIdentityAssociation").sends(&[
            "disable_session_tags",
            "role_arn",
            "target_role_arn",
        ]))
        .delete(call("DeletePodIdentityAssociation"))
}

fn rules() -> Rules {
    Rules::default().check("cluster_name", super::cluster_name())
}
