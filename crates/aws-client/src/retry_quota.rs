//! An optional limit on retries, priced as in AWS's SDKs, so that calls to a failing service end early.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use crate::Call;
use crate::retry::Setback;

const RETRY_COST: u32 = 5;
const TIMEOUT_COST: u32 = 10;
const SUCCESS_REWARD: u32 = 1;

/// A bucket of tokens for each service in each region.
pub(crate) struct RetryQuota {
    /// `None` for no limit.
    capacity: Option<u32>,
    tokens: Mutex<HashMap<(&'static str, String), u32>>,
}

impl RetryQuota {
    pub fn new(capacity: Option<u32>) -> Self {
        Self { capacity, tokens: Mutex::default() }
    }

    /// Pays for a retry, and gives its cost. `None` if too few tokens are left.
    pub fn spend(&self, call: &Call, setback: Setback) -> Option<u32> {
        let cost = if setback == Setback::Stalled { TIMEOUT_COST } else { RETRY_COST };
        self.change(call, |tokens| tokens.checked_sub(cost)).then_some(cost)
    }

    /// A success earns a token, and the cost of the retry that brought it.
    pub fn reward(&self, call: &Call, last_cost: u32) {
        self.change(call, |tokens| Some(tokens.saturating_add(last_cost + SUCCESS_REWARD)));
    }

    fn change(&self, call: &Call, change: impl FnOnce(u32) -> Option<u32>) -> bool {
        let Some(capacity) = self.capacity else { return true };
        let mut buckets = self.tokens.lock().unwrap_or_else(PoisonError::into_inner);
        let tokens = buckets.entry((call.service, call.region.clone())).or_insert(capacity);
        change(*tokens).map(|changed| *tokens = changed.min(capacity)).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_service_spends_and_earns_its_own_tokens() {
        let call =
            |service| Call { service, region: "a".into(), operation: "List", input: Default::default() };
        let quota = RetryQuota::new(Some(9));
        let retry = |service| quota.spend(&call(service), Setback::Throttled);
        quota.reward(&call("ec2"), 0);
        assert_eq!([retry("ec2"), retry("ec2"), retry("sns")], [Some(5), None, Some(5)]);
        quota.reward(&call("ec2"), 0);
        assert_eq!([retry("ec2"), retry("sns")], [Some(5), None]);
        assert_eq!(quota.spend(&call("iam"), Setback::Stalled), None);
    }
}
