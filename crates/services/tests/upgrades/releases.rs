//! Makes up what an earlier release could have stored, from its own schemas.

use catalog::Kind;
use serde_json::{Map, Value as Json, json};
use tfplugin::proto::{IdentitySchemasReply, Message, SchemaReply};
use tfplugin::{Provider, Subject, Type};

use crate::case::{Case, identity_version};

/// For the attributes that an upgrade parses.
const SAMPLES: [(&str, &str); 4] = [
    ("date", "2030-01-01T00:00:00Z"),
    ("status", "Enabled"),
    ("storage_class", "GLACIER"),
    ("transition_default_minimum_object_size", "varies_by_storage_class"),
];

pub fn written() -> Vec<Case> {
    serde_json::from_str(include_str!("written.json")).expect("a list of cases")
}

pub async fn cases(binary: &str) -> Vec<Case> {
    let release = binary.rsplit("_v").next().and_then(|rest| rest.split('_').next()).expect("a version");
    let client = crate::launch(binary).await;
    let schemas = SchemaReply::decode(client.schema()).expect("a schema").resources;
    let identities = IdentitySchemasReply::decode(client.identity_schemas()).expect("identities").identities;
    let mut cases = Vec::new();
    for name in services::names(Kind::Resource) {
        let Some(ty) = client.type_of(Subject::Resource(name)) else { continue };
        for (filling, is_full) in [("full", true), ("zeros", false)] {
            let fill = |ty| Filler { is_full, count: 0 }.value("", ty);
            let state = Case {
                type_name: name.to_owned(),
                origin: format!("{release}, {filling}"),
                version: schemas[name].version,
                stored: fill(ty),
                ..Case::default()
            };
            // The CLI asks for an identity's upgrade only if its version is behind.
            let is_behind = |_: &&Type| identities[name].version < identity_version(name);
            if let Some(ty) = client.type_of(Subject::Identity(name)).filter(is_behind) {
                let version = identities[name].version;
                cases.push(Case { is_identity: true, version, stored: fill(ty), ..state.clone() });
            }
            // Version 3 no longer ran under Terraform 0.11. A flat state of a flow log crashes the peer.
            if release.starts_with("2.") && state.type_name != "aws_flow_log" {
                let mut flat = Map::new();
                flatten("", ty, &state.stored, &mut flat);
                cases.push(Case { is_flat: true, stored: flat.into(), ..state.clone() });
            }
            cases.push(state);
        }
    }
    client.shut_down().await.expect("the release exits");
    cases
}

struct Filler {
    /// Otherwise each scalar but the id is a zero, and only blocks have an element.
    is_full: bool,
    count: usize,
}

impl Filler {
    fn value(&mut self, name: &str, ty: &Type) -> Json {
        self.count += 1;
        let sample = SAMPLES.iter().find(|(attribute, _)| *attribute == name);
        match ty {
            Type::Object(_) if name == "timeouts" => Json::Null,
            Type::Object(attributes) => {
                attributes.iter().map(|(name, ty)| (name, self.value(name, ty))).collect()
            }
            Type::List(element) | Type::Set(element)
                if self.is_full || matches!(**element, Type::Object(_)) =>
            {
                json!([self.value(name, element)])
            }
            Type::List(_) | Type::Set(_) => json!([]),
            Type::Map(element) if self.is_full => json!({"a.key": self.value(name, element)}),
            Type::Map(_) => json!({}),
            Type::Bool => self.is_full.into(),
            Type::Number => if self.is_full { self.count } else { 0 }.into(),
            _ if !self.is_full && name != "id" => "".into(),
            // Digits, because some attributes hold a number as text.
            _ => sample.map_or(self.count.to_string(), |(_, text)| text.to_string()).into(),
        }
    }
}

fn flatten(key: &str, ty: &Type, value: &Json, flat: &mut Map<String, Json>) {
    let under =
        |name: &dyn ToString| format!("{key}.{}", name.to_string()).trim_start_matches('.').to_owned();
    match (ty, value) {
        (_, Json::Null) => {}
        (Type::Object(attributes), _) => {
            attributes.iter().for_each(|(name, ty)| flatten(&under(name), ty, &value[name], flat));
        }
        (Type::Map(element), Json::Object(entries)) => {
            flat.insert(under(&"%"), entries.len().to_string().into());
            entries.iter().for_each(|(name, item)| flatten(&under(name), element, item, flat));
        }
        (Type::List(element) | Type::Set(element), Json::Array(items)) => {
            flat.insert(under(&"#"), items.len().to_string().into());
            // A set's elements are keyed by their hashes.
            let first = if matches!(ty, Type::Set(_)) { 3_405_691_582_u64 } else { 0 };
            (first..).zip(items).for_each(|(index, item)| flatten(&under(&index), element, item, flat));
        }
        (_, Json::String(_)) => drop(flat.insert(key.to_owned(), value.clone())),
        _ => drop(flat.insert(key.to_owned(), value.to_string().into())),
    }
}
