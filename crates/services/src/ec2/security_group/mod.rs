//! `aws_security_group`, and its data sources.

pub mod default;
mod grants;
mod plan;
pub mod rule;
mod rule_id;
pub mod vpc_rule;

use std::collections::BTreeSet;

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::describe::{Described, filtered, shared};
use super::{blockers, lambda_interfaces};
use grants::{Grant, Group};

const GROUPS: Described =
    Described { operation: "DescribeSecurityGroups", id: "SecurityGroups.GroupId", filter: "group-id" };
const NOT_FOUND: &[&str] = &["InvalidGroup.NotFound", "InvalidSecurityGroupID.NotFound"];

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

const BY_NAME: &[(&str, &str)] = &[("group-name", "name"), ("vpc-id", "vpc_id")];

pub fn define() -> Definition {
    common()
        .planned_by(plan::rules())
        .generated_name("name", "terraform-")
        .unique(Unique::refused(
            &["name", "vpc_id"],
            "InvalidGroup.Duplicate",
            GROUPS.call().filters(BY_NAME),
        ))
        .holds_no_data()
        .create(call("CreateSecurityGroup"))
        .before_delete(revoke_all)
        .delete(lambda_interfaces::outlasting("DeleteSecurityGroup", "group-id").then_wait())
        .blockers(blockers::of_security_group)
}

pub fn lookup() -> Definition {
    define().as_data_source().search(GROUPS.search().except(&["name"]).filters(BY_NAME))
}

pub fn plural() -> Definition {
    GROUPS.plural(&[]).collects("vpc_ids", "VpcId").derive("arns", arns)
}

fn arns(cx: &Context) -> Value {
    let arn = |group: &Json| {
        cx.arn("ec2", group.text("OwnerId"), &format!("security-group/{}", group.text("GroupId")))
    };
    cx.found.all("").into_iter().map(arn).collect()
}

/// What a default group has too.
fn common() -> Definition {
    GROUPS
        .resource()
        .with(shared("security-group"))
        .gone_on(NOT_FOUND)
        .after_create(&["ingress", "egress"], set_first_rules)
        .upgrade(0, |state| state.insert("revoke_rules_on_delete", false))
        .local(&["revoke_rules_on_delete"])
        .update_with(&["ingress"], |cx| change_rules(cx, &INGRESS))
        .update_with(&["egress"], |cx| change_rules(cx, &EGRESS))
        .derive("ingress", |cx| Group::of(cx).as_rules(&cx.found[INGRESS.member], cx.prior.get("ingress")))
        .derive("egress", |cx| Group::of(cx).as_rules(&cx.found[EGRESS.member], cx.prior.get("egress")))
}

/// AWS lets a new group send anywhere. Terraform's allows only what is written.
async fn set_first_rules(cx: Context) -> Result<()> {
    let group = Group::of(&cx);
    for direction in [&INGRESS, &EGRESS] {
        revoke(&cx, direction, cx.id(), &group.held(&cx.found[direction.member])).await?;
    }
    revoke_unseen_ipv6(&cx).await?;
    for direction in [&INGRESS, &EGRESS] {
        authorize(&cx, direction, &group.written(cx.get(direction.attribute))?).await?;
    }
    Ok(())
}

/// AWS adds this rule when the VPC has IPv6, and a read that lags would leave it open.
async fn revoke_unseen_ipv6(cx: &Context) -> Result<()> {
    if cx.found.all("IpPermissionsEgress.Ipv6Ranges").is_empty() {
        let anywhere = json!({"IpProtocol": "-1", "Ipv6Ranges": [{"CidrIpv6": "::/0"}]});
        let revoke = call(EGRESS.revoke)
            .tolerate("InvalidPermission.NotFound")
            .tolerate("InvalidParameterValue: remote-ipv6-range");
        cx.send(&revoke, json!({"GroupId": cx.id(), "IpPermissions": [anywhere]})).await?;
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
