//! Our copy of one of AWS's token buckets, which learns its true rate from throttles.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::published::Rate;

/// Where nothing is published, the first throttle starts the pacing from here.
const GUESS: Rate = Rate { name: "", burst: 10.0, per_second: 30.0 };
const SLOWDOWN: f64 = 0.7;
/// For each call that had to wait, and was then served.
const SPEEDUP: f64 = 1.03;
/// The same, until the first throttle.
const FIRST_SPEEDUP: f64 = 1.06;
/// The slowest pace, unless the published one is slower still.
const FLOOR_PER_SECOND: f64 = 0.5;

pub(super) struct Bucket {
    published: Option<Rate>,
    /// Only the head of the queue sleeps, so that a change of rate reaches all who wait.
    queue: tokio::sync::Mutex<()>,
    /// None while there is no reason to pace.
    level: Mutex<Option<Level>>,
}

struct Level {
    tokens: f64,
    burst: f64,
    per_second: f64,
    ceiling: f64,
    filled_at: Instant,
    slowed_at: Option<Instant>,
}

impl Level {
    fn new(Rate { burst, per_second, .. }: Rate) -> Self {
        let (ceiling, filled_at) = (f64::INFINITY, Instant::now());
        Self { tokens: burst, burst, per_second, ceiling, filled_at, slowed_at: None }
    }

    /// Takes a token, or says how long the next one takes to come.
    fn take(&mut self) -> Option<Duration> {
        self.tokens = self.burst.min(self.tokens + self.filled_at.elapsed().as_secs_f64() * self.per_second);
        self.filled_at = Instant::now();
        if self.tokens < 1.0 {
            let wait = Duration::from_secs_f64((1.0 - self.tokens) / self.per_second);
            return Some(wait.max(Duration::from_millis(1)));
        }
        self.tokens -= 1.0;
        None
    }
}

impl Bucket {
    pub fn new(published: Option<Rate>) -> Self {
        Self { published, queue: Default::default(), level: Mutex::new(published.map(Level::new)) }
    }

    fn level(&self) -> MutexGuard<'_, Option<Level>> {
        self.level.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for a token, and says whether it had to.
    pub async fn take(&self) -> bool {
        let _head = self.queue.lock().await;
        let mut has_waited = false;
        loop {
            let Some(wait) = self.level().as_mut().and_then(Level::take) else { return has_waited };
            sleep(wait).await;
            has_waited = true;
        }
    }

    /// An account's quota may have been raised, so the pace creeps past the published one until AWS objects.
    pub fn speed_up(&self) {
        if let Some(level) = self.level().as_mut() {
            let factor = if level.slowed_at.is_some() { SPEEDUP } else { FIRST_SPEEDUP };
            level.per_second = level.ceiling.min(level.per_second * factor);
        }
    }

    /// Follows a throttle of an attempt that was sent at `sent_at`.
    pub fn slow_down(&self, sent_at: Instant) {
        let mut level = self.level();
        let level = level.get_or_insert_with(|| Level::new(GUESS));
        // A burst that is throttled together counts once.
        if level.slowed_at.is_some_and(|slowed_at| sent_at <= slowed_at) {
            return;
        }
        let floor = match self.published {
            // Going past the published rate is reason enough for the throttle.
            Some(published) if level.per_second > published.per_second => published.per_second,
            published => FLOOR_PER_SECOND.min(published.unwrap_or(GUESS).per_second),
        };
        level.per_second = floor.max(level.per_second * SLOWDOWN);
        if let Some(published) = self.published {
            level.ceiling = published.per_second.max(level.per_second);
        }
        let now = Instant::now();
        (level.tokens, level.filled_at, level.slowed_at) = (0.0, now, Some(now));
    }
}
