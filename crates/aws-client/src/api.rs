//! A call to AWS, and the trait through which callers make one.

use std::fmt;
use std::time::Duration;

use async_trait::async_trait;
use serde_json::Value;

use crate::{Error, ErrorKind};

#[derive(Clone, PartialEq)]
pub struct Call {
    /// botocore's name for the service, such as `ec2` or `elbv2`.
    pub service: &'static str,
    pub region: String,
    pub operation: &'static str,
    /// Keyed by the model's member names. Blobs are base64 and timestamps RFC 3339; nulls are left out.
    pub input: Value,
}

/// Leaves out the input, which may hold secrets.
impl fmt::Debug for Call {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {} in {}", self.service, self.operation, self.region)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    pub output: Value,
    /// An earlier attempt may have reached AWS without our hearing the outcome.
    pub after_lost_reply: bool,
}

/// AWS, or a script that stands in for it.
#[async_trait]
pub trait Api: Send + Sync {
    async fn call(&self, call: &Call) -> Result<Value, Error>;

    /// Like `call`, for a caller that must know whether the call may have taken effect twice.
    async fn send(&self, call: &Call) -> Result<Reply, Error> {
        Ok(Reply { output: self.call(call).await?, after_lost_reply: false })
    }

    /// A URL that makes the call for whoever sends it with `headers`. Nothing is sent now.
    async fn presign(
        &self,
        call: &Call,
        _headers: &[(&str, &str)],
        _lifetime: Duration,
    ) -> Result<String, Error> {
        Err(Error::new(ErrorKind::Credentials, call, "there is nothing to sign it with"))
    }

    /// The body at a public URL. The request is not signed.
    async fn download(&self, _url: &str) -> Result<Vec<u8>, String> {
        Err("there is no network".into())
    }
}
