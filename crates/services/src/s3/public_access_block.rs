//! `aws_s3_bucket_public_access_block`.

use engine::{Definition, call};
use planner::is_set;

use super::setting;

const HOLDER: &str = "PublicAccessBlockConfiguration";

pub fn define() -> Definition {
    setting::of_bucket(&["NoSuchPublicAccessBlockConfiguration"])
        .local(&["skip_destroy"])
        .put(|| setting::write("PutPublicAccessBlock").under(HOLDER))
        .read(call("GetPublicAccessBlock").at(HOLDER))
        .with(setting::listed)
        .delete(call("DeletePublicAccessBlock").when(is_set("skip_destroy").not()).then_wait())
}
