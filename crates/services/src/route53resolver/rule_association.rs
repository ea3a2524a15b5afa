//! `aws_route53_resolver_rule_association`.

use engine::{Definition, JsonExt, Status, Unique, call};

const PAIR: &[&str] = &["vpc_id", "resolver_rule_id"];

pub fn define() -> Definition {
    let list = || call("ListResolverRuleAssociations").at("ResolverRuleAssociations");
    let by_pair = list().filter("VPCId", "vpc_id").filter("ResolverRuleId", "resolver_rule_id");
    Definition::new(super::service())
        .planned_by(super::rules())
        .identified_by("Id")
        .unlocated()
        .unique(Unique::refused(PAIR, "ResourceExistsException", by_pair))
        .holds_no_data()
        .gone_on(&[super::GONE])
        .status(Status { ready: &["COMPLETE", "OVERRIDDEN"], ..super::STATUS })
        .create(call("AssociateResolverRule").at("ResolverRuleAssociation"))
        .read(call("GetResolverRuleAssociation").at("ResolverRuleAssociation"))
        .listed_by(list())
        .listed_if(&[], |_, association| !association.text("Id").starts_with("rslvr-autodefined"))
        .delete(call("DisassociateResolverRule").sends(PAIR).implies(&["id"]).then_wait())
        .member("id", "ResolverRuleAssociationId")
}
