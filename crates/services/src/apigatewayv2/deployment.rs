//! `aws_apigatewayv2_deployment`.

use engine::{Definition, Status, Unique, call};

const STATUS: Status = Status {
    at: "DeploymentStatus",
    ready: &["DEPLOYED"],
    failed: &["FAILED"],
    gone: &[],
    reason_at: "DeploymentStatusMessage",
};

pub fn define() -> Definition {
    super::part("DeploymentId", &["api_id", "id"])
        .unique(Unique::Not)
        .status(STATUS)
        .create(call("CreateDeployment"))
        .read(call("GetDeployment"))
        .update(call("UpdateDeployment").sends(&["description"]).then_wait())
        .delete(call("DeleteDeployment"))
        .local(&["triggers"])
}
