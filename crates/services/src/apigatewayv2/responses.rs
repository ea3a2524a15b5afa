//! `aws_apigatewayv2_integration_response` and `aws_apigatewayv2_route_response`.

use engine::{Definition, call};

pub fn of_integration() -> Definition {
    const SETTINGS: &[&str] = &[
        "content_handling_strategy",
        "integration_response_key",
        "response_templates",
        "template_selection_expression",
    ];
    super::part("IntegrationResponseId", &["api_id", "integration_id", "id"])
        .unique(super::unique_among("GetIntegrationResponses", &["integration_response_key"]))
        .holds_no_data()
        .create(call("CreateIntegrationResponse"))
        .read(call("GetIntegrationResponse"))
        .update(call("UpdateIntegrationResponse").sends_changed(SETTINGS))
        .delete(call("DeleteIntegrationResponse"))
}

pub fn of_route() -> Definition {
    const SETTINGS: &[&str] = &["model_selection_expression", "response_models", "route_response_key"];
    super::part("RouteResponseId", &["api_id", "route_id", "id"])
        .unique(super::unique_among("GetRouteResponses", &["route_response_key"]))
        .holds_no_data()
        .create(call("CreateRouteResponse"))
        .read(call("GetRouteResponse"))
        .update(call("UpdateRouteResponse").sends_changed(SETTINGS))
        .delete(call("DeleteRouteResponse"))
}
