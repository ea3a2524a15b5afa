//! The data source `aws_iam_session_context`: the role behind a session's ARN.

use engine::{Arn, Context, Definition, JsonExt, Result};
use serde_json::json;
use tfplugin::Value;

use super::holder::ROLE;

pub fn define() -> Definition {
    Definition::new(super::service(None))
        .local(&["arn"])
        .side_read_with(&["id", "issuer_arn", "issuer_id", "issuer_name", "session_name"], read)
}

/// Any other ARN is its own issuer.
async fn read(cx: Context) -> Result<Value> {
    let arn = cx.text("arn");
    let Some((name, session)) = role_and_session(arn) else {
        return Ok(json!({"id": arn, "issuer_arn": arn}).into());
    };
    let reply = cx.send(&ROLE.patient_call("GetRole"), json!({"RoleName": name})).await?;
    Ok(Value::from(json!({
        "id": arn,
        "issuer_arn": reply.at("Role.Arn"),
        "issuer_id": reply.at("Role.RoleId"),
        "issuer_name": name,
        "session_name": session,
    })))
}

fn role_and_session(arn: &str) -> Option<(&str, &str)> {
    let arn = Arn::parse(arn).filter(|arn| arn.service == "sts")?;
    let (role, session) = arn.resource.strip_prefix("assumed-role/")?.rsplit_once('/')?;
    Some((role.rsplit('/').next()?, session))
}
