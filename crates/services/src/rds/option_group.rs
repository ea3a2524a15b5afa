//! `aws_db_option_group`.

use engine::{Context, Definition, JsonExt, Unique, call};
use planner::checks::{length, matches};
use planner::{Rules, is_set};
use serde_json::{Value as Json, json};
use tfplugin::Value;

/// What AWS returns in place of a password.
const MASKED: &str = "****";

pub fn define() -> Definition {
    let rules = Rules::default()
        .check("name", super::checks::identifier())
        .check("name", length(1..=255))
        .check("name_prefix", matches("^[a-z](-?[0-9a-z])*-?$", "be a to z, digits and single hyphens"))
        .check("name_prefix", length(1..=229));
    let describe = || call("DescribeOptionGroups").at("OptionGroupsList");
    let modify = call("ModifyOptionGroup")
        .sends(&["option"])
        .with("ApplyImmediately", true)
        .adjust(&["option"], add_changes);
    let delete = call("DeleteOptionGroup")
        .when(is_set("skip_destroy").not())
        .blocked_by("InvalidOptionGroupStateFault");
    Definition::new(super::service())
        .planned_by(rules)
        .named_by("name", "OptionGroupName")
        .generated_name("name", "terraform-")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "OptionGroupAlreadyExistsFault", describe().sends(&["name"])))
        .holds_no_data()
        .gone_on(&["OptionGroupNotFoundFault"])
        .create(call("CreateOptionGroup"))
        .read(describe())
        .update(modify)
        .delete(delete)
        .with(super::database::may_skip_destroy)
        .derive("option", |cx| cx.found.all("Options").into_iter().map(|held| as_stored(cx, held)).collect())
}

fn add_changes(cx: &Context, input: &mut Json) {
    // Unlike what is sent, the state holds zeros for what is unset.
    let forms = |options: &Value| options.items().iter().map(to_aws).collect::<Vec<_>>();
    let (old, new) = (forms(cx.prior.get("option")), forms(cx.get("option")));
    let is_dropped = |option: &&Json| new.iter().all(|kept| kept["OptionName"] != option["OptionName"]);
    let removed: Vec<&str> = old.iter().filter(is_dropped).map(|option| option.text("OptionName")).collect();
    let included: Vec<&Json> = new.iter().filter(|option| !old.contains(option)).collect();
    if !included.is_empty() {
        input["OptionsToInclude"] = json!(included);
    }
    if !removed.is_empty() {
        input["OptionsToRemove"] = json!(removed);
    }
}

fn to_aws(option: &Value) -> Json {
    let mut sent = json!({});
    for (attribute, member) in [
        ("db_security_group_memberships", "DBSecurityGroupMemberships"),
        ("option_name", "OptionName"),
        ("port", "Port"),
        ("version", "OptionVersion"),
        ("vpc_security_group_memberships", "VpcSecurityGroupMemberships"),
    ] {
        if option.get(attribute).is_set() {
            sent[member] = option.get(attribute).to_json();
        }
    }
    let setting = |it: &Value| json!({"Name": it.get("name").text(), "Value": it.get("value").text()});
    if option.get("option_settings").is_set() {
        sent["OptionSettings"] = option.get("option_settings").items().iter().map(setting).collect();
    }
    sent
}

/// AWS returns a port, a version and every setting, whether or not they were given. Its defaults do not count.
fn as_stored(cx: &Context, held: &Json) -> Value {
    let mut options = cx.prior.get("option").items().iter();
    let stored = options.find(|it| it.get("option_name").text() == held.text("OptionName"));
    let stored = stored.unwrap_or(&Value::Null);
    let setting = |held: &Json| {
        let mut settings = stored.get("option_settings").items().iter();
        let value = match settings.find(|given| given.get("name").text() == held.text("Name")) {
            Some(given) if held["Value"] == MASKED => given.get("value").text(),
            None if held.text("Value") == held.text("DefaultValue") => return None,
            _ => held.text("Value"),
        };
        Some(json!({"name": held["Name"], "value": value}))
    };
    let settings: Json = held.all("OptionSettings").into_iter().filter_map(setting).collect();
    json!({
        "db_security_group_memberships": held.all("DBSecurityGroupMemberships.DBSecurityGroupName"),
        "option_name": held["OptionName"],
        "option_settings": settings,
        "port": held["Port"].as_i64().filter(|_| stored.get("port").is_set()).unwrap_or(0),
        "version": if stored.get("version").is_set() { held.text("OptionVersion") } else { "" },
        "vpc_security_group_memberships": held.all("VpcSecurityGroupMemberships.VpcSecurityGroupId"),
    })
    .into()
}
