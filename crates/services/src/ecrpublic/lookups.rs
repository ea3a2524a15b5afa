//! `aws_ecrpublic_authorization_token`, as a data source and as an ephemeral resource, and `aws_ecrpublic_images`.

use engine::{Context, Definition, JsonExt, call};
use planner::encodings::decode_base64;
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub fn token() -> Definition {
    super::definition()
        .search(call("GetAuthorizationToken").at("authorizationData"))
        .derive_several(&["password", "user_name"], credentials)
}

pub fn token_lookup() -> Definition {
    token().derive("id", |cx| Value::from(&*cx.region))
}

pub fn images() -> Definition {
    super::definition()
        .planned_by(Rules::default().check("registry_id", checks::account_id))
        .search_all(call("DescribeImages").at("imageDetails"))
        .derive("images", |cx| cx.found.all("").into_iter().map(image).collect())
}

fn credentials(cx: &Context) -> Value {
    let decoded = decode_base64(cx.text("authorization_token")).unwrap_or_default();
    let text = String::from_utf8_lossy(&decoded);
    let (user, password) = text.split_once(':').unwrap_or_default();
    json!({"user_name": user, "password": password}).into()
}

fn image(image: &Json) -> Json {
    let pushed = image.text("imagePushedAt").parse::<jiff::Timestamp>().ok();
    json!({
        "artifact_media_type": image["artifactMediaType"],
        "image_digest": image["imageDigest"],
        "image_manifest_media_type": image["imageManifestMediaType"],
        "image_pushed_at": pushed.map(|time| format!("{time:.0}")),
        "image_size_in_bytes": image["imageSizeInBytes"],
        "image_tags": image["imageTags"],
        "registry_id": image["registryId"],
        "repository_name": image["repositoryName"],
    })
}
