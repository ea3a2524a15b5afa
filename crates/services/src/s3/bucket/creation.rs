//! Makes a bucket, in AWS or in a store that imitates it, without taking over one that exists.

use engine::{Context, Error, Result, call};
use serde_json::{Value as Json, json};

use crate::s3::forms::tag_list;

/// The one region that takes no location, and where a create succeeds on the caller's existing bucket.
const FIRST_REGION: &str = "us-east-1";
/// What HEAD says of a bucket in another account or another region.
const OUT_OF_SIGHT: [&str; 3] = ["BadRequest", "Forbidden", "MovedPermanently"];

pub async fn look_for_namesake(cx: Context, input: Json) -> Result<Json> {
    match cx.call("HeadBucket", input).await {
        // A free name gives `NotFound` whatever the caller's rights.
        Err(error) if error.has_code("Forbidden") && *cx.region == *FIRST_REGION => {
            Err(Error::failed(format!(
                "{error}\n\nThe bucket {} exists, and these credentials may not see it. All accounts share \
                 bucket names, so choose another. If it is yours, allow s3:ListBucket on it and import it.",
                cx.text("bucket")
            )))
        }
        // The create is refused, in words that say whose bucket it is.
        Err(error) if OUT_OF_SIGHT.iter().any(|code| error.has_code(code)) => Ok(Json::Null),
        result => result,
    }
}

/// Tags that the create cannot carry are added afterwards.
pub async fn create(cx: Context, mut input: Json) -> Result<Json> {
    if cx.get("object_lock_configuration.object_lock_enabled").is_set() {
        input["ObjectLockEnabledForBucket"] = true.into();
    }
    let located = (*cx.region != *FIRST_REGION).then(|| json!({"LocationConstraint": &*cx.region}));
    let tags = cx.wanted_tags();
    if tags.is_set() {
        let mut tagged = located.clone().unwrap_or_default();
        tagged["Tags"] = tag_list(&tags);
        match attempt(&cx, &input, tagged).await {
            Err(error) if refuses_tags(&error) => {}
            result => return result,
        }
    }
    match attempt(&cx, &input, located.clone().unwrap_or_default()).await {
        // Some stores take no configuration at all.
        Err(error) if located.is_some() && error.has_code("MalformedXML") => {
            attempt(&cx, &input, Json::Null).await
        }
        result => result,
    }
}

async fn attempt(cx: &Context, input: &Json, configuration: Json) -> Result<Json> {
    let mut input = input.clone();
    input["CreateBucketConfiguration"] = configuration;
    // A deleted bucket can hold its name for many minutes.
    cx.send(&call("CreateBucket").blocked_by("OperationAborted"), input).await
}

fn refuses_tags(error: &Error) -> bool {
    const CODES: [&str; 4] =
        ["MalformedXML", "NotImplemented", "UnsupportedArgument", "UnsupportedOperation"];
    let lacks_right = error.refusal().is_some_and(|refusal| refusal.message.contains("s3:TagResource"));
    lacks_right || CODES.iter().any(|code| error.has_code(code))
}
