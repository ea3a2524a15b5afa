//! `aws_api_gateway_gateway_response`.

use engine::{Context, Definition, Unique, call};
use serde_json::json;
use tfplugin::Value;

const KEY: &[&str] = &["rest_api_id", "response_type"];
const TEMPLATES: &str = "response_templates";

pub fn define() -> Definition {
    super::keyed_by("aggr-", KEY)
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .put(|| call("PutGatewayResponse"))
        // Deleting one puts AWS's own back.
        .read(call("GetGatewayResponse").keeping(|_, response| response["defaultResponse"] != true))
        .delete(call("DeleteGatewayResponse"))
        .derive(TEMPLATES, templates)
}

/// AWS reports its own template where there is no other.
fn templates(cx: &Context) -> Value {
    let usual = json!({"application/json": r#"{"message":$context.error.messageString}"#});
    let is_unset = cx.found["responseTemplates"] == usual && !cx.prior.get(TEMPLATES).is_set();
    if is_unset { cx.prior.get(TEMPLATES) } else { cx.get(TEMPLATES) }.clone()
}
