//! Looks types up in what the build script made.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use tfplugin::{Signature, Subject, Type};

use crate::{Kind, Schema, text};

/// The encoded reply to `GetSchema`: everything but the giant types, without descriptions.
pub static SCHEMA_REPLY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/schema.pb"));

/// The encoded reply to `GetResourceIdentitySchemas`.
pub static IDENTITY_SCHEMAS_REPLY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/identities.pb"));

/// Zstandard frames, each with the text of a few dozen types.
static FRAMES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/frames.zst"));

/// A type's name, its frame's place in `FRAMES`, and its text's place in that frame.
struct Entry(&'static str, Range<u32>, Range<u32>);

/// The entries of one data file, sorted by name, with a place for each to be kept once it is parsed.
struct Table {
    entries: &'static [Entry],
    parsed: &'static [OnceLock<Box<Schema>>],
}

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

pub fn schema(kind: Kind, name: &str) -> Option<&'static Schema> {
    table(kind).find(kind, name)
}

/// The `config` block of a resource type's list. Its kind is [`Kind::Data`].
pub fn list_schema(name: &str) -> Option<&'static Schema> {
    LISTS.find(Kind::Data, name)
}

/// Whether an earlier release had the attribute at this dotted path, which today's lacks.
pub fn is_retired(type_name: &str, path: &str) -> bool {
    let entries = text::entries(include_str!("../data/retired.txt"));
    let entry = entries.iter().find(|(name, _)| *name == type_name);
    entry.is_some_and(|(_, entry)| entry.lines().skip(1).any(|line| line.trim() == path))
}

fn signature(name: &str) -> Option<&'static Signature> {
    static SIGNATURES: LazyLock<BTreeMap<&str, Signature>> = LazyLock::new(|| {
        let parse = |(name, entry)| Some((name, Signature::of(&text::parse_function(entry).ok()?)?));
        text::entries(include_str!("../data/functions.txt")).into_iter().filter_map(parse).collect()
    });
    SIGNATURES.get(name)
}

/// Sorted.
pub fn names(kind: Kind) -> impl ExactSizeIterator<Item = &'static str> {
    table(kind).entries.iter().map(|Entry(name, ..)| *name)
}

/// The `provider` block. Its kind is [`Kind::Data`], as it too is a configuration with no lifecycle.
pub fn provider() -> &'static Schema {
    PROVIDER.load(Kind::Data, 0)
}

/// A module's `provider_meta` block.
pub fn provider_meta() -> &'static Schema {
    PROVIDER.load(Kind::Data, 1)
}

/// The answer to [`tfplugin::Provider::type_of`].
pub fn type_of(subject: Subject) -> Option<&'static Type> {
    Some(match subject {
        Subject::Provider => &provider().ty,
        Subject::ProviderMeta => &provider_meta().ty,
        Subject::Resource(name) => &schema(Kind::Resource, name)?.ty,
        Subject::Identity(name) => &schema(Kind::Resource, name)?.identity.as_ref()?.ty,
        Subject::Data(name) => &schema(Kind::Data, name)?.ty,
        Subject::Ephemeral(name) => &schema(Kind::Ephemeral, name)?.ty,
        Subject::Action(name) => &schema(Kind::Action, name)?.ty,
        Subject::List(name) => &list_schema(name)?.ty,
        Subject::Parameter(name, position) => signature(name)?.parameters.get(position)?,
        Subject::Returned(name) => &signature(name)?.returns,
    })
}

fn table(kind: Kind) -> &'static Table {
    match kind {
        Kind::Resource => &RESOURCES,
        Kind::Data => &DATA_SOURCES,
        Kind::Ephemeral => &EPHEMERALS,
        Kind::Action => &ACTIONS,
    }
}

impl Table {
    fn find(&self, kind: Kind, name: &str) -> Option<&'static Schema> {
        let position = self.entries.binary_search_by_key(&name, |Entry(name, ..)| name).ok()?;
        Some(self.load(kind, position))
    }

    fn load(&self, kind: Kind, position: usize) -> &'static Schema {
        self.parsed[position].get_or_init(|| {
            self.entries[position].parse(kind).expect("the build script has parsed this very text").into()
        })
    }
}

impl Entry {
    fn parse(&self, kind: Kind) -> Option<Schema> {
        let Self(_, frame, within) = self;
        let widen = |range: &Range<u32>| range.start as usize..range.end as usize;
        let frame = zstd::decode_all(FRAMES.get(widen(frame))?).ok()?;
        text::parse_schema(kind, str::from_utf8(frame.get(widen(within))?).ok()?).ok()
    }
}
