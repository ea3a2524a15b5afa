//! The order of engines' versions, which follow no one scheme: `8.0.36`, `8.0.mysql_aurora.3.05.2`, `6.x`.

use std::cmp::Ordering;

/// Part by part, numbers as numbers. A word comes after every number, so `6.x` is the last of its series.
pub fn compare(left: &str, right: &str) -> Ordering {
    parts(left).cmp(parts(right))
}

pub fn major(version: &str) -> u64 {
    parts(version).next().and_then(Result::ok).unwrap_or_default()
}

fn parts(version: &str) -> impl Iterator<Item = Result<u64, &str>> {
    version.split(['.', '-', '_']).map(|part| part.parse().map_err(|_| part))
}

#[cfg(test)]
mod tests {
    use super::compare;

    #[test]
    fn numbers_are_compared_as_numbers() {
        for (earlier, later) in [("15.9", "15.10"), ("6.2", "6.x"), ("6.x", "7.0"), ("8.0", "8.0.1")] {
            assert!(compare(earlier, later).is_lt(), "{earlier} {later}");
        }
    }
}
