//! `aws_ram_principal_association` and `aws_ram_resource_association`.

use engine::{Context, Definition, Result, Status, Unique, call};
use planner::{Rules, checks};

const STATUS: Status = Status {
    at: "status",
    ready: &["ASSOCIATED"],
    failed: &["FAILED"],
    gone: &["DISASSOCIATED"],
    reason_at: "statusMessage",
};

pub fn of_principal() -> Definition {
    let principal = checks::either(checks::account_id, checks::arn);
    association(&["resource_share_arn", "principal"], "PRINCIPAL")
        .planned_by(Rules::default().check("principal", principal))
        .status(Status { ready: &[], ..STATUS })
        .after_create(&[], wait_unless_invited)
}

pub fn of_resource() -> Definition {
    association(&["resource_share_arn", "resource_arn"], "RESOURCE").status(STATUS)
}

fn association(key: &'static [&'static str], kind: &str) -> Definition {
    Definition::new(super::service())
        .joined_key(key, ",")
        .located_by("resource_share_arn")
        .unique(Unique::Upsert(key))
        .gone_on(&[super::GONE])
        .create(super::with_token("AssociateResourceShare"))
        .read(
            call("GetResourceShareAssociations")
                .at("resourceShareAssociations")
                .with("associationType", kind),
        )
        .delete(super::with_token("DisassociateResourceShare").then_wait())
}

/// An account may have to accept an invitation first, perhaps later in this very apply.
async fn wait_unless_invited(mut cx: Context) -> Result<()> {
    if checks::account_id(cx.get("principal")).is_ok() {
        return Ok(());
    }
    cx.wait_until("the principal to be associated", |found| Ok(found["status"] != "ASSOCIATING")).await?;
    cx.wait_until_ready().await
}
