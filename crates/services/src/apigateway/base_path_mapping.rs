//! `aws_api_gateway_base_path_mapping`.

use engine::{Call, Context, Definition, Error, JsonExt, Result, Unique, call, minutes};
use serde_json::Value as Json;
use tfplugin::Value;

use super::patch::{self, Field, replace};

const KEY: &[&str] = &["domain_name", "base_path", "domain_name_id"];
/// AWS's name for the empty path.
const NONE: &str = "(none)";
const FIELDS: &[Field] = &[
    ("api_id", "/restapiId", replace),
    ("base_path", "/basePath", |pointer, old, new| replace(pointer, old, &spelled(new).into())),
    ("stage_name", "/stage", replace),
];

pub fn define() -> Definition {
    let create = call("CreateBasePathMapping").retry_on("BadRequestException: Invalid", minutes(1));
    let update = patch::update("UpdateBasePathMapping", FIELDS)
        .adjust(&[], |cx, input| input["basePath"] = spelled(cx.prior.get("base_path")).into());
    super::definition()
        .keyed_by(KEY, id, parse)
        .unlocated()
        .unique(Unique::refused(KEY, super::TAKEN, on_path("GetBasePathMapping")))
        .holds_no_data()
        .create(create)
        .read(on_path("GetBasePathMapping"))
        .unchangeable(&["domain_name_id"])
        .update(update)
        .delete(on_path("DeleteBasePathMapping"))
        .members(&[("api_id", "restApiId"), ("stage_name", "stage")])
        .derive("base_path", read_path)
}

fn on_path(operation: &'static str) -> Call {
    call(operation)
        .adjust(&[], |cx: &Context, input: &mut Json| input["basePath"] = spelled(cx.get("base_path")).into())
}

fn spelled(path: &Value) -> &str {
    if path.is_set() { path.text() } else { NONE }
}

fn read_path(cx: &Context) -> Value {
    match cx.found.text("basePath") {
        NONE if cx.prior.get("base_path").text() != NONE => "".into(),
        path => path.into(),
    }
}

fn id(mapping: &Value) -> String {
    let id = format!("{}/{}", mapping.get("domain_name").text(), mapping.get("base_path").text());
    match mapping.get("domain_name_id").text() {
        "" => id,
        private => format!("{id}/{private}"),
    }
}

fn parse(id: &str) -> Result<Value> {
    match id.split('/').collect::<Vec<_>>() {
        parts if (2..=3).contains(&parts.len()) && !id.starts_with('/') => {
            Ok(Value::object(KEY.iter().copied().zip(parts.into_iter().map(Value::from))))
        }
        _ => {
            Err(Error::Failed(format!("{id:?} is not DOMAIN_NAME/BASE_PATH, perhaps with /DOMAIN_NAME_ID.")))
        }
    }
}
