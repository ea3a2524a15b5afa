//! `aws_security_group`.

mod grants;
mod plan;

use std::collections::BTreeSet;

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use serde_json::{Value as Json, json};

use super::{blockers, filtered};
pub use grants::split_group;
use grants::{Grant, Group};
pub use plan::canonical_protocol;

/// The attribute, member and operations of one direction of traffic.
struct Direction {
    attribute: &'static str,
    member: &'static str,
    authorize: &'static str,
    revoke: &'static str,
    describe: &'static str,
    /// Finds the groups that have a rule on a given group.
    referrers: &'static str,
}

const INGRESS: Direction = Direction {
    attribute: "ingress",
    member: "IpPermissions",
    authorize: "AuthorizeSecurityGroupIngress",
    revoke: "RevokeSecurityGroupIngress",
    describe: "UpdateSecurityGroupRuleDescriptionsIngress",
    referrers: "ip-permission.group-id",
};
const EGRESS: Direction = Direction {
    attribute: "egress",
    member: "IpPermissionsEgress",
    authorize: "AuthorizeSecurityGroupEgress",
    revoke: "RevokeSecurityGroupEgress",
    describe: "UpdateSecurityGroupRuleDescriptionsEgress",
    referrers: "egress.ip-permission.group-id",
};

pub fn define() -> Definition {
    let describe = || call("DescribeSecurityGroups").at("SecurityGroups");
    let lookup = describe().filter("group-name", "name").filter("vpc-id", "vpc_id");
    Definition::new(super::service())
        .planned_by(plan::rules())
        .identified_by("GroupId")
        .located_by_shared("arn")
        .tagged_as("security-group")
        .generated_name("name", "terraform-")
        .unique(Unique::refused(&["name", "vpc_id"], "InvalidGroup.Duplicate", lookup))
        .holds_no_data()
        .gone_on(&["InvalidGroup.NotFound", "InvalidSecurityGroupID.NotFound"])
        .create(call("CreateSecurityGroup"))
        .after_create(&["ingress", "egress"], set_first_rules)
        .read(describe())
        .upgrade(0, |state| state.insert("revoke_rules_on_delete", false))
        .in_bulk(super::bulk("DescribeSecurityGroups", "SecurityGroups.GroupId", "group-id"))
        .before_delete(revoke_all)
        .delete(
            call("DeleteSecurityGroup")
                .blocked_by("DependencyViolation")
                .blocked_by("InvalidGroup.InUse")
                .then_wait(),
        )
        .blockers(blockers::of_security_group)
        .local(&["revoke_rules_on_delete"])
        .update_with(&["ingress"], |cx| change_rules(cx, &INGRESS))
        .update_with(&["egress"], |cx| change_rules(cx, &EGRESS))
        .derive("ingress", |cx| Group::of(cx).as_rules(&cx.found[INGRESS.member], cx.prior.get("ingress")))
        .derive("egress", |cx| Group::of(cx).as_rules(&cx.found[EGRESS.member], cx.prior.get("egress")))
        .derive("arn", |cx| cx.arn("ec2", cx.text("owner_id"), &format!("security-group/{}", cx.id())).into())
}

/// AWS lets a new group send anywhere. Terraform's allows only what is written.
async fn set_first_rules(cx: Context) -> Result<()> {
    let group = Group::of(&cx);
    for direction in [&INGRESS, &EGRESS] {
        revoke(&cx, direction, cx.id(), &group.held(&cx.found[direction.member])).await?;
        authorize(&cx, direction, &group.written(cx.get(direction.attribute))?).await?;
    }
    Ok(())
}

/// Touches only the grants that change, so traffic that stays allowed is never cut.
async fn change_rules(mut cx: Context, direction: &Direction) -> Result<()> {
    cx.look().await?;
    let group = Group::of(&cx);
    let held = group.held(&cx.found[direction.member]);
    let wanted = group.written(cx.get(direction.attribute))?;
    let planned_away = group.written(cx.prior.get(direction.attribute))?;
    let (mut removed, mut added) = (&held - &wanted, &wanted - &held);

    let relabelled: BTreeSet<Grant> =
        added.iter().filter(|grant| grant.is_among(&removed)).cloned().collect();
    if !relabelled.is_empty() {
        match cx.call(direction.describe, permissions(cx.id(), &relabelled)).await {
            Ok(_) => {
                removed.retain(|grant| !grant.is_among(&relabelled));
                added.retain(|grant| !relabelled.contains(grant));
            }
            // The peer revokes and authorizes instead, so a role may lack this call.
            Err(error) if error.is_denied() => {}
            Err(error) => return Err(error),
        }
    }
    // A grant made since the plan is not this plan's to revoke.
    removed.retain(|grant| grant.is_among(&planned_away) || grant.is_among(&added));
    revoke(&cx, direction, cx.id(), &removed).await?;
    authorize(&cx, direction, &added).await
}

/// Groups that name each other cannot be deleted until their rules are revoked.
async fn revoke_all(cx: Context) -> Result<()> {
    if !cx.get("revoke_rules_on_delete").is_true() {
        return Ok(());
    }
    for direction in [&INGRESS, &EGRESS] {
        for filter in ["group-id", direction.referrers] {
            let reply = cx.call("DescribeSecurityGroups", filtered(&[(filter, cx.id())])).await?;
            for found in reply.all("SecurityGroups") {
                let id = found.text("GroupId");
                let mut grants = Group { id, owner: found.text("OwnerId") }.held(&found[direction.member]);
                grants.retain(|grant| id == cx.id() || grant.names_group(cx.id()));
                revoke(&cx, direction, id, &grants).await?;
            }
        }
    }
    Ok(())
}

async fn authorize(cx: &Context, direction: &Direction, grants: &BTreeSet<Grant>) -> Result<()> {
    if !grants.is_empty() {
        let authorize = call(direction.authorize).repeat_gives("InvalidPermission.Duplicate");
        cx.send(&authorize, permissions(cx.id(), grants)).await?;
    }
    Ok(())
}

async fn revoke(cx: &Context, direction: &Direction, group: &str, grants: &BTreeSet<Grant>) -> Result<()> {
    if !grants.is_empty() {
        let revoke = call(direction.revoke).repeat_gives("InvalidPermission.NotFound");
        cx.send(&revoke, permissions(group, grants)).await?;
    }
    Ok(())
}

fn permissions(group: &str, grants: &BTreeSet<Grant>) -> Json {
    json!({"GroupId": group, "IpPermissions": grants.iter().map(Grant::to_permission).collect::<Json>()})
}
