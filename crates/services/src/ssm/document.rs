//! `aws_ssm_document`, and its data source.

use std::collections::BTreeSet;

use engine::{Context, Definition, JsonExt, Result, Status, Unique, call};
use planner::checks::{invalid, length, matches};
use planner::{Draft, Rules};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use crate::common::json;

const SETTINGS: &[&str] =
    &["attachments_source", "content", "document_format", "target_type", "version_name"];
const VERSIONED: &[&str] = &["default_version", "document_version", "hash", "latest_version", "parameter"];
const ACCOUNTS_PER_CALL: usize = 20;
const STATUS: Status = Status {
    at: "Status",
    ready: &["Active"],
    failed: &["Failed"],
    gone: &[],
    reason_at: "StatusInformation",
};

pub fn define() -> Definition {
    let describe = || call("DescribeDocument").at("Document");
    let content = call("GetDocument").with("DocumentVersion", "$LATEST").via(&[], in_its_own_format);
    let own = call("ListDocuments").at("DocumentIdentifiers").adjust(&[], of_this_account);
    Definition::new(super::service("Document"))
        .planned_by(rules())
        .named_by("name", "Name")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "DocumentAlreadyExists", describe().sends(&["name"])))
        // Its earlier versions go with it.
        .holds_data()
        .gone_on(&["InvalidDocument: does not exist"])
        .status(STATUS)
        .create(call("CreateDocument"))
        .read(describe())
        .side_read(content.reads(&["content"]))
        .side_read_with(&["permissions"], sharing)
        .listed_by(own)
        .unchangeable(&["document_type"])
        .update(call("UpdateDocument").sends_whole(SETTINGS).via(&[], add_default_version).then_wait())
        .update_with(&["permissions"], |cx: Context| async move { share(&cx, &cx.prior, &cx.object).await })
        .before_delete(|cx: Context| async move { share(&cx, &cx.object, &Value::Null).await })
        .delete(call("DeleteDocument").then_wait())
        .member("attachments_source", "Attachments")
        .unreadable(&["attachments_source"])
        .derive("arn", |cx| cx.arn("ssm", cx.account(), &format!("document/{}", cx.id())).into())
}

pub fn lookup() -> Definition {
    Definition::new(super::service("Document"))
        .planned_by(Rules::default().defaults_to("document_format", "JSON"))
        .named_by("name", "Name")
        .search(call("GetDocument"))
        .derive("arn", |cx| match cx.id() {
            // Only to match the peer.
            name if name.starts_with("AWS-") => name.into(),
            name => cx.arn("ssm", cx.account(), &format!("document/{name}")).into(),
        })
}

fn rules() -> Rules {
    let is_name = || matches(r"^[\w.-]{3,128}$", "be 3 to 128 letters, digits and . _ -");
    Rules::default()
        .check("name", is_name())
        .check("version_name", is_name())
        .check("attachments_source.name", is_name())
        .check("target_type", matches(r"^/[\w.:/-]*$", "be a slash and a type of resource"))
        .check("target_type", length(1..=200))
        .same_when("content", json::same)
        .in_place(&["permissions"])
        .rule(check_permissions)
        .unknown_after("content", VERSIONED)
}

fn check_permissions(draft: &mut Draft) -> std::result::Result<(), Diagnostic> {
    let permissions = draft.get("permissions");
    let is_whole = permissions.get("type").text() == "Share" && !permissions.get("account_ids").is_null();
    match permissions.is_set() && permissions.is_wholly_known() && !is_whole {
        true => Err(invalid("permissions", r#"It needs type = "Share", and account_ids."#)),
        false => Ok(()),
    }
}

/// Without a filter, AWS would list its own documents too.
fn of_this_account(_: &Context, input: &mut Json) {
    if input.all("Filters").iter().all(|filter| filter["Key"] != "Owner") {
        let owner = json!({"Key": "Owner", "Values": ["Self"]});
        input["Filters"] = input.all("Filters").into_iter().cloned().chain([owner]).collect();
    }
}

async fn in_its_own_format(cx: Context, mut input: Json) -> Result<Json> {
    input["DocumentFormat"] = cx.get("document_format").to_json();
    cx.call("GetDocument", input).await
}

/// AWS adds a version only to the latest one, and never one with the same content.
async fn add_default_version(cx: Context, mut input: Json) -> Result<Json> {
    input["DocumentVersion"] = cx.prior.get("latest_version").to_json();
    let reply = cx.send(&call("UpdateDocument").tolerate("DuplicateDocumentContent"), input).await?;
    let version = match reply.at("DocumentDescription.DocumentVersion") {
        Json::Null => cx.run(&call("DescribeDocument")).await?.at("Document.LatestVersion").clone(),
        added => added.clone(),
    };
    cx.call("UpdateDocumentDefaultVersion", json!({"Name": cx.id(), "DocumentVersion": version})).await
}

fn accounts(document: &Value) -> BTreeSet<&str> {
    let listed = document.get("permissions").get("account_ids").text().split(',');
    listed.map(str::trim).filter(|account| !account.is_empty()).collect()
}

/// AWS keeps neither the order of the accounts nor the case of `all`.
async fn sharing(cx: Context) -> Result<Value> {
    let reply = cx.run(&call("DescribeDocumentPermission").with("PermissionType", "Share")).await?;
    let held: Vec<&str> = reply.all("AccountIds").into_iter().filter_map(Json::as_str).collect();
    let folded = |accounts: Vec<&str>| accounts.iter().map(|it| it.to_lowercase()).collect::<BTreeSet<_>>();
    let permissions = match () {
        () if folded(held.clone()) == folded(accounts(&cx.prior).into_iter().collect()) => {
            Value::Map(cx.prior.get("permissions").entries().clone())
        }
        () if held.is_empty() => json!({}).into(),
        () => json!({"type": "Share", "account_ids": held.join(",")}).into(),
    };
    Ok(Value::object([("permissions", permissions)]))
}

async fn share(cx: &Context, old: &Value, new: &Value) -> Result<()> {
    let (old, new) = (accounts(old), accounts(new));
    for (member, changed) in [("AccountIdsToRemove", &old - &new), ("AccountIdsToAdd", &new - &old)] {
        for some in Vec::from_iter(changed).chunks(ACCOUNTS_PER_CALL) {
            let input = json!({"Name": cx.id(), "PermissionType": "Share", member: some});
            cx.call("ModifyDocumentPermission", input).await?;
        }
    }
    Ok(())
}
