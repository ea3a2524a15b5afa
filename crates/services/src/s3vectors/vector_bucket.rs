//! `aws_s3vectors_vector_bucket`.

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use planner::Rules;
use planner::checks::matches;
use serde_json::json;

const NAME: &[&str] = &["vector_bucket_name"];

pub fn define() -> Definition {
    let get = || call("GetVectorBucket").at("vectorBucket");
    let is_name = matches(
        r"^[a-z0-9][a-z0-9-]*[a-z0-9]$",
        "hold only lower-case letters and digits, and hyphens between",
    );
    super::definition("vector_bucket_arn")
        .planned_by(Rules::default().check(NAME[0], is_name))
        .identified_as("vector_bucket_arn", "vectorBucketArn")
        .unique(Unique::refused(NAME, super::EXISTS, get().sends(NAME)))
        .holds_data()
        .create(call("CreateVectorBucket"))
        .read(get())
        .before_delete(empty_if_forced)
        .delete(call("DeleteVectorBucket"))
        .local(&["force_destroy"])
}

async fn empty_if_forced(cx: Context) -> Result<()> {
    if cx.get("force_destroy").is_true() {
        for arn in cx.run(&call("ListIndexes")).await?.all("indexes.indexArn") {
            cx.send(&call("DeleteIndex").tolerate(super::GONE), json!({"indexArn": arn})).await?;
        }
    }
    Ok(())
}
