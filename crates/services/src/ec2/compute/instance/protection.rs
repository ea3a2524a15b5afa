//! An instance's protections against being stopped and terminated.

use engine::{Context, Definition, Result, call};
use planner::is_set;
use serde_json::json;

use super::attribute;

const STOP: &[&str] = &["disable_api_stop"];
const TERMINATION: &[&str] = &["disable_api_termination"];

/// Comes before the updates that stop the instance, so that one apply can both lift the protection and stop it.
pub fn declare_lifting(instance: Definition) -> Definition {
    instance.update(call("ModifyInstanceAttribute").sends(STOP).when(is_set("disable_api_stop").not()))
}

pub fn declare(instance: Definition) -> Definition {
    instance
        .update(call("ModifyInstanceAttribute").sends(STOP).when(is_set("disable_api_stop")))
        .update(call("ModifyInstanceAttribute").sends(TERMINATION))
        .side_read(attribute("disableApiStop").tolerate("UnsupportedOperation").reads(STOP))
        .side_read(attribute("disableApiTermination").reads(TERMINATION))
        .local(&["force_destroy"])
        .imported_with("force_destroy", false)
        .before_delete(lift_by_force)
}

async fn lift_by_force(cx: Context) -> Result<()> {
    if !cx.get("force_destroy").is_true() {
        return Ok(());
    }
    for member in ["DisableApiStop", "DisableApiTermination"] {
        let input = json!({"InstanceId": cx.id(), member: {"Value": false}});
        match cx.call("ModifyInstanceAttribute", input).await {
            // A spot instance refuses the call, as does one that has ended. The termination says if it mattered.
            Err(error) if error.refusal().is_none() => return Err(error),
            _ => {}
        }
    }
    Ok(())
}
