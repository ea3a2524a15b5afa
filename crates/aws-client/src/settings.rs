//! What a client can be told.

use crate::Endpoints;

#[derive(Clone, Debug)]
pub struct Settings {
    pub endpoints: Endpoints,
    pub use_fips: bool,
    pub use_dual_stack: bool,
    pub s3_use_path_style: bool,
    /// Reach S3 in `us-east-1` through `s3.amazonaws.com`.
    pub s3_use_global_endpoint: bool,
    /// How often a call may be sent in all, while it is throttled or fails in passing.
    pub max_attempts: u32,
    /// The tokens that each service has for retries. `None` for no limit.
    pub retry_quota: Option<u32>,
    pub retry_mode: RetryMode,
    pub user_agent: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            endpoints: Endpoints::default(),
            use_fips: false,
            use_dual_stack: false,
            s3_use_path_style: false,
            s3_use_global_endpoint: false,
            max_attempts: 26,
            retry_quota: None,
            retry_mode: RetryMode::Standard,
            user_agent: concat!("tfaws/", env!("CARGO_PKG_VERSION")).to_owned(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RetryMode {
    /// A throttle slows the calls that share its rate limit: where none is published, those of its operation.
    Standard,
    /// A throttle also slows the other calls to that service and region.
    Adaptive,
}
