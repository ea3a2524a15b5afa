//! Generated names and ids, in the form that the peer gives them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use jiff::Timestamp;
use tfplugin::Value;

use crate::Context;

/// Eighteen digits of time and eight hexadecimal digits of a counter.
const SUFFIX_LENGTH: usize = 26;

/// `prefix` and a suffix that sorts by time.
pub fn unique_id(prefix: &str) -> String {
    static COUNTER: AtomicU32 = AtomicU32::new(1);
    let now = Timestamp::now();
    let ten_thousandths = now.subsec_microsecond() / 100;
    let count = COUNTER.fetch_add(1, Ordering::Relaxed);
    format!("{prefix}{}{ten_thousandths:04}{count:08x}", now.strftime("%Y%m%d%H%M%S"))
}

/// A random idempotency token, for an operation whose model does not mark its own.
pub fn token() -> String {
    format!("{:032x}", fastrand::u128(..))
}

/// How a type is named when the configuration gives only a prefix, or nothing.
#[derive(Clone, Copy)]
pub(crate) struct GeneratedName {
    pub attribute: &'static str,
    pub default_prefix: &'static str,
    /// What AWS requires at the end of this object's name.
    pub ending: fn(&Context) -> String,
}

impl GeneratedName {
    pub fn prefix_attribute(self) -> String {
        format!("{}_prefix", self.attribute)
    }

    pub fn fill(self, cx: &mut Context) {
        if cx.get(self.attribute).is_set() {
            return;
        }
        let prefix = match cx.text(&self.prefix_attribute()) {
            "" => self.default_prefix,
            given => given,
        };
        let name = unique_id(prefix) + &(self.ending)(cx);
        cx.set(self.attribute, name);
    }

    /// Where a prefix changes in place, an update must give the object a new name.
    pub fn follow_prefix(self, cx: &mut Context) {
        let prefix = self.prefix_attribute();
        if cx.config.get(&prefix).is_set() && cx.changed(&prefix) {
            cx.set(self.attribute, Value::Null);
            self.fill(cx);
            Arc::make_mut(&mut cx.goal).insert(self.attribute, cx.object.get(self.attribute));
        }
    }

    pub fn recover_prefix(self, cx: &mut Context) {
        let name = cx.text(self.attribute);
        let prefix = prefix_of(name.strip_suffix(&(self.ending)(cx)).unwrap_or(name)).to_owned();
        cx.set(&self.prefix_attribute(), prefix);
    }
}

fn prefix_of(name: &str) -> &str {
    let halves = name.len().checked_sub(SUFFIX_LENGTH).and_then(|start| name.split_at_checked(start));
    match halves {
        Some((prefix, suffix)) if suffix.bytes().all(|byte| byte.is_ascii_hexdigit()) => prefix,
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generated_name_gives_back_its_prefix() {
        assert_eq!(prefix_of(&unique_id("web-")), "web-");
        assert_ne!(unique_id(""), unique_id(""));
    }

    #[test]
    fn a_chosen_name_has_no_prefix() {
        assert_eq!(prefix_of("web"), "");
        assert_eq!(prefix_of("a-name-that-is-longer-than-any-suffix"), "");
        assert_eq!(prefix_of(&"é".repeat(20)), "");
    }
}
