//! Access policies, compared by meaning: AWS reorders and respells them.

use std::collections::BTreeSet;

use engine::{Arn, JsonExt};
use planner::{Rules, checks};
use serde_json::{Map, Value as Json, json};
use tfplugin::Value;

/// The rules of an attribute that holds a policy.
pub fn rules(rules: Rules, path: &str) -> Rules {
    rules.normalise(path, super::json::normalise).same_when(path, same)
}

/// For a policy that is required. Of two members with one name, AWS would heed only one.
pub fn check(policy: &Value) -> checks::Outcome {
    checks::must(policy.text().trim_start().starts_with('{'), "be a JSON object")?;
    checks::json(policy)?;
    checks::must(!super::json::repeats_a_key(policy.text()), "have no key twice in one object")
}

/// The normal form for where AWS insists that `Version` comes first.
pub fn version_first(policy: &Value) -> Value {
    let Ok(Json::Object(mut members)) = serde_json::from_str(policy.text()) else { return policy.clone() };
    let (Some(version), false) = (members.remove("Version"), members.is_empty()) else {
        return super::json::normalise(policy);
    };
    let rest = Json::Object(members).to_string();
    super::json::escape_markup(&rest.replacen('{', &format!(r#"{{"Version":{version},"#), 1)).into()
}

pub fn same(left: &Value, right: &Value) -> bool {
    let meaning = |policy: &Value| match policy.text().trim() {
        "" => Some(canonical(json!({}))),
        text => serde_json::from_str(text).ok().filter(Json::is_object).map(canonical),
    };
    meaning(left).is_some() && meaning(left) == meaning(right)
}

fn canonical(mut policy: Json) -> Json {
    let statements: BTreeSet<String> = policy.all("Statement").into_iter().map(statement).collect();
    policy["Statement"] = json!(statements);
    if policy["Version"].is_null() {
        policy["Version"] = "2008-10-17".into();
    }
    without_empty(policy)
}

fn statement(statement: &Json) -> String {
    let Json::Object(members) = statement else { return statement.to_string() };
    let members = members.iter().map(|(name, value)| {
        let value = match name.as_str() {
            "Action" | "NotAction" | "Resource" | "NotResource" => json!(texts(value)),
            "Principal" | "NotPrincipal" => principals(value),
            "Condition" => map_values(value, |keys| map_values(keys, |values| json!(texts(values)))),
            _ => value.clone(),
        };
        (name, value)
    });
    without_empty(members.collect()).to_string()
}

/// A lone value is a list of one, and a flag or a number is its text.
fn texts(values: &Json) -> BTreeSet<String> {
    let text = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    values.all("").into_iter().map(text).collect()
}

/// A deleted principal comes back as its unique id. That stays a difference, as a new namesake gets no access.
fn principals(value: &Json) -> Json {
    if value == "*" {
        return json!({"AWS": ["*"]});
    }
    let account_if_root = |name: String| match Arn::parse(&name) {
        Some(Arn { service: "iam", resource: "root", account, .. }) => account.to_owned(),
        _ => name,
    };
    map_values(value, |names| json!(texts(names).into_iter().map(account_if_root).collect::<BTreeSet<_>>()))
}

fn map_values(object: &Json, change: impl Fn(&Json) -> Json) -> Json {
    match object {
        Json::Object(members) => members.iter().map(|(name, value)| (name, change(value))).collect(),
        other => other.clone(),
    }
}

fn without_empty(mut object: Json) -> Json {
    let is_empty =
        |value: &Json| value == "" || value.is_null() || value.as_object().is_some_and(Map::is_empty);
    if let Some(members) = object.as_object_mut() {
        members.retain(|_, value| !is_empty(value));
    }
    object
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agree(left: Json, right: Json) -> bool {
        let policy =
            |statement| Value::from(json!({"Version": "2012-10-17", "Statement": statement}).to_string());
        same(&policy(left), &policy(right))
    }

    #[test]
    fn what_aws_rewrites_means_the_same() {
        assert!(agree(json!({"Action": "a"}), json!([{"Sid": "", "Action": ["a"]}])));
        assert!(agree(
            json!([{"Action": ["a", "b"]}, {"Action": "c"}]),
            json!([{"Action": "c"}, {"Action": ["b", "a"]}])
        ));
        let root = json!({"Principal": {"AWS": "arn:aws:iam::123456789012:root"}});
        assert!(agree(json!({"Principal": {"AWS": ["123456789012"]}}), root));
        assert!(agree(
            json!({"Condition": {"Bool": {"k": false}}}),
            json!({"Condition": {"Bool": {"k": ["false"]}}})
        ));
        assert!(same(&r#"{"Statement":[]}"#.into(), &r#"{"Version":"2008-10-17","Statement":[]}"#.into()));
    }

    #[test]
    fn a_repeated_key_is_refused_at_any_depth() {
        assert!(check(&r#"{"Condition": {"Bool": {"a": 1}, "Bool": {"b": 2}}}"#.into()).is_err());
        assert!(check(&r#"{"a": "\":\\", "b": {"a": "x:y"}}"#.into()).is_ok());
    }

    #[test]
    fn a_change_of_access_does_not() {
        assert!(!agree(json!({"Effect": "Allow"}), json!({"Effect": "Deny"})));
        assert!(!agree(json!({"Action": "a"}), json!({"NotAction": "a"})));
        assert!(!agree(
            json!({"Principal": {"AWS": "arn:aws:iam::1:role/a"}}),
            json!({"Principal": {"AWS": "AROAX"}})
        ));
        assert!(!agree(json!({"Principal": {"AWS": "*"}}), json!({"Principal": {"Service": "*"}})));
        assert!(!agree(json!({"Condition": {"StringEquals": {"k": ""}}}), json!({})));
        assert!(!same(&"not JSON".into(), &"not JSON either".into()));
    }
}
