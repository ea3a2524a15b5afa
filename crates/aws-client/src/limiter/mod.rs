//! Paces calls by AWS's published rates, and slows down further when AWS throttles them.

mod bucket;
mod published;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::time::Instant;

use self::bucket::Bucket;
use self::published::Rate;
use crate::{Call, RetryMode};

/// The service, the region and the bucket's name.
type Key = (&'static str, String, &'static str);

#[derive(Default)]
pub(crate) struct Limiter {
    buckets: Mutex<HashMap<Key, Arc<Bucket>>>,
}

/// Leave to make one attempt.
pub(crate) struct Turn {
    /// Each bucket that it drew on, and whether that one made it wait.
    drawn: Vec<(Arc<Bucket>, bool)>,
    began: Instant,
}

impl Limiter {
    pub async fn turn(&self, call: &Call, is_read: bool, mode: RetryMode) -> Turn {
        let mut drawn = Vec::new();
        for bucket in self.buckets_of(call, is_read, mode) {
            let has_waited = bucket.take().await;
            drawn.push((bucket, has_waited));
        }
        Turn { drawn, began: Instant::now() }
    }

    fn buckets_of(&self, call: &Call, is_read: bool, mode: RetryMode) -> Vec<Arc<Bucket>> {
        let rates = published::rates(call.service, call.operation, is_read);
        let learned = match mode {
            RetryMode::Adaptive => Some("the whole service"),
            RetryMode::Standard => rates.is_empty().then_some(call.operation),
        };
        let region = if published::is_global(call.service) { "" } else { &call.region };
        let mut buckets = self.buckets.lock().unwrap_or_else(PoisonError::into_inner);
        let bucket = |(name, rate): (&'static str, Option<Rate>)| {
            let entry = buckets.entry((call.service, region.to_owned(), name));
            Arc::clone(entry.or_insert_with(|| Arc::new(Bucket::new(rate))))
        };
        let known = rates.into_iter().map(|rate| (rate.name, Some(rate)));
        known.chain(learned.map(|name| (name, None))).map(bucket).collect()
    }
}

impl Turn {
    pub fn end(self, was_throttled: bool) {
        for (bucket, has_waited) in self.drawn {
            if was_throttled {
                bucket.slow_down(self.began);
            } else if has_waited {
                bucket.speed_up();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::task::{Context, Waker};

    use super::*;

    fn call(service: &'static str, operation: &'static str, region: &str) -> Call {
        Call { service, region: region.to_owned(), operation, input: Default::default() }
    }

    fn goes_at_once(limiter: &Limiter, call: &Call, mode: RetryMode) -> bool {
        pin!(limiter.turn(call, true, mode)).poll(&mut Context::from_waker(Waker::noop())).is_ready()
    }

    /// Makes `count` calls to a service whose bucket holds 40 and refills at `per_second`.
    /// Returns how many were throttled, and how many tokens were left unused.
    async fn draw(call: &Call, count: u32, per_second: f64) -> (u32, f64) {
        let (limiter, mut tokens, mut then) = (Limiter::default(), 40.0, Instant::now());
        let (mut served, mut throttled, mut spilled) = (0, 0, 0.0);
        while served < count {
            let turn = limiter.turn(call, true, RetryMode::Standard).await;
            tokio::time::sleep(std::time::Duration::from_millis(1)).await;
            tokens += then.elapsed().as_secs_f64() * per_second;
            (spilled, tokens, then) = (spilled + (tokens - 40.0).max(0.0), tokens.min(40.0), Instant::now());
            let is_throttled = tokens < 1.0;
            if is_throttled {
                throttled += 1;
            } else {
                (served, tokens) = (served + 1, tokens - 1.0);
            }
            turn.end(is_throttled);
        }
        (throttled, spilled + tokens)
    }

    #[tokio::test(start_paused = true)]
    async fn a_published_rate_is_used_up_and_hardly_passed() {
        let (throttled, unused) = draw(&call("elbv2", "DescribeTags", "eu-west-1"), 1000, 10.0).await;
        assert!(throttled <= 3 && unused < 20.0, "{throttled} throttled, {unused} unused");
    }

    #[tokio::test(start_paused = true)]
    async fn a_busy_account_and_an_unpublished_rate_are_learned() {
        for call in [call("elbv2", "DescribeTags", "eu-west-1"), call("iam", "GetRole", "eu-west-1")] {
            let (throttled, unused) = draw(&call, 1000, 3.0).await;
            assert!(throttled < 100 && unused < 50.0, "{call:?}: {throttled} throttled, {unused} unused");
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_raised_quota_is_found() {
        let (throttled, unused) = draw(&call("elbv2", "DescribeTags", "eu-west-1"), 2000, 50.0).await;
        assert!(throttled < 10 && unused < 1000.0, "{throttled} throttled, {unused} unused");
    }

    #[tokio::test(start_paused = true)]
    async fn a_throttle_holds_back_its_own_operation_or_in_adaptive_mode_its_service() {
        for mode in [RetryMode::Standard, RetryMode::Adaptive] {
            let limiter = Limiter::default();
            limiter.turn(&call("iam", "GetRole", "eu-west-1"), true, mode).await.end(true);
            assert!(!goes_at_once(&limiter, &call("iam", "GetRole", "eu-west-1"), mode));
            assert!(goes_at_once(&limiter, &call("iam", "GetRole", "us-east-1"), mode));
            assert!(goes_at_once(&limiter, &call("sqs", "ListQueues", "eu-west-1"), mode));
            let sibling_goes = goes_at_once(&limiter, &call("iam", "GetUser", "eu-west-1"), mode);
            assert_eq!(sibling_goes, mode == RetryMode::Standard);
        }
    }
}
