//! `aws_s3_bucket_ownership_controls`.

use engine::{Definition, call};
use planner::{Rules, checks};

use super::setting;

pub fn define() -> Definition {
    setting::of_bucket(&["OwnershipControlsNotFoundError"])
        .planned_by(Rules::default().check("bucket", checks::not_zero))
        .put(|| setting::write("PutBucketOwnershipControls").under("OwnershipControls"))
        .read(call("GetBucketOwnershipControls").at("OwnershipControls"))
        .with(setting::listed)
        .delete(call("DeleteBucketOwnershipControls").then_wait())
}
