//! The syntax of the shared files, as leniently as AWS's SDK for Go reads it.
//!
//! AWS's parser for Rust refuses much that is in people's files: quotes, colons, indents and stray lines.

use std::collections::BTreeMap;

/// Settings by their names in lower case. One that is nested is under `outer.inner`.
pub type Section = BTreeMap<String, String>;

/// Sections by their headers, such as `profile work`. One that is repeated is added to.
pub(super) fn parse(text: &str) -> BTreeMap<String, Section> {
    let mut sections = BTreeMap::<String, Section>::new();
    let mut current = None;
    // A setting without a value, with its indent. Those after it that are indented further belong to it.
    let mut outer: Option<(String, usize)> = None;
    for line in text.split(['\r', '\n']).filter(|line| !line.trim_start().starts_with(['#', ';'])) {
        if let Some(header) = header(line) {
            (current, outer) = (Some(sections.entry(header).or_default()), None);
        } else if let (Some(section), Some((name, value))) = (&mut current, setting(line)) {
            let indent = line.len() - line.trim_start().len();
            let name = match &outer {
                Some((outer, outer_indent)) if indent > *outer_indent => format!("{outer}.{name}"),
                _ => {
                    outer = value.is_empty().then(|| (name.clone(), indent));
                    name
                }
            };
            section.insert(name, value.to_owned());
        }
    }
    sections
}

fn header(line: &str) -> Option<String> {
    let inside = line.split(['#', ';']).next()?.trim().strip_prefix('[')?.strip_suffix(']')?.trim();
    Some(match inside.split_once(char::is_whitespace) {
        Some((kind, name)) => format!("{kind} {}", unquoted(name.trim())),
        None => inside.to_owned(),
    })
}

fn setting(line: &str) -> Option<(String, &str)> {
    // Without a space before it, a comment's sign is part of the value, as in a URL.
    let comment = [" #", " ;", "\t#", "\t;"].iter().filter_map(|sign| line.find(sign)).min();
    let (name, value) = line[..comment.unwrap_or(line.len())].split_once(['=', ':'])?;
    Some((name.trim().to_lowercase(), unquoted(value.trim())))
}

/// Leaves alone a command such as `"my tool" "an argument"`.
fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote).filter(|it| !it.contains(quote));
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_of_a_setting_is_read() {
        let cases = [
            ("Name=a b", "name", "a b"),
            ("\tname : 'a' ; note\r", "name", "a"),
            ("name = https://a/start#/", "name", "https://a/start#/"),
            ("name = a==\t# note", "name", "a=="),
            (r#"name = "my tool" "a b""#, "name", r#""my tool" "a b""#),
            ("other = a\rname = b\r", "name", "b"),
            ("  empty =\n  name = a", "name", "a"),
            ("prose\nname = é", "name", "é"),
            ("name = old\n[other]\n[ profile  \"my work\" ] ; again\nname = new", "name", "new"),
            ("s3 =\n  # note\n  name = inner\nname = outer", "s3.name", "inner"),
            ("name = outer\ns3 =\n  name = inner", "name", "outer"),
        ];
        for (lines, name, value) in cases {
            let sections = parse(&format!("name = stray\n[profile my work]\n{lines}"));
            assert_eq!(sections["profile my work"][name], value, "{lines}");
        }
    }

    #[test]
    fn no_text_panics() {
        let pieces = ["[", "]", " ", "\t", "\n", "\r", "=", ":", "#", ";", "\"", "'", "é", "profile"];
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..2_000 {
            let text: String = (0..12).map(|_| pieces[random.usize(..pieces.len())]).collect();
            assert!(parse(&format!("[default]\n{text}")).contains_key("default"));
        }
    }
}
