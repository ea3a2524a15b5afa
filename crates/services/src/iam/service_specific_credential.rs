//! `aws_iam_service_specific_credential`: a password or an API key for one service.

use engine::{Context, Definition, JsonExt, Unique, call};
use planner::Rules;
use serde_json::json;
use tfplugin::Value;

use super::holder::USER;

const ID: &str = "service_specific_credential_id";

pub fn define() -> Definition {
    let on_credential = |operation| call(operation).implies(&["service_name"]);
    Definition::new(super::service(None))
        .planned_by(Rules::default().stays_null(&["expiration_date"]))
        .joined_key(&["service_name", "user_name", ID], ":")
        .unlocated()
        .unique(Unique::Not)
        .gone_on(super::NOT_FOUND)
        .create(USER.patient_call("CreateServiceSpecificCredential").at("ServiceSpecificCredential"))
        .given_once(&["service_password", "service_credential_secret"], secrets)
        .read(call("ListServiceSpecificCredentials").at("ServiceSpecificCredentials"))
        .picked_by(&[ID])
        .update(on_credential("UpdateServiceSpecificCredential").sends(&["status"]))
        .delete(on_credential("DeleteServiceSpecificCredential"))
        .unreadable(&["credential_age_days"])
}

fn secrets(cx: &Context) -> Value {
    let credential = cx.created.at("ServiceSpecificCredential");
    Value::from(json!({
        "service_password": credential["ServicePassword"],
        "service_credential_secret": credential["ServiceCredentialSecret"],
    }))
}
