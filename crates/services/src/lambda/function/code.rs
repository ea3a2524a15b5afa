//! Sends a function's or a layer's code: a local archive, an object in S3 or an image.

use aws_client::Attachment;
use engine::{Call, Context, Error, Result, call};
use serde_json::Value as Json;

use super::update;
use crate::common::files;

/// Lambda takes a request of at most 70,167,211 bytes, and Base64 adds a third.
const LARGEST_ARCHIVE: u64 = 70_167_211 / 4 * 3;
const MEMBERS: [(&str, &str); 5] = [
    ("image_uri", "ImageUri"),
    ("s3_bucket", "S3Bucket"),
    ("s3_key", "S3Key"),
    ("s3_object_version", "S3ObjectVersion"),
    ("source_kms_key_arn", "SourceKMSKeyArn"),
];

pub async fn create(cx: Context, input: Json) -> Result<Json> {
    send(&cx, &call("CreateFunction"), input, "Code").await
}

pub async fn update(cx: Context, input: Json) -> Result<Json> {
    let reply = send(&cx, &update::in_turn("UpdateFunctionCode"), input, "").await?;
    update::finished(cx, reply).await
}

/// Makes the call with the code in the structure `holder` of its input, or with `""` in the input itself.
pub async fn send(cx: &Context, call: &Call, mut input: Json, holder: &str) -> Result<Json> {
    let code = if holder.is_empty() { &mut input } else { &mut input[holder] };
    for (attribute, member) in MEMBERS {
        if cx.get(attribute).is_set() {
            code[member] = cx.get(attribute).to_json();
        }
    }
    if !cx.get("filename").is_set() {
        return cx.send(call, input).await;
    }
    let archive = archive(cx.text("filename"))?;
    code["ZipFile"] = archive.placeholder().into();
    archive.carried_by(cx.send(call, input)).await
}

fn archive(filename: &str) -> Result<Attachment> {
    let path = files::path(filename);
    match path.metadata() {
        Ok(file) if file.len() <= LARGEST_ARCHIVE => Ok(Attachment::new(&path)),
        Ok(file) => Err(Error::Failed(format!(
            "{} has {} bytes, and Lambda takes at most 50 MB in a call. Upload it with aws_s3_object, and give \
             s3_bucket and s3_key.",
            path.display(),
            file.len()
        ))),
        Err(error) => Err(Error::Failed(format!("Cannot read the filename {}: {error}.", path.display()))),
    }
}
