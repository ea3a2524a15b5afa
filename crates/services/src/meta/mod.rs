//! Data sources that describe AWS itself, and call nothing.

mod arn;
mod cloudfront_log_delivery_canonical_user_id;
mod partition;
mod region;
mod service_principal;

use engine::{Entry, data};

pub static TYPES: [Entry; 5] = [
    data(&["aws_arn"], arn::define),
    data(
        &["aws_cloudfront_log_delivery_canonical_user_id"],
        cloudfront_log_delivery_canonical_user_id::define,
    ),
    data(&["aws_partition"], partition::define),
    data(&["aws_region"], region::define),
    data(&["aws_service_principal"], service_principal::define),
];
