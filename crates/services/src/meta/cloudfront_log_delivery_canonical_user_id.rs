//! The data source `aws_cloudfront_log_delivery_canonical_user_id`, which AWS publishes and no API returns.

use engine::Definition;

const CHINA: &str = "a52cb28745c0c06e84ec548334e44bfa7fc2a85c54af20cd59e4969344b7af56";
const ELSEWHERE: &str = "c4c1ede66af53448b93c283ce9448c4ba468c9432aa01d700d3878632f77d2d0";

pub fn define() -> Definition {
    Definition::default().local(&["region"]).derive("id", |cx| {
        let region = Some(cx.text("region")).filter(|region| !region.is_empty()).unwrap_or(&cx.region);
        if aws_client::partition_of(region).id == "aws-cn" { CHINA } else { ELSEWHERE }.into()
    })
}
