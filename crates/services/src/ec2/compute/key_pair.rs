//! `aws_key_pair`.

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::{Bulk, Call, Definition, Unique, call};
use planner::Rules;
use serde_json::json;
use tfplugin::Value;

pub fn define() -> Definition {
    let service = super::service_tagging(|cx, input| input["Resources"] = json!([cx.text("key_pair_id")]));
    Definition::new(service)
        .planned_by(Rules::default().normalise("public_key", trimmed))
        .named_by("key_name", "KeyName")
        .located_by("arn")
        .tagged_as("key-pair")
        .generated_name("key_name", "terraform-")
        .unique(Unique::refused(&["key_name"], "InvalidKeyPair.Duplicate", describe().sends(&["key_name"])))
        .holds_no_data()
        .gone_on(&["InvalidKeyPair.NotFound"])
        .create(call("ImportKeyPair").adjust(&["public_key"], |cx, input| {
            input["PublicKeyMaterial"] = BASE64_STANDARD.encode(cx.text("public_key")).into();
        }))
        .read(describe())
        .in_bulk(Bulk::by_ids("DescribeKeyPairs", "KeyPairs.KeyName").through_filter("key-name"))
        .delete(call("DeleteKeyPair"))
        .upgrade(0, |state| state.insert("public_key", trimmed(state.get("public_key"))))
        // AWS returns the key with its name in place of its comment.
        .unreadable(&["public_key"])
        .derive("arn", |cx| super::own_arn(cx, "key-pair", cx.text("key_name")))
}

pub fn lookup() -> Definition {
    let search = describe().filter("tag:", "tags").member("key_pair_id", "KeyPairIds");
    Definition::new(super::service())
        .search(search.member("key_name", "KeyNames"))
        .member("id", "KeyPairId")
        .member("fingerprint", "KeyFingerprint")
        .derive("arn", |cx| super::own_arn(cx, "key-pair", cx.text("key_name")))
}

fn describe() -> Call {
    call("DescribeKeyPairs").at("KeyPairs")
}

fn trimmed(key: &Value) -> Value {
    key.text().trim().into()
}
