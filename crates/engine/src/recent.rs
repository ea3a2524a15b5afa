//! What this process has just made, which AWS may not show everywhere yet.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use serde_json::Value as Json;
use tokio::time::Instant;

use crate::error::Refusal;
use crate::paths::any_text;
use crate::session::lock;
use crate::{Arn, Error, minutes};

/// EC2 and ECS advise allowing this long, even after one read has found the object.
pub(crate) const LAG: Duration = minutes(5);

/// When an object was made, and its type's words for "not found".
type Birth = (Instant, &'static [Refusal]);

#[derive(Default)]
pub(crate) struct Recent(Mutex<HashMap<String, Birth>>);

impl Recent {
    /// `name` is anything that other calls may know the object by: its id or its ARN.
    pub fn made(&self, name: &str, not_found: &'static [Refusal]) {
        if !name.is_empty() {
            lock(&self.0).insert(name.to_owned(), (Instant::now(), not_found));
        }
    }

    pub fn has_any(&self) -> bool {
        lock(&self.0).values().any(|(at, _)| at.elapsed() < LAG)
    }

    pub fn forget(&self, name: &str) {
        lock(&self.0).remove(name);
    }

    /// Whether `error` says that an object which `input` names, and which was just made, does not exist.
    pub fn explains(&self, input: &Json, error: &Error) -> bool {
        let is_lagging = |name: &str| {
            lock(&self.0).get(name).is_some_and(|(at, not_found)| {
                at.elapsed() < LAG && (Refusal::any(not_found, error) || misses(error, name))
            })
        };
        // The first read may name the object by an ARN that no reply has given yet.
        any_text(input, &|text| is_lagging(text) || endings_of_arn(text).any(is_lagging))
    }
}

/// What follows each separator in an ARN's resource. A name may hold separators itself.
fn endings_of_arn(text: &str) -> impl Iterator<Item = &str> {
    let resource = Arn::parse(text).map_or("", |arn| arn.resource);
    resource.match_indices(['/', ':']).map(move |(at, _)| &resource[at + 1..])
}

/// Whether the error's code is one of those by which services say that something does not exist.
pub(crate) fn has_absence_code(error: &Error) -> bool {
    const CODES: [&str; 3] = ["NotFound", "NoSuch", "NonExistent"];
    error.refusal().is_some_and(|refusal| CODES.iter().any(|code| refusal.code.contains(code)))
}

/// Another service has its own code for a missing object, so the message must name this one.
fn misses(error: &Error, name: &str) -> bool {
    const PHRASES: [&str; 4] = ["not found", "does not exist", "do not exist", "not valid"];
    error.refusal().is_some_and(|refusal| {
        let by_phrase = PHRASES.iter().any(|phrase| refusal.message.contains(phrase));
        (has_absence_code(error) || by_phrase) && refusal.message.contains(name)
    })
}
