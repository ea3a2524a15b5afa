//! The sensitive values in two plans. A copy of one, as in `tags_all`, carries no mark and must be hidden too.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::values::Marked;

/// A shorter secret, such as `1`, would be found in almost anything.
const SHORTEST_PART: usize = 4;

#[derive(Default)]
pub struct Secrets(BTreeSet<String>);

impl Secrets {
    pub fn add(&mut self, marked: Marked) {
        match (marked.sensitive, marked.value) {
            (Json::Bool(true), value) => self.add_whole(value),
            (_, Json::Object(_)) => marked.keys().for_each(|key| self.add(marked.at(key))),
            _ => (0..marked.len()).for_each(|index| self.add(marked.at(index))),
        }
    }

    fn add_whole(&mut self, value: &Json) {
        match value {
            Json::String(text) if !text.is_empty() => {
                // As it would stand inside a JSON document, such as a policy.
                let quoted = value.to_string();
                self.0.extend([text.clone(), quoted[1..quoted.len() - 1].to_owned()]);
            }
            Json::Number(number) => _ = self.0.insert(number.to_string()),
            Json::Array(items) => items.iter().for_each(|item| self.add_whole(item)),
            Json::Object(entries) => entries.values().for_each(|item| self.add_whole(item)),
            _ => {}
        }
    }

    pub fn are_in_text(&self, text: &str) -> bool {
        self.0.contains(text)
            || self.0.iter().any(|secret| secret.len() >= SHORTEST_PART && text.contains(secret))
    }

    pub fn are_in(&self, value: &Json) -> bool {
        match value {
            Json::String(text) => self.are_in_text(text),
            Json::Number(number) => self.are_in_text(&number.to_string()),
            Json::Array(items) => items.iter().any(|item| self.are_in(item)),
            Json::Object(entries) => {
                entries.iter().any(|(key, item)| self.are_in_text(key) || self.are_in(item))
            }
            _ => false,
        }
    }
}
