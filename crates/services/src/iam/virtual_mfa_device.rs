//! `aws_iam_virtual_mfa_device`.

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::{Arn, Bulk, Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::Rules;
use planner::checks::matches;
use serde_json::{Value as Json, json};
use tfplugin::Value;

const NAME: &str = "virtual_mfa_device_name";
const GIVEN_ONCE: &[&str] = &["base_32_string_seed", "qr_code_png"];

pub fn define() -> Definition {
    let list = || call("ListVirtualMFADevices").at("VirtualMFADevices");
    Definition::new(super::service(Some(("TagMFADevice", "UntagMFADevice"))))
        .planned_by(
            Rules::default()
                .check(NAME, matches(r"[\w+=,.@-]", "hold letters, digits or _+=,.@-"))
                .stays_null(GIVEN_ONCE)
                .stays_null(&["enable_date", "user_name"]),
        )
        .identified_by("SerialNumber")
        .located_by("arn")
        .unique(Unique::refused(&[NAME, "path"], "EntityAlreadyExists", list().keeping(is_namesake)))
        .holds_data()
        .gone_on(super::NOT_FOUND)
        .create(call("CreateVirtualMFADevice").at("VirtualMFADevice"))
        .given_once(GIVEN_ONCE, seed)
        .read(list().via(&["id"], with_tags))
        .in_bulk(Bulk::kept("ListVirtualMFADevices"))
        .before_delete(deactivate)
        .delete(call("DeleteVirtualMFADevice").retry_on("DeleteConflict", minutes(2)))
        .member("arn", "SerialNumber")
        .member("user_name", "User.UserName")
        .derive("path", |cx| path_and_name(cx.id()).0.into())
        .derive(NAME, |cx| path_and_name(cx.id()).1.into())
}

/// As with the peer, the image's bytes are stored as if they were text.
fn seed(cx: &Context) -> Value {
    let text = |member| {
        let bytes =
            BASE64_STANDARD.decode(cx.created.at("VirtualMFADevice").text(member)).unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    };
    json!({"base_32_string_seed": text("Base32StringSeed"), "qr_code_png": text("QRCodePNG")}).into()
}

fn path_and_name(serial: &str) -> (&str, &str) {
    let place = Arn::parse(serial).and_then(|arn| arn.resource.strip_prefix("mfa")).unwrap_or_default();
    place.split_at(place.rfind('/').map_or(0, |slash| slash + 1))
}

fn is_namesake(cx: &Context, device: &Json) -> bool {
    path_and_name(device.text("SerialNumber")) == (cx.text("path"), cx.text(NAME))
}

/// No operation describes one device, and the listing leaves out tags.
async fn with_tags(cx: Context, input: Json) -> Result<Json> {
    let listed = cx.call("ListVirtualMFADevices", input).await?;
    let is_it = |device: &&Json| device["SerialNumber"] == cx.id();
    let Some(mut device) = listed.all("VirtualMFADevices").into_iter().find(is_it).cloned() else {
        return Ok(Json::Null);
    };
    device["Tags"] = cx.call("ListMFADeviceTags", json!({"SerialNumber": cx.id()})).await?["Tags"].take();
    Ok(json!({"VirtualMFADevices": [device]}))
}

async fn deactivate(cx: Context) -> Result<()> {
    if cx.get("user_name").is_zero() {
        return Ok(());
    }
    let input = json!({"UserName": cx.text("user_name"), "SerialNumber": cx.id()});
    super::remove(&cx, "DeactivateMFADevice", input).await
}
