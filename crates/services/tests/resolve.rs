//! Invariant 2, no silent argument: every type resolves against the catalog and the API models.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use aws_client::model::{self, Shape};
use catalog::Kind;
use regex_lite::Regex;

#[test]
fn every_argument_is_sent_read_back_and_updatable() {
    let mut faults = Vec::new();
    for kind in [Kind::Resource, Kind::Data, Kind::Ephemeral, Kind::Action] {
        for name in services::names(kind) {
            let ty = services::find(kind, name).unwrap_or_else(|| panic!("the catalog has no {name}"));
            faults.extend(ty.audit().into_iter().map(|fault| format!("{name}: {fault}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The words of documents that AWS holds as text, which no model describes.
const IN_DOCUMENTS: &str =
    "Action Audit AWS Condition Deidentify Effect Id Principal Resource Sid Statement StringEquals Version";

/// The audit sees declarations. This covers the names that hooks spell out.
#[test]
fn hooks_name_only_operations_and_members_that_exist() {
    let operation = Regex::new(r#"\bcall\("(\w+)"[,)](?:\.of\("([\w-]+)"\))?"#).unwrap();
    let any_word = Regex::new(r#""([A-Z]\w+)""#).unwrap();
    let member =
        Regex::new(r#""([A-Z]\w+)": |[\w\])]\["([A-Z]\w+)"\]|\.(?:text|all|at)\("([A-Z][\w.]+)"\)"#).unwrap();
    let mut faults = Vec::new();
    for folder in children(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).filter(|path| path.is_dir()) {
        let own = folder.file_name().unwrap().to_str().unwrap().replace('_', "-");
        if model::service(&own).is_none() {
            continue;
        }
        let source = source_of(&folder);
        let mut services = BTreeSet::from([own.clone()]);
        for found in operation.captures_iter(&source) {
            let service = found.get(2).map_or(own.as_str(), |other| other.as_str());
            services.insert(service.to_owned());
            if model::service(service).and_then(|model| model.operation(&found[1])).is_none() {
                faults.push(format!("{service} has no operation {}", &found[1]));
            }
        }
        let (mut members, mut seen) = (BTreeSet::new(), BTreeSet::new());
        for model in services.iter().filter_map(|service| model::service(service)) {
            let operations = any_word.captures_iter(&source).filter_map(|word| model.operation(&word[1]));
            let shapes = operations.flat_map(|operation| [operation.input(), operation.output()]).flatten();
            shapes.for_each(|shape| collect_members(shape, &mut members, &mut seen));
        }
        let paths = member.captures_iter(&source).filter_map(|found| found.iter().skip(1).flatten().next());
        members.extend(IN_DOCUMENTS.split(' '));
        // What follows is a key of a map.
        let names = paths.flat_map(|path| path.as_str().split('.').take_while(|name| *name != "Attributes"));
        let unknown = names.filter(|name| !members.contains(name));
        faults.extend(unknown.map(|name| format!("no operation that {own} calls has a member {name}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path())
}

fn source_of(path: &Path) -> String {
    if path.is_dir() {
        return children(path).map(|child| source_of(&child)).collect();
    }
    std::fs::read_to_string(path).unwrap().split("#[cfg(test)]").next().unwrap().to_owned()
}

fn collect_members(
    shape: Shape,
    members: &mut BTreeSet<&'static str>,
    seen: &mut BTreeSet<Vec<&'static str>>,
) {
    if let Some(element) = shape.element() {
        return collect_members(element, members, seen);
    }
    // Two services may give one name to different shapes.
    if seen.insert(shape.members().map(|(name, _)| name).chain([shape.name()]).collect()) {
        for (name, member) in shape.members() {
            members.insert(name);
            collect_members(member, members, seen);
        }
    }
}
