//! Uploads an object: in one call if it is small, and otherwise a part at a time, so that memory stays flat.

use std::fs::File;
use std::io::{Cursor, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::{Context, Error, JsonExt, Result, call, minutes};
use planner::encodings::decode_base64;
use serde_json::{Value as Json, json};

use super::tags;
use crate::common::files;

/// Up to this size an object goes in one call, and so has its MD5 digest as its `etag`.
const PART: u64 = 8 << 20;
const MOST_PARTS: u64 = 10_000;

struct Body {
    reader: Box<dyn Read + Send>,
    length: u64,
}

pub async fn put(cx: Context, mut input: Json) -> Result<Json> {
    complete(&cx, &mut input);
    let mut body = Body::of(&cx)?;
    if body.length <= PART {
        input["Body"] = body.next(body.length)?;
        // Another process may just have made the bucket.
        return cx.send(&call("PutObject").retry_on("NoSuchBucket", minutes(2)), input).await;
    }
    let _turn = cx.turn("a large S3 object").await?;
    let checksum = input["ChecksumAlgorithm"].clone();
    let begun = cx.call("CreateMultipartUpload", input.clone()).await?;
    let upload = json!({"Bucket": input["Bucket"], "Key": input["Key"], "UploadId": begun["UploadId"]});
    let finished = put_parts(&cx, &upload, &checksum, body).await;
    if finished.is_err() {
        // AWS bills for the parts until then. The first error is the one to report.
        cx.even_if_interrupted().call("AbortMultipartUpload", upload).await.ok();
    }
    finished
}

fn complete(cx: &Context, input: &mut Json) {
    let tags = cx.wanted_tags();
    if tags.is_set() {
        input["Tagging"] = tags::as_query(&tags).into();
    }
    // The state may hold a key from before the kind of encryption changed.
    let chosen = cx.config.get("server_side_encryption").text();
    if !chosen.is_empty() && !chosen.starts_with("aws:kms") && cx.config.get("kms_key_id").is_zero() {
        input["SSEKMSKeyId"] = Json::Null;
    }
    if !input["SSEKMSKeyId"].is_null() && !input.text("ServerSideEncryption").starts_with("aws:kms") {
        input["ServerSideEncryption"] = "aws:kms".into();
    }
    // A bucket that locks its objects takes no upload without a checksum.
    if input["ChecksumAlgorithm"].is_null() {
        input["ChecksumAlgorithm"] = "CRC32".into();
    }
}

async fn put_parts(cx: &Context, upload: &Json, checksum: &Json, mut body: Body) -> Result<Json> {
    let size = PART.max(body.length.div_ceil(MOST_PARTS));
    let mut parts = Vec::new();
    for index in 0..body.length.div_ceil(size) {
        let mut input = upload.clone();
        input["PartNumber"] = (index + 1).into();
        input["ChecksumAlgorithm"] = checksum.clone();
        input["Body"] = body.next(size.min(body.length - index * size))?;
        let reply = cx.call("UploadPart", input).await?;
        let proofs = reply.as_object().into_iter().flatten();
        let proofs = proofs.filter(|(name, _)| *name == "ETag" || name.starts_with("Checksum"));
        let mut part: Json = proofs.map(|(name, proof)| (name, proof.clone())).collect();
        part["PartNumber"] = (index + 1).into();
        parts.push(part);
    }
    let mut input = upload.clone();
    input["MultipartUpload"] = json!({"Parts": parts});
    cx.send(&call("CompleteMultipartUpload").repeat_gives("NoSuchUpload"), input).await
}

impl Body {
    fn of(cx: &Context) -> Result<Self> {
        if cx.get("source").is_set() {
            let path = files::path(cx.text("source"));
            let unreadable =
                |error| Error::Failed(format!("Cannot read the source {}: {error}.", path.display()));
            let file = File::open(&path).map_err(unreadable)?;
            return Ok(Self { length: file.metadata().map_err(unreadable)?.len(), reader: Box::new(file) });
        }
        let bytes = match cx.text("content_base64") {
            "" => cx.text("content").as_bytes().to_vec(),
            encoded => {
                decode_base64(encoded).ok_or_else(|| Error::failed("content_base64 is not Base64."))?
            }
        };
        Ok(Self { length: bytes.len() as u64, reader: Box::new(Cursor::new(bytes)) })
    }

    /// Fails if the source has shrunk since it was measured.
    fn next(&mut self, length: u64) -> Result<Json> {
        let mut bytes = vec![0; length as usize];
        self.reader
            .read_exact(&mut bytes)
            .map_err(|error| Error::Failed(format!("Cannot read the source: {error}.")))?;
        Ok(BASE64_STANDARD.encode(bytes).into())
    }
}
