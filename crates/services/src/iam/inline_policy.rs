//! `aws_iam_role_policy`, its twins for users and groups, and `aws_iam_role_policies`.

use engine::{Definition, JsonExt, Unique, call};
use planner::{Rules, checks};
use serde_json::json;
use tfplugin::Value;

use super::holder::{GROUP, Holder, ROLE, USER};
use crate::common::policy;

pub fn of_role() -> Definition {
    let rules = super::check_names(rules(), &["name", "name_prefix"]).check("role", role_name);
    define(&ROLE, &["role", "name"])
        .planned_by(rules)
        .listed_by(call(ROLE.list_inline).at("PolicyNames"))
        .listed_as(|cx, name| json!({"role": cx.text("role_name"), "name": name.text("")}).into())
}

pub fn of_user() -> Definition {
    define(&USER, &["user", "name"])
}

pub fn of_group() -> Definition {
    define(&GROUP, &["group", "name"])
}

pub fn plural() -> Definition {
    Definition::new(super::service(None))
        .planned_by(Rules::default().check("role_name", role_name))
        .search(call(ROLE.list_inline))
}

fn define(holder: &'static Holder, key: &'static [&'static str]) -> Definition {
    Definition::new(super::service(None))
        .planned_by(rules())
        .joined_key(key, ":")
        .unlocated()
        .generated_name("name", "terraform-")
        .unique(Unique::Upsert(key))
        .gone_on(super::NOT_FOUND)
        .create(holder.patient_call(holder.put_inline))
        .read(call(holder.get_inline).reads(&["policy"]))
        .update(call(holder.put_inline).sends(&["policy"]))
        .delete(call(holder.delete_inline).tolerate("NoSuchEntity"))
        .member(key[0], holder.member)
        .member("name", "PolicyName")
        .member("policy", "PolicyDocument")
        .convert("policy", Value::to_json, |held| policy::version_first(&super::decode_policy(held)))
}

fn rules() -> Rules {
    Rules::default()
        .normalise("policy", policy::version_first)
        .same_when("policy", policy::same)
        .check("policy", policy::check)
}

fn role_name(name: &Value) -> checks::Outcome {
    checks::must(!name.text().starts_with("arn:"), "be a role's name, and not its ARN")?;
    super::name(name)
}
