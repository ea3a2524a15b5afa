//! `aws_secretsmanager_tag`: one tag, on a secret that is managed elsewhere.

use engine::{Definition, Unique, call};

const KEY: &[&str] = &["secret_id", "key"];

pub fn define() -> Definition {
    let tag = || call("TagResource").under("Tags");
    super::define()
        .joined_key(KEY, ",")
        .located_by_shared("secret_id")
        .unique(Unique::Upsert(KEY))
        .create(tag())
        .read(super::describe().at("Tags"))
        .picked_by(&["key"])
        .update(tag().sends(&["value"]))
        .delete(call("UntagResource").member("key", "TagKeys"))
}
