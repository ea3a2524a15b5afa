//! What can go wrong in a lifecycle call.

use std::time::Duration;

use aws_client::ErrorKind;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Aws(Box<aws_client::Error>),
    #[error("The run was interrupted.")]
    Interrupted,
    #[error("Gave up after {} seconds of waiting for {what}.", waited.as_secs())]
    TimedOut { what: String, waited: Duration },
    /// Anything else, already worded for the user.
    #[error("{0}")]
    Failed(String),
}

impl From<aws_client::Error> for Error {
    fn from(error: aws_client::Error) -> Self {
        Self::Aws(Box::new(error))
    }
}

impl Error {
    pub fn failed(message: impl Into<String>) -> Self {
        Self::Failed(message.into())
    }

    /// Stands for a panic.
    pub(crate) fn own_fault() -> Self {
        Self::failed("tfaws met a fault of its own. Please report it.")
    }

    /// AWS's own answer, if it refused the call.
    pub fn refusal(&self) -> Option<&aws_client::Error> {
        match self {
            Self::Aws(error) if error.kind == ErrorKind::Refused => Some(error),
            _ => None,
        }
    }

    /// AWS refused the request itself, and did not just fail to serve it.
    pub(crate) fn is_clients_fault(&self) -> bool {
        self.refusal().is_some_and(|refusal| refusal.status.is_some_and(|status| status < 500))
    }

    pub fn has_code(&self, code: &str) -> bool {
        self.refusal().is_some_and(|refusal| refusal.code == code)
    }

    /// Whether an earlier attempt of the call may have taken effect unheard.
    pub fn follows_lost_reply(&self) -> bool {
        matches!(self, Self::Aws(error) if error.after_lost_reply)
    }

    pub fn is_denied(&self) -> bool {
        const WORDS: [&str; 4] = ["AccessDenied", "Unauthorized", "AuthorizationError", "NotAuthorized"];
        self.refusal().is_some_and(|refusal| WORDS.iter().any(|word| refusal.code.contains(word)))
    }
}

/// An error code, narrowed by words in the message where AWS uses one code for many things.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Refusal {
    pub code: &'static str,
    pub words: &'static str,
}

impl Refusal {
    /// Reads `Code` or `Code: words of the message`.
    pub fn parse(pattern: &'static str) -> Self {
        let (code, words) = pattern.split_once(": ").unwrap_or((pattern, ""));
        Self { code, words }
    }

    pub fn matches(self, error: &Error) -> bool {
        error
            .refusal()
            .is_some_and(|refusal| refusal.code == self.code && refusal.message.contains(self.words))
    }

    pub fn any(refusals: &[Self], error: &Error) -> bool {
        refusals.iter().any(|refusal| refusal.matches(error))
    }
}
