//! `aws_iam_user_ssh_key` and its data source.

use engine::{Context, Definition, JsonExt, Unique, call, ids};
use planner::Rules;
use tfplugin::Value;

use super::holder::USER;

pub fn define() -> Definition {
    let rules = Rules::default().ignore_if("public_key", |change| {
        let encoding = change.get("encoding");
        change.old.is_set() && bare(change.old, &encoding) == bare(change.new, &encoding)
    });
    Definition::new(super::service(None))
        .planned_by(rules)
        .identified_by("SSHPublicKeyId")
        .within(&["username"])
        .imported_by(ids::split(&["username", "id", "encoding"], ":"))
        .unlocated()
        .unique(Unique::Not)
        .gone_on(super::NOT_FOUND)
        .create(USER.patient_call("UploadSSHPublicKey").at("SSHPublicKey").implies(&["encoding"]))
        .read(call("GetSSHPublicKey").at("SSHPublicKey").along_with(&["encoding"]))
        .update(call("UpdateSSHPublicKey").sends(&["status"]))
        .delete(call("DeleteSSHPublicKey"))
        .unreadable(&["encoding"])
        .member("public_key", "SSHPublicKeyBody")
        .derive("public_key", without_comment)
}

pub fn lookup() -> Definition {
    Definition::new(super::service(None))
        .search(call("GetSSHPublicKey").at("SSHPublicKey"))
        .member("id", "SSHPublicKeyId")
        .derive("public_key", without_comment)
}

fn without_comment(cx: &Context) -> Value {
    match cx.text("encoding") {
        "SSH" => bare(&cx.found.text("SSHPublicKeyBody").into(), cx.get("encoding")).into(),
        _ => cx.found.text("SSHPublicKeyBody").into(),
    }
}

/// AWS drops the comment at the end of a key in SSH's form.
fn bare(key: &Value, encoding: &Value) -> String {
    let key = key.text().trim_matches('\n');
    match encoding.text() {
        "SSH" => key.split(' ').take(2).collect::<Vec<_>>().join(" "),
        _ => key.to_owned(),
    }
}
