//! `aws_s3_bucket_intelligent_tiering_configuration`.

use engine::{Definition, call};

use super::setting;

const HOLDER: &str = "IntelligentTieringConfiguration";

pub fn define() -> Definition {
    setting::named("GetBucketIntelligentTieringConfiguration", HOLDER)
        .put(|| setting::put_named("PutBucketIntelligentTieringConfiguration", HOLDER))
        .delete(call("DeleteBucketIntelligentTieringConfiguration").then_wait())
        .with(setting::with_filter)
}
