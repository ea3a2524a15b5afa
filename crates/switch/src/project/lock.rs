//! The peer's entries in the lock file. An edit touches no byte that it need not.

use std::ops::Range;

use anyhow::{Result, anyhow, ensure};

use super::syntax::Node;
use super::version::Version;
use crate::cli::HOSTS;

pub const FILE: &str = ".terraform.lock.hcl";

pub struct Lock {
    pub text: String,
    /// One for each registry that the folder takes the peer from.
    pub entries: Vec<Entry>,
    pub has_other_providers: bool,
}

#[derive(Clone)]
pub struct Entry {
    pub host: &'static str,
    pub version: String,
    pub hashes: Vec<String>,
    hash_spans: Vec<Range<usize>>,
    pub span: Range<usize>,
}

pub fn address(host: &str) -> String {
    format!("{host}/hashicorp/aws")
}

impl Entry {
    pub fn new(host: &'static str, version: &str, hashes: Vec<String>) -> Self {
        Self { host, version: version.to_owned(), hashes, hash_spans: Vec::new(), span: 0..0 }
    }

    /// As the CLI writes it.
    pub fn render(&self) -> String {
        let Self { host, version, .. } = self;
        let hashes: String = self.hashes.iter().map(|hash| format!("    {hash:?},\n")).collect();
        format!("provider {:?} {{\n  version = {version:?}\n  hashes = [\n{hashes}  ]\n}}\n", address(host))
    }

    fn read(host: &'static str, block: &Node) -> Result<Self> {
        let version = block.text_of("version").unwrap_or_default();
        // It becomes a folder's name.
        let is_plain = version.chars().all(|c| c.is_ascii_alphanumeric() || ".-+".contains(c));
        ensure!(
            is_plain && Version::parse(version).is_some(),
            "{FILE} gives hashicorp/aws the version {version:?}, which is not a version."
        );
        let listed = block.all("hashes").filter(|hash| !hash.text.is_empty());
        let (hashes, hash_spans) = listed.map(|hash| (hash.text.clone(), hash.span.clone())).unzip();
        Ok(Self { host, version: version.to_owned(), hashes, hash_spans, span: block.span.clone() })
    }
}

impl Lock {
    pub fn parse(text: String) -> Result<Self> {
        let root = Node::from_hcl(&text)
            .map_err(|error| anyhow!("Cannot read {FILE}, line {}: {}", error.line, error.message))?;
        let mut lock = Self { text, entries: Vec::new(), has_other_providers: false };
        for block in root.below("provider") {
            match HOSTS.into_iter().find(|host| block.key.eq_ignore_ascii_case(&address(host))) {
                Some(host) => lock.entries.push(Entry::read(host, block)?),
                None => lock.has_other_providers = true,
            }
        }
        Ok(lock)
    }

    pub fn with_entry(self, entry: &Entry) -> Result<Self> {
        let added = format!("{}\n{}", if self.text.ends_with('\n') { "" } else { "\n" }, entry.render());
        let added = if self.text.contains("\r\n") { added.replace('\n', "\r\n") } else { added };
        Self::parse(self.text + &added)
    }

    /// Lists `hash` in each entry that has any. It goes in order, or `init` would write the file anew.
    pub fn with_hash(self, hash: &str) -> Result<Self> {
        let mut text = self.text;
        for entry in self.entries.iter().rev().filter(|entry| !entry.hashes.iter().any(|each| each == hash)) {
            let next = entry.hashes.iter().position(|each| each.as_str() > hash);
            match (next.map(|index| &entry.hash_spans[index]), entry.hash_spans.last()) {
                (Some(next), _) => {
                    let added = format!("{hash:?},{}", spacing_before(&text, next.start));
                    text.insert_str(next.start, &added);
                }
                (None, Some(last)) => {
                    let added = format!(",{}{hash:?}", spacing_before(&text, last.start));
                    text.insert_str(last.end, &added);
                }
                (None, None) => {}
            }
        }
        Self::parse(text)
    }

