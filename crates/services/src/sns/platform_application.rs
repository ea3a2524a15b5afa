//! `aws_sns_platform_application`.

use engine::{Arn, Context, Definition, Unique, call};
use planner::Rules;
use planner::encodings::sha256_hex;
use serde_json::{Value as Json, json};
use tfplugin::Value;

/// AWS checks these against each other, so they travel together.
const CREDENTIALS: &[&str] =
    &["apple_platform_bundle_id", "apple_platform_team_id", "platform_credential", "platform_principal"];
const SETTINGS: &[(&str, &str)] = &[
    ("event_delivery_failure_topic_arn", "Attributes.EventDeliveryFailure"),
    ("event_endpoint_created_topic_arn", "Attributes.EventEndpointCreated"),
    ("event_endpoint_deleted_topic_arn", "Attributes.EventEndpointDeleted"),
    ("event_endpoint_updated_topic_arn", "Attributes.EventEndpointUpdated"),
    ("failure_feedback_role_arn", "Attributes.FailureFeedbackRoleArn"),
    ("success_feedback_role_arn", "Attributes.SuccessFeedbackRoleArn"),
    ("success_feedback_sample_rate", "Attributes.SuccessFeedbackSampleRate"),
];

pub fn define() -> Definition {
    let settings = SETTINGS.iter().map(|(attribute, _)| *attribute).collect::<Vec<_>>().leak();
    let lookup = call("GetPlatformApplicationAttributes").adjust(&["name", "platform"], by_name);
    let rules = Rules::default()
        .same_when("platform_credential", is_its_hash)
        .same_when("platform_principal", is_its_hash);
    super::definition()
        .planned_by(rules)
        .identified_by("PlatformApplicationArn")
        .located_by("arn")
        .unique(Unique::adopted(
            &["name", "platform"],
            "InvalidParameter: already exists",
            lookup.via(&[], find),
        ))
        // The devices that are registered with it.
        .holds_data()
        .create(call("CreatePlatformApplication"))
        .read(call("GetPlatformApplicationAttributes"))
        .update(call("SetPlatformApplicationAttributes").sends_changed(settings))
        .update(call("SetPlatformApplicationAttributes").sends(CREDENTIALS).adjust(&[], secrets_as_written))
        .delete(call("DeletePlatformApplication"))
        .members(SETTINGS)
        .members(&[
            ("apple_platform_bundle_id", "Attributes.ApplePlatformBundleID"),
            ("apple_platform_team_id", "Attributes.ApplePlatformTeamID"),
            ("platform_credential", "Attributes.PlatformCredential"),
            ("platform_principal", "Attributes.PlatformPrincipal"),
        ])
        .unreadable(&["platform_credential", "platform_principal"])
        .derive_several(&["arn", "id", "name", "platform"], names)
}

fn by_name(cx: &Context, input: &mut Json) {
    let resource = format!("app/{}/{}", cx.text("platform"), cx.text("name"));
    input["PlatformApplicationArn"] = cx.arn("sns", cx.account(), &resource).into();
}

/// The reply does not repeat the ARN.
async fn find(cx: Context, input: Json) -> engine::Result<Json> {
    cx.call("GetPlatformApplicationAttributes", input.clone()).await.map(|_| input)
}

fn names(cx: &Context) -> Value {
    let mut parts = Arn::parse(cx.id()).map_or("", |arn| arn.resource).splitn(3, '/').skip(1);
    json!({"arn": cx.id(), "platform": parts.next(), "name": parts.next()}).into()
}

/// Early releases of the peer stored only a hash of each secret.
fn is_its_hash(stored: &Value, written: &Value) -> bool {
    stored == written || stored.text() == sha256_hex(written.text().as_bytes())
}

fn secrets_as_written(cx: &Context, input: &mut Json) {
    for (attribute, key) in
        [("platform_credential", "PlatformCredential"), ("platform_principal", "PlatformPrincipal")]
    {
        if cx.config.get(attribute).is_set() {
            input["Attributes"][key] = cx.config.get(attribute).to_json();
        }
    }
}
