//! `aws_elasticache_user`, and its data source.

use engine::{Context, Definition, JsonExt, Unique, call};
use planner::Rules;
use serde_json::{Value as Json, json};
use tfplugin::Value;

const MODE: &str = "authentication_mode";
const SIGN_IN: &[&str] = &[MODE, "no_password_required", "passwords", "passwords_wo", "passwords_wo_version"];

pub fn define() -> Definition {
    let describe = || call("DescribeUsers").at("Users");
    let modify = || call("ModifyUser").blocked_by("InvalidUserState").then_wait();
    Definition::new(super::service())
        .planned_by(Rules::default().ignore_case("engine").validate(super::settings::warn_of_capitals))
        .named_by("user_id", "UserId")
        .located_by("arn")
        .unique(Unique::refused(&["user_id"], "UserAlreadyExists", describe().sends(&["user_id"])))
        .holds_no_data()
        .gone_on(&["UserNotFound"])
        .status(super::user_group::STATUS)
        .create(call("CreateUser").adjust(SIGN_IN, add_sign_in))
        .read(describe())
        .update(modify().sends_changed(&["access_string", "engine"]))
        .update(modify().sends(SIGN_IN).adjust(SIGN_IN, add_sign_in).tolerate(super::settings::NOTHING_TO_DO))
        .delete(call("DeleteUser").blocked_by("InvalidUserState").then_wait())
        .unreadable(&["no_password_required", "passwords", "passwords_wo_version"])
        .derive("access_string", access)
        .derive(MODE, mode)
}

pub fn lookup() -> Definition {
    let search = call("DescribeUsers").at("Users").sends(&["user_id"]);
    Definition::new(super::service())
        .named_by("user_id", "UserId")
        .gone_on(&["UserNotFound"])
        .search(search)
        // The peer's schema lets what it returns be written, to no effect.
        .read_only(&["access_string", "authentication_mode.password_count", "authentication_mode.type"])
        .read_only(&["engine", "user_name"])
        .local(&["no_password_required", "passwords"])
        .member(MODE, "Authentication")
}

/// The block stays in the state when it is left out, and must then not contradict the other arguments.
fn add_sign_in(cx: &Context, input: &mut Json) {
    if cx.is_configured(MODE) {
        input["AuthenticationMode"] = json!({"Type": cx.text("authentication_mode.type")});
        if cx.get("authentication_mode.passwords").is_set() {
            input["AuthenticationMode"]["Passwords"] = cx.get("authentication_mode.passwords").to_json();
        }
    }
    if cx.get("passwords").is_set() {
        input["Passwords"] = cx.get("passwords").to_json();
    } else if cx.get("passwords_wo").is_set() {
        input["Passwords"] = json!([cx.text("passwords_wo")]);
    }
    if cx.creating || cx.changed("no_password_required") {
        input["NoPasswordRequired"] = cx.get("no_password_required").is_true().into();
    }
}

/// AWS spells out that a user starts with no commands.
fn access(cx: &Context) -> Value {
    let (stored, held) = (cx.prior.get("access_string").text(), cx.found.text("AccessString"));
    if rules_of(stored) == rules_of(held) { stored } else { held }.into()
}

fn rules_of(access: &str) -> Vec<&str> {
    let mut rules: Vec<&str> = access.split_whitespace().collect();
    let first_command = rules.iter().position(|rule| rule.starts_with(['+', '-']));
    if let Some(first) = first_command.filter(|first| rules[*first] == "-@all") {
        rules.remove(first);
    }
    rules
}

/// AWS returns as `no-password` what it takes as `no-password-required`.
fn mode(cx: &Context) -> Value {
    let kind = match (cx.found.text("Authentication.Type"), cx.prior.at("authentication_mode.type").text()) {
        ("no-password", stored @ "no-password-required") => stored,
        (held, _) => held,
    };
    let count = cx.found.at("Authentication.PasswordCount").as_i64().unwrap_or_default();
    let passwords = cx.prior.at("authentication_mode.passwords").to_json();
    json!([{"password_count": count, "passwords": passwords, "type": kind}]).into()
}

#[cfg(test)]
mod tests {
    use super::rules_of;

    #[test]
    fn only_a_leading_denial_changes_nothing() {
        assert_eq!(rules_of("on ~app:* +@read"), rules_of("on ~app:* -@all +@read"));
        assert_ne!(rules_of("on ~* +@read"), rules_of("on ~* +@read -@all"));
    }
}
