//! `aws_cognito_user_pool_client`, and its data sources.

use engine::{Context, Definition, JsonExt, Unique, call, ids};
use planner::Rules;
use planner::checks::{self, matches};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

const UNITS: &str = "token_validity_units";
const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;

pub fn define() -> Definition {
    both()
        .planned_by(rules())
        .imported_by(ids::split(&["user_pool_id", "id"], "/"))
        .unlocated()
        .unique(Unique::Not)
        .create(call("CreateUserPoolClient").at("UserPoolClient").adjust(&[], without_zeros))
        .update(
            call("UpdateUserPoolClient")
                .except(&["generate_secret", "user_pool_id"])
                .sends_all()
                .adjust(&[], without_zeros),
        )
        .delete(call("DeleteUserPoolClient"))
        .unreadable(&["generate_secret"])
        .derive_several(&[], zeros)
        .derive(UNITS, units)
}

pub fn lookup() -> Definition {
    both().as_data_source().derive("generate_secret", |_| Value::Null)
}

pub fn plural() -> Definition {
    super::definition()
        .search_all(call("ListUserPoolClients").at("UserPoolClients"))
        .collects("client_ids", "ClientId")
        .collects("client_names", "ClientName")
        .derive("id", |cx| cx.get("user_pool_id").clone())
}

fn both() -> Definition {
    super::definition()
        .identified_by("ClientId")
        .within(&["user_pool_id"])
        .read(call("DescribeUserPoolClient").at("UserPoolClient"))
}

fn rules() -> Rules {
    let names = ["callback_urls", "default_redirect_uri", "logout_urls", "supported_identity_providers"];
    let rules = Rules::default()
        .check("name", matches(r"[\w\s+=,.@-]", "hold letters, digits, spaces or _+=,.@-"))
        .validate(|config| check_lifetime(config, "access_token", "hours", 300..=DAY, "5 minutes to 1 day"))
        .validate(|config| check_lifetime(config, "id_token", "hours", 300..=DAY, "5 minutes to 1 day"))
        .validate(|config| {
            check_lifetime(config, "refresh_token", "days", HOUR..=3650 * DAY, "1 hour to 10 years")
        });
    let lifetimes = ["access_token_validity", "id_token_validity", "refresh_token_validity"];
    let rules = lifetimes.iter().fold(rules, |rules, name| rules.unchecked(name));
    names.iter().fold(rules, |rules, name| rules.check(name, matches(r"\S", "not be blank")))
}

fn check_lifetime(
    config: &Value,
    token: &str,
    default_unit: &str,
    seconds: std::ops::RangeInclusive<i64>,
    in_words: &str,
) -> Result<(), Diagnostic> {
    let attribute = format!("{token}_validity");
    let (amount, unit) = (config.get(&attribute), config.get(UNITS).first().get(token));
    let unit = match if unit.is_null() { default_unit } else { unit.text() } {
        "seconds" => 1,
        "minutes" => 60,
        "hours" => HOUR,
        "days" => DAY,
        "" if !unit.is_unknown() => 0,
        _ => return Ok(()),
    };
    let is_known = !amount.is_null() && !amount.is_unknown() && !config.get(UNITS).is_unknown();
    if is_known && !seconds.contains(&amount.int().saturating_mul(unit)) {
        return Err(checks::invalid(&attribute, format!("In its unit, it must come to {in_words}.")));
    }
    Ok(())
}

/// The state holds zeros for what is unset, and AWS refuses them.
fn without_zeros(cx: &Context, input: &mut Json) {
    if let Some(members) = input.as_object_mut() {
        members.retain(|_, value| value.is_boolean() || value.is_object() || Value::from(&*value).is_set());
    }
    // Leaving the units out would keep them.
    if cx.prior.get(UNITS).is_set() && !cx.get(UNITS).is_set() {
        input["TokenValidityUnits"] = default_units();
    }
}

fn default_units() -> Json {
    json!({"AccessToken": "hours", "IdToken": "hours", "RefreshToken": "days"})
}

/// What the peer stores for each of these when AWS gives none.
fn zeros(cx: &Context) -> Value {
    let zeros = Value::from(json!({
        "access_token_validity": 0,
        "allowed_oauth_flows": [],
        "allowed_oauth_flows_user_pool_client": false,
        "allowed_oauth_scopes": [],
        "callback_urls": [],
        "client_secret": "",
        "default_redirect_uri": "",
        "explicit_auth_flows": [],
        "id_token_validity": 0,
        "logout_urls": [],
        "prevent_user_existence_errors": "",
        "read_attributes": [],
        "supported_identity_providers": [],
        "write_attributes": [],
    }));
    Value::object(zeros.entries().clone().into_iter().filter(|(name, _)| cx.get(name).is_null()))
}

fn units(cx: &Context) -> Value {
    let held = cx.found.at("TokenValidityUnits");
    let is_unset = *held == json!({}) || (*held == default_units() && !cx.prior.get(UNITS).is_set());
    if is_unset { Value::List(Vec::new()) } else { cx.get(UNITS).clone() }
}
