//! `aws_ram_resource_share_accepter`: this account's part in a share that another owns.

use engine::{Arn, Context, Definition, Error, JsonExt, Result, Status, Unique, call, minutes};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const OWNER: &str = "OTHER-ACCOUNTS";

pub fn define() -> Definition {
    let leave = super::with_token("DisassociateResourceShare").adjust(&[], |cx, input| {
        input["principals"] = json!([cx.text("receiver_account_id")]);
    });
    Definition::new(super::service())
        .named_by("share_arn", "resourceShareArn")
        .located_by_shared("share_arn")
        .unique(Unique::Upsert(&["share_arn"]))
        .gone_on(&[super::GONE])
        .status(Status { at: "status", gone: &["DELETED"], ..Status::default() })
        .create(super::with_token("AcceptResourceShareInvitation").via(&["share_arn"], accept))
        .read(call("GetResourceShares").at("resourceShares").with("resourceOwner", OWNER))
        .delete(leave.then_wait())
        .member("sender_account_id", "owningAccountId")
        .member("share_name", "name")
        .derive("share_id", |cx| {
            Arn::parse(cx.id()).map(|arn| arn.resource.replace("resource-share/", "rs-")).into()
        })
        .side_read_with(&["invitation_arn", "receiver_account_id"], read_invitation)
        .side_read_with(&["resources"], |cx: Context| async move {
            Ok(Value::object([("resources", super::shared_resources(&cx, OWNER).await?)]))
        })
}

async fn invitation(cx: &Context, status: &str) -> Result<Option<Json>> {
    let input = json!({"resourceShareArns": [cx.text("share_arn")]});
    let reply = cx.send(&call("GetResourceShareInvitations").tolerate(super::GONE), input).await?;
    Ok(reply.all("resourceShareInvitations").into_iter().find(|it| it["status"] == status).cloned())
}

/// An invitation takes a moment to arrive.
async fn accept(cx: Context, mut input: Json) -> Result<Json> {
    let mut patience = cx.patience_for(minutes(2), "an invitation");
    loop {
        if let Some(pending) = invitation(&cx, "PENDING").await? {
            input["resourceShareInvitationArn"] = pending["resourceShareInvitationArn"].clone();
            let accept = call("AcceptResourceShareInvitation")
                .repeat_gives("ResourceShareInvitationAlreadyAcceptedException");
            return cx.send(&accept, input).await;
        }
        if patience.is_spent() {
            return Err(Error::failed(
                "No invitation to this share is pending. Within an organization that has sharing enabled, none is \
                 sent and none is needed. If the share was accepted before, import it.",
            ));
        }
        patience.pause().await?;
    }
}

/// AWS forgets an invitation after some days, and the share lives on.
async fn read_invitation(cx: Context) -> Result<Value> {
    Ok(match invitation(&cx, "ACCEPTED").await? {
        Some(it) => {
            json!({"invitation_arn": it["resourceShareInvitationArn"], "receiver_account_id": it["receiverAccountId"]})
        }
        None => json!({"receiver_account_id": cx.account()}),
    }
    .into())
}
