//! `aws_codedeploy_app`.

use engine::{Context, Definition, Unique, call, ids};
use serde_json::json;
use tfplugin::Value;

const ID: &[&str] = &["application_id", "name"];

pub fn define() -> Definition {
    let get = || call("GetApplication").at("application");
    let rename = call("UpdateApplication").sends(&["name"]).adjust(&[], |cx, input| {
        *input = json!({"applicationName": cx.prior.get("name").text(), "newApplicationName": cx.text("name")});
    });
    let parse = |id: &str| Ok(Value::object([("name", id.rsplit(':').next().into())]));
    super::definition(|cx, input| input["ResourceArn"] = arn(cx).into())
        .keyed_by(&["name", "application_id"], ids::joined(ID, ":"), parse)
        .unique(Unique::refused(&["name"], "ApplicationAlreadyExistsException", get()))
        .holds_data()
        .gone_on(&[super::NO_APP])
        .create(call("CreateApplication"))
        .read(get())
        .update(rename)
        .delete(call("DeleteApplication"))
        .member("name", "applicationName")
        .derive("id", |cx| ids::joined(ID, ":")(&cx.object).into())
        .derive("arn", |cx| arn(cx).into())
}

/// Tags change before the name does.
fn arn(cx: &Context) -> String {
    cx.arn("codedeploy", cx.account(), &format!("application:{}", cx.prior.get("name").text()))
}
