//! `aws_cloudwatch_event_connection`, and its data source.

use engine::{Context, Definition, Status, Unique, call, minutes};
use planner::Rules;
use tfplugin::Value;

const AUTH: &str = "auth_parameters";
const SETTINGS: &[&str] =
    &[AUTH, "authorization_type", "description", "invocation_connectivity_parameters", "kms_key_identifier"];
const SECRETS: [&str; 3] = ["client_secret", "password", "value"];
const HTTP_PARAMETERS: &[(&str, &str)] =
    &[("body", "BodyParameters"), ("header", "HeaderParameters"), ("query_string", "QueryStringParameters")];
const SCHEMES: &[(&str, &str)] = &[
    ("api_key", "ApiKeyAuthParameters"),
    ("api_key.key", "ApiKeyName"),
    ("api_key.value", "ApiKeyValue"),
    ("basic", "BasicAuthParameters"),
    ("oauth", "OAuthParameters"),
];

pub fn define() -> Definition {
    let describe = || call("DescribeConnection");
    let rules =
        Rules::default().check("name", super::starts_as_name()).check("kms_key_identifier", super::is_key());
    super::definition()
        .planned_by(rules)
        .named_by("name", "Name")
        .located_by("arn")
        .unique(Unique::refused(&["name"], super::EXISTS, describe().sends(&["name"])))
        .holds_no_data()
        .status(Status {
            at: "ConnectionState",
            ready: &["AUTHORIZED", "ACTIVE", "DEAUTHORIZED"],
            failed: &["FAILED_CONNECTIVITY"],
            gone: &[],
            reason_at: "StateReason",
        })
        .allowed(minutes(10))
        .create(call("CreateConnection"))
        .read(describe())
        .update(call("UpdateConnection").sends(SETTINGS).then_wait())
        .delete(call("DeleteConnection").then_wait())
        .member("arn", "ConnectionArn")
        .members_in(AUTH, SCHEMES)
        .members_in("auth_parameters.invocation_http_parameters", HTTP_PARAMETERS)
        .members_in("auth_parameters.oauth.oauth_http_parameters", HTTP_PARAMETERS)
        .derive(AUTH, |cx: &Context| with_secrets(cx.get(AUTH), cx.prior.get(AUTH)))
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

/// AWS returns no secret, so each keeps the value that was written in its place.
fn with_secrets(held: &Value, written: &Value) -> Value {
    match held {
        Value::List(blocks) => {
            let in_place = |index: usize| written.items().get(index).unwrap_or(&Value::Null);
            blocks.iter().enumerate().map(|(index, block)| with_secrets(block, in_place(index))).collect()
        }
        Value::Map(entries) => Value::object(entries.iter().map(|(name, inner)| {
            let is_withheld = SECRETS.contains(&name.as_str()) && inner.is_zero();
            (
                name,
                if is_withheld { written.get(name).clone() } else { with_secrets(inner, written.get(name)) },
            )
        })),
        scalar => scalar.clone(),
    }
}
