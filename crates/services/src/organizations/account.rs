//! `aws_organizations_account`, and its data source.

use engine::{Context, Definition, Error, JsonExt, Result, Status, Unique, call};
use planner::Rules;
use planner::checks::{length, matches};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const BILLING: &str = "iam_user_access_to_billing";

pub fn define() -> Definition {
    let rules = Rules::default()
        .check("email", length(6..=64))
        .check("email", matches(r"^[^\s@]+@[^\s@]+\.[^\s@]+$", "be an email address"))
        .check("parent_id", super::is_parent())
        .check("role_name", matches(r"^[\w+=,.@-]{1,64}$", "be a role's name"));
    super::definition()
        .planned_by(rules)
        .identified_by("Id")
        .imported_by(parse_import)
        .located_by_shared("arn")
        .unique(Unique::refused(&["email"], "DuplicateAccountException", call("ListAccounts").at("Accounts")))
        .holds_data()
        .gone_on(&["AccountNotFoundException", super::NO_ORGANIZATION])
        .status(Status { at: "Status", gone: &["SUSPENDED"], ..Status::default() })
        .create(call("CreateAccount").at("CreateAccountStatus").via(&["create_govcloud"], create))
        .given_once(&["govcloud_id"], |cx| {
            Value::object([("govcloud_id", cx.created.text("CreateAccountStatus.GovCloudAccountId").into())])
        })
        .read(call("DescribeAccount").at("Account"))
        .side_read_with(&["parent_id"], super::parent)
        .update(call("PutAccountName").of("account").sends(&["name"]))
        .update_with(&["parent_id"], move_to_parent)
        .delete(call("RemoveAccountFromOrganization").via(&[], remove_or_close).then_wait())
        .members(&[("id", "AccountId"), ("name", "AccountName"), ("name", "Name")])
        .unreadable(&[BILLING, "role_name"])
        .local(&["close_on_deletion", "create_govcloud"])
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

/// The id may be followed by an underscore and the access to billing, which no read can tell.
fn parse_import(id: &str) -> Result<Value> {
    Ok(match id.split_once('_') {
        Some((id, access)) => json!({"id": id, BILLING: access}),
        None => json!({"id": id}),
    }
    .into())
}

/// Only the end of the request tells the account's id, so the wait outlasts an interruption.
async fn create(cx: Context, input: Json) -> Result<Json> {
    let operation =
        if cx.get("create_govcloud").is_true() { "CreateGovCloudAccount" } else { "CreateAccount" };
    let mut reply = cx.call(operation, input).await?;
    let cx = cx.even_if_interrupted();
    let request = reply.text("CreateAccountStatus.Id").to_owned();
    let mut patience = cx.patience(format!("the request {request}, which may yet make the account"));
    let describe = call("DescribeCreateAccountStatus").blocked_by("CreateAccountStatusNotFoundException");
    loop {
        let status = &mut reply["CreateAccountStatus"];
        match status.text("State") {
            "SUCCEEDED" => {
                status["Id"] = status["AccountId"].clone();
                return Ok(reply);
            }
            "FAILED" => return Err(Error::Failed(format!("AWS's reason: {}", status.text("FailureReason")))),
            _ => patience.pause().await?,
        }
        reply = cx.send(&describe, json!({"CreateAccountRequestId": request})).await?;
    }
}

async fn move_to_parent(cx: Context) -> Result<()> {
    let (from, to) = (cx.prior.get("parent_id").text(), cx.text("parent_id"));
    let input = json!({"AccountId": cx.id(), "SourceParentId": from, "DestinationParentId": to});
    cx.send(&call("MoveAccount").repeat_gives("DuplicateAccountException"), input).await.map(drop)
}

async fn remove_or_close(cx: Context, input: Json) -> Result<Json> {
    match cx.get("close_on_deletion").is_true() {
        true => cx.send(&call("CloseAccount").tolerate("AccountAlreadyClosedException"), input).await,
        false => cx.call("RemoveAccountFromOrganization", input).await,
    }
}
