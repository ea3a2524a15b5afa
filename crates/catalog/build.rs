//! Turns `data/` into the protocol's ready-made replies, and into compressed text with an index.

// The library's own modules, of which this script needs only a part.
#[allow(dead_code, unused_imports)]
#[path = "src"]
mod library {
    pub mod schema;
    pub mod text;
    pub mod wire;
}

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use library::schema::{self, Kind};
use library::{text, wire};
use tfplugin::proto::{self, Message};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Large enough to compress well, and small enough to unpack in a tenth of a millisecond.
const FRAME_BYTES: usize = 64 << 10;
const COMPRESSION_LEVEL: i32 = 12;
/// Our only additions to the peer's interface.
const OWN_ARGUMENTS: [&str; 1] = ["  recreate_in_place set(string) optional"];

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=data");
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    let mut identities = proto::IdentitySchemasReply::default();
    fs::write(out.join("schema.pb"), schema_reply(&mut identities)?.encode_to_vec())?;
    fs::write(out.join("identities.pb"), identities.encode_to_vec())?;

    let mut frames = Vec::new();
    let mut tables = String::new();
    for file in ["provider", "resources", "data_sources", "ephemerals", "lists", "actions"] {
        tables += &table(file, &mut frames)?;
    }
    fs::write(out.join("frames.zst"), frames)?;
    Ok(fs::write(out.join("tables.rs"), tables)?)
}

fn read(file: &str) -> Result<String> {
    let text = fs::read_to_string(format!("data/{file}.txt"))?;
    Ok(if file == "provider" { with_own_arguments(&text) } else { text })
}

/// The provider block comes first in its file, and its fields are sorted.
fn with_own_arguments(text: &str) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    for argument in OWN_ARGUMENTS {
        let place = lines.iter().position(|line| line.starts_with("  ") && *line > argument);
        lines.insert(place.unwrap_or(lines.len()), argument);
    }
    lines.join("\n") + "\n"
}

fn schema_reply(identities: &mut proto::IdentitySchemasReply) -> Result<proto::SchemaReply> {
    let mut schemas = |file| -> Result<BTreeMap<String, proto::Schema>> {
        let mut found = BTreeMap::new();
        for (name, entry) in text::entries(&read(file)?) {
            // The kind has no bearing on what is served.
            let schema = text::parse_schema(Kind::Resource, entry)?;
            found.insert(name.to_owned(), wire::schema(&schema));
            if let Some(identity) = &schema.identity {
                identities.identities.insert(name.to_owned(), wire::identity(identity));
            }
        }
        Ok(found)
    };
    let mut functions = BTreeMap::new();
    for (name, entry) in text::entries(&read("functions")?) {
        functions.insert(name.to_owned(), text::parse_function(entry)?);
    }
    let action = |(name, schema)| (name, proto::ActionSchema { schema: Some(schema) });
    let mut own = schemas("provider")?;
    Ok(proto::SchemaReply {
        provider: own.remove("provider"),
        provider_meta: own.remove("provider_meta"),
        resources: schemas("resources")?,
        data_sources: schemas("data_sources")?,
        ephemerals: schemas("ephemerals")?,
        lists: schemas("lists")?,
        actions: schemas("actions")?.into_iter().map(action).collect(),
        functions,
        capabilities: Some(proto::ServerCapabilities {
            plan_destroy: true,
            get_provider_schema_optional: true,
            move_resource_state: true,
            generate_resource_config: true,
        }),
        diagnostics: Vec::new(),
    })
}

/// Appends a file's text to `frames`, and gives the source of its `Table`.
fn table(file: &str, frames: &mut Vec<u8>) -> Result<String> {
    let content = read(file)?;
    let entries = text::entries(&content);
    if !entries.is_sorted_by(|(before, _), (after, _)| before < after) {
        return Err(format!("data/{file}.txt is not sorted").into());
    }
    let mut rows = String::new();
    let mut waiting = entries.iter().peekable();
    while waiting.peek().is_some() {
        let (mut plain, mut members) = (String::new(), Vec::new());
        while let Some((name, entry)) = waiting.next_if(|_| plain.len() < FRAME_BYTES) {
            members.push((name, plain.len()..plain.len() + entry.len()));
            plain += entry;
        }
        let start = frames.len();
        frames.extend(zstd::bulk::compress(plain.as_bytes(), COMPRESSION_LEVEL)?);
        for (name, within) in members {
            writeln!(rows, "Entry({name:?}, {:?}, {within:?}),", start..frames.len())?;
        }
    }
    let (table, count) = (file.to_uppercase(), entries.len());
    Ok(format!(
        "static {table}_PARSED: [OnceLock<Box<Schema>>; {count}] = [const {{ OnceLock::new() }}; {count}];\n\
         static {table}: Table = Table {{ parsed: &{table}_PARSED, entries: &[\n{rows}] }};\n"
    ))
}
