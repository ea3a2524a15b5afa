//! Sends a function's or a layer's code: a local archive, an object in S3 or an image.

use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::{Context, Error, Result};
use serde_json::{Value as Json, json};

use super::update;
use crate::common::files;

/// Archives above this many bytes are uploaded one at a time, since each is held in memory several times over.
const LARGE: u64 = 10 << 20;
const MEMBERS: [(&str, &str); 5] = [
    ("image_uri", "ImageUri"),
    ("s3_bucket", "S3Bucket"),
    ("s3_key", "S3Key"),
    ("s3_object_version", "S3ObjectVersion"),
    ("source_kms_key_arn", "SourceKMSKeyArn"),
];

pub async fn create(cx: Context, mut input: Json) -> Result<Json> {
    let _turn = turn_if_large(&cx).await?;
    input["Code"] = with_code(&cx, json!({}))?;
    cx.call("CreateFunction", input).await
}

pub async fn update(cx: Context, input: Json) -> Result<Json> {
    let turn = turn_if_large(&cx).await?;
    let reply = cx.send(&update::in_turn("UpdateFunctionCode"), with_code(&cx, input)?).await?;
    drop(turn);
    update::finished(cx, reply).await
}

pub fn with_code(cx: &Context, mut structure: Json) -> Result<Json> {
    for (attribute, member) in MEMBERS {
        if cx.get(attribute).is_set() {
            structure[member] = cx.get(attribute).to_json();
        }
    }
    if let Some(path) = archive(cx) {
        let unreadable =
            |error| Error::Failed(format!("Cannot read the filename {}: {error}.", path.display()));
        structure["ZipFile"] = BASE64_STANDARD.encode(std::fs::read(&path).map_err(unreadable)?).into();
    }
    Ok(structure)
}

fn archive(cx: &Context) -> Option<PathBuf> {
    cx.get("filename").is_set().then(|| files::path(cx.text("filename")))
}

pub async fn turn_if_large(cx: &Context) -> Result<Option<impl Send + use<>>> {
    match archive(cx).and_then(|path| path.metadata().ok()) {
        Some(file) if file.len() > LARGE => cx.turn("a large Lambda archive").await.map(Some),
        _ => Ok(None),
    }
}