    /// An entry with no other hash goes too, since the peer could never match it.
    pub fn without_hash(self, hash: &str) -> Result<Self> {
        let mut text = self.text;
        for entry in self.entries.iter().rev() {
            let Some(index) = entry.hashes.iter().position(|each| each == hash) else { continue };
            let is_alone = entry.hashes.len() == 1;
            let removed = if is_alone {
                text[..entry.span.start].trim_end().len()..entry.span.end
            } else {
                with_comma(&text, entry.hash_spans[index].clone())
            };
            text.replace_range(removed, "");
        }
        Self::parse(text)
    }
}

/// The line break and indent, or else the spaces, that come before `position`.
fn spacing_before(text: &str, position: usize) -> &str {
    let before = &text[..position];
    let spacing = &before[before.trim_end().len()..];
    spacing.rfind("\r\n").or(spacing.rfind('\n')).map_or(spacing, |start| &spacing[start..])
}

/// A list's element with the comma before it, or failing that the one after.
fn with_comma(text: &str, element: Range<usize>) -> Range<usize> {
    let (before, after) = (text[..element.start].trim_end(), text[element.end..].trim_start());
    // A comment may end in a comma too.
    let follows_element = before.strip_suffix(',').is_some_and(|rest| {
        let line = rest.lines().last().unwrap_or_default();
        !line.contains('#') && !line.contains("// ") && line.trim_end().ends_with('"')
    });
    match after.strip_prefix(',') {
        _ if follows_element => before.len() - 1..element.end,
        Some(rest) => element.start..text.len() - rest.trim_start().len(),
        None => element,
    }
}

#[cfg(test)]
mod tests {
    use super::Lock;

    const CLEAN: &str = r#"# A header.

provider "registry.terraform.io/hashicorp/aws" {
  version = "6.46.0"
  hashes = [
    "h1:B",
    "h1:D",
  ]
}

provider "registry.terraform.io/hashicorp/tls" {
  version = "4.0.0"
  hashes = ["h1:B"]
}
"#;

    #[test]
    fn a_hash_goes_in_order_and_comes_out_without_trace() {
        let as_saved = [
            CLEAN.to_owned(),
            CLEAN.replace('\n', "\r\n"),
            format!("\u{feff}{CLEAN}"),
            CLEAN.replace("    ", "\t").replace(" = ", "="),
            CLEAN.replace("[\n    \"h1:B\",\n    \"h1:D\",\n  ]", "[\"h1:B\",\"h1:D\"]"),
            CLEAN.replace("\"h1:B\",\n", "\"h1:B\", # é, \"mac\",\n").replace("[\n", "[ /* ours */\n"),
            CLEAN.replace("\"h1:D\",", "\"h1:D\" // last"),
        ];
        for text in as_saved {
            for (hash, place) in [("h1:A", 0), ("h1:C", 1), ("h1:E", 2)] {
                let added = Lock::parse(text.clone()).unwrap().with_hash(hash).unwrap();
                let mut expected = vec!["h1:B", "h1:D"];
                expected.insert(place, hash);
                assert_eq!(added.entries[0].hashes, expected, "{text}");
                assert_eq!(added.text.contains("\r\n"), text.contains("\r\n"));
                assert_eq!(added.without_hash(hash).unwrap().text, text);
            }
        }
    }

    #[test]
    fn a_hash_gets_a_line_as_the_cli_would_write_it() {
        let added = Lock::parse(CLEAN.to_owned()).unwrap().with_hash("h1:E").unwrap();
        assert_eq!(added.text, CLEAN.replace("\"h1:D\",\n", "\"h1:D\",\n    \"h1:E\",\n"));
    }

    #[test]
    fn a_broken_lock_is_refused_with_the_cause() {
        let error = |text: String| Lock::parse(text).err().unwrap().to_string();
        assert!(
            error(CLEAN.replace("  hashes = [\n", "<<<<<<< HEAD\n")).contains(".terraform.lock.hcl, line")
        );
        assert!(error(CLEAN.replace("6.46.0", "6.46.0-/../..")).contains("not a version"));
    }
}
