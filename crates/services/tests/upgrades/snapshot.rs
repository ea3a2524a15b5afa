//! A sample of cases with the peer's answers, a line of JSON each, so that the quick test needs no peer.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde_json::Value as Json;
use tfplugin::Value;

use crate::case::{Case, schema};

fn file(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/upgrades/snapshots", &format!("{name}.jsonl")].iter().collect()
}

/// Keeps the last case of each kind, from an earlier schema version. The others test no code of the type's.
pub fn store(name: &str, answered: &[(Case, Value)]) {
    let mut lines = BTreeMap::new();
    for (case, theirs) in answered {
        if case.is_identity || case.version < schema(name).version {
            let line = serde_json::to_string(&(case, without_nulls(theirs))).expect("JSON") + "\n";
            let filling = case.origin.rsplit(", ").next();
            lines.insert((case.is_identity, case.version, case.is_flat, filling), line);
        }
    }
    if !lines.is_empty() {
        fs::write(file(name), lines.into_values().collect::<String>()).expect("the snapshot can be written");
    }
}

pub fn load(name: &str) -> Vec<(Case, Value)> {
    let parse = |line| {
        let (case, theirs): (Case, Json) = serde_json::from_str(line).expect("a case and an answer");
        let identity = schema(name).identity.as_ref().filter(|_| case.is_identity);
        let ty = identity.map_or(&schema(name).ty, |identity| &identity.ty);
        (case, ty.conform(theirs.into()))
    };
    fs::read_to_string(file(name)).unwrap_or_default().lines().map(parse).collect()
}

fn without_nulls(object: &Value) -> Json {
    let entries = object.entries().iter().filter(|(_, value)| !value.is_null());
    entries.map(|(name, value)| (name, value.to_json())).collect()
}
