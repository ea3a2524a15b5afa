//! What data sources do to narrow a listing, where AWS cannot.

use engine::{Context, Error, JsonExt, Result};
use regex_lite::Regex;
use serde_json::Value as Json;

/// Keeps the items whose `member` matches the argument `name_regex`, if that is set.
pub fn by_name_regex(cx: &Context, mut items: Vec<Json>, member: &str) -> Result<Vec<Json>> {
    if cx.get("name_regex").is_set() {
        let pattern = Regex::new(cx.text("name_regex"))
            .map_err(|error| Error::Failed(format!("name_regex: {error}")))?;
        items.retain(|item| item.at(member).as_str().is_some_and(|name| pattern.is_match(name)));
    }
    Ok(items)
}

/// Plain text with which every match of the pattern starts its name. It may be empty.
pub fn required_start(pattern: &str) -> &str {
    let Some(rest) = pattern.strip_prefix('^').filter(|rest| !rest.contains('|')) else { return "" };
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_/ ".contains(letter);
    let (plain, after) = rest.split_at(rest.find(|letter| !is_plain(letter)).unwrap_or(rest.len()));
    let may_lack_last = after.starts_with(['?', '*', '+', '{', '(']);
    &plain[..plain.len().saturating_sub(may_lack_last.into())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_start_is_found_only_where_it_is_certain() {
        assert_eq!(required_start("^al2023-ami-2023.*-x86_64"), "al2023-ami-2023");
        assert_eq!(required_start("^webs?-"), "web");
        for pattern in ["web", "^web|db", "(?i)^web", "^(?i)web", ""] {
            assert_eq!(required_start(pattern), "", "{pattern}");
        }
    }

    #[test]
    fn no_match_lacks_the_start() {
        let mut chance = fastrand::Rng::with_seed(1);
        let mut text =
            |parts: &[&str]| (0..chance.usize(..5)).map(|_| parts[chance.usize(..parts.len())]).collect();
        for _ in 0..5000 {
            let body: String =
                text(&["a", "b", "a", "-", "?", "*", "+", "{0,1}", ".", "|", "(a)", "[ab]", "(?i)"]);
            let (pattern, name): (_, String) = (format!("^{body}"), text(&["a", "b", "-", "A"]));
            if Regex::new(&pattern).is_ok_and(|regex| regex.is_match(&name)) {
                assert!(name.starts_with(required_start(&pattern)), "{pattern} matches {name}");
            }
        }
    }
}
