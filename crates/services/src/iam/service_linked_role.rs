//! `aws_iam_service_linked_role`. Its id is its ARN, and each call takes the name at the end of that.

use engine::{Context, Definition, Error, JsonExt, Result, Service, Tagging, Unique, call, minutes};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub fn define() -> Definition {
    let named = |operation| call(operation).adjust(&["id"], add_name);
    let tagging = Tagging { add: named("TagRole"), remove: named("UntagRole"), list: None };
    let namesakes =
        call("ListRoles").at("Roles").adjust(&[], |cx, input| input["PathPrefix"] = path(cx).into());
    Definition::new(Service { tagging: Some(tagging), ..super::service(None) })
        .planned_by(rules())
        .identified_by("Arn")
        .located_by("arn")
        .unique(Unique::refused(
            &["aws_service_name", "custom_suffix"],
            TAKEN,
            namesakes.keeping(is_namesake),
        ))
        .holds_no_data()
        .gone_on(super::NOT_FOUND)
        .create(call("CreateServiceLinkedRole").at("Role"))
        .read(named("GetRole").at("Role"))
        .update(named("UpdateRole").sends(&["description"]))
        .delete(named("DeleteServiceLinkedRole").via(&[], delete))
        .member("name", "RoleName")
        .member("unique_id", "RoleId")
        .derive("aws_service_name", |cx| cx.text("path").split('/').nth(2).into())
        .derive("custom_suffix", |cx| suffix(cx.text("name")).into())
}

const TAKEN: &str = "InvalidInput: has been taken";

fn rules() -> Rules {
    Rules::default().check("aws_service_name", checks::matches(r"\.", "be a service's principal")).ignore_if(
        "custom_suffix",
        // This service adds a suffix of its own.
        |change| {
            change.new.is_zero()
                && change.get("aws_service_name").text().contains(".application-autoscaling.")
        },
    )
}

fn add_name(cx: &Context, input: &mut Json) {
    input["RoleName"] = cx.id().rsplit('/').next().into();
}

fn suffix(name: &str) -> &str {
    name.split_once('_').map_or("", |(_, suffix)| suffix)
}

fn path(cx: &Context) -> String {
    format!("/aws-service-role/{}/", cx.text("aws_service_name"))
}

/// Only the service knows which name it will give.
fn is_namesake(cx: &Context, role: &Json) -> bool {
    role["Path"] == path(cx) && suffix(role.text("RoleName")) == cx.text("custom_suffix")
}

/// The service is asked first, and refuses while it uses the role.
async fn delete(cx: Context, input: Json) -> Result<Json> {
    let task = cx.call("DeleteServiceLinkedRole", input).await?;
    // A new task is not visible at once.
    let ask = call("GetServiceLinkedRoleDeletionStatus").retry_on("NoSuchEntity", minutes(1));
    let mut patience = cx.patience("the service to give up its role");
    loop {
        let progress = cx.send(&ask, json!({"DeletionTaskId": task["DeletionTaskId"]})).await?;
        match progress.text("Status") {
            "SUCCEEDED" => return Ok(progress),
            "FAILED" => return Err(refusal(&progress["Reason"])),
            _ => patience.pause().await?,
        }
    }
}

fn refusal(reason: &Json) -> Error {
    let users = reason.all("RoleUsageList.Resources").into_iter().map(Value::from);
    let users: String = users.map(|user| format!("\n  {}", user.text())).collect();
    Error::Failed(format!("Its service refused: {}{users}", reason.text("Reason")))
}
