//! Writes `docs/types.md` from the types that are implemented.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::Result;
use catalog::Kind;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/types.md");
const KINDS: [(Kind, &str); 4] = [
    (Kind::Resource, "Resources"),
    (Kind::Data, "Data sources"),
    (Kind::Ephemeral, "Ephemeral resources"),
    (Kind::Action, "Actions"),
];

pub fn write() -> Result<()> {
    Ok(std::fs::write(PAGE, page()?)?)
}

fn page() -> Result<String> {
    let mut page = String::from(
        "# Types\n\n<!-- Written by `cargo xtask types`. Do not edit. -->\n\n\
         What tfaws implements of `hashicorp/aws`, by AWS's name for the service. Each was checked only on an \
         emulator.\n\n| Kind | Implemented | Served |\n|---|---|---|\n",
    );
    let mut by_service: BTreeMap<&str, [Vec<&str>; KINDS.len()]> = BTreeMap::new();
    for (column, (kind, title)) in KINDS.into_iter().enumerate() {
        writeln!(page, "| {title} | {} | {} |", services::names(kind).count(), catalog::names(kind).len())?;
        for ty in catalog::names(kind).filter_map(|name| services::find(kind, name)) {
            by_service.entry(ty.service()).or_default()[column].push(ty.name());
        }
    }
    for (service, columns) in by_service {
        writeln!(page, "\n## {}\n", if service.is_empty() { "No service" } else { service })?;
        for ((_, title), names) in KINDS.iter().zip(columns).filter(|(_, names)| !names.is_empty()) {
            writeln!(page, "- {title}: `{}`", names.join("`, `"))?;
        }
    }
    Ok(page)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_is_current() {
        assert!(std::fs::read_to_string(PAGE).unwrap() == page().unwrap(), "run `cargo xtask types`");
    }
}
