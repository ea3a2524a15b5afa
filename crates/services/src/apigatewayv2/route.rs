//! `aws_apigatewayv2_route`.

use engine::{Context, Definition, JsonExt, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const PARAMETERS: &str = "request_parameter";
const KEY: &str = "request_parameter_key";
const SETTINGS: &[&str] = &[
    "api_key_required",
    "authorization_scopes",
    "authorization_type",
    "authorizer_id",
    "model_selection_expression",
    "operation_name",
    "request_models",
    PARAMETERS,
    "route_key",
    "route_response_selection_expression",
    "target",
];

pub fn define() -> Definition {
    super::part("RouteId", &["api_id", "id"])
        .unique(super::unique_among("GetRoutes", &["route_key"]))
        .holds_no_data()
        .create(call("CreateRoute"))
        .read(call("GetRoute"))
        .listed_by(super::items("GetRoutes"))
        .listed_as(|cx, route| json!({"api_id": cx.text("api_id"), "id": route.text("RouteId")}).into())
        .update(
            call("UpdateRoute").sends_changed(SETTINGS).along_with(&["authorization_type"]).via(&[], update),
        )
        .delete(call("DeleteRoute"))
        .convert(PARAMETERS, by_key, as_blocks)
}

fn by_key(blocks: &Value) -> Json {
    let constraint = |block: &Value| json!({"Required": block.get("required").is_true()});
    blocks.items().iter().map(|block| (block.get(KEY).text(), constraint(block))).collect()
}

fn as_blocks(parameters: &Json) -> Value {
    let block =
        |(key, it): (&String, &Json)| Value::from(json!({KEY: key, "required": it["Required"] == true}));
    parameters.as_object().into_iter().flatten().map(block).collect()
}

/// An update only adds parameters.
async fn update(cx: Context, input: Json) -> Result<Json> {
    let remove = call("DeleteRouteRequestParameter").tolerate(super::NOT_FOUND);
    for key in super::dropped_keys(&cx, PARAMETERS, KEY) {
        let parameter = json!({"ApiId": cx.text("api_id"), "RouteId": cx.id(), "RequestParameterKey": key});
        cx.send(&remove, parameter).await?;
    }
    cx.call("UpdateRoute", input).await
}
