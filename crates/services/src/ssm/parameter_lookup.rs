//! The data sources `aws_ssm_parameter` and `aws_ssm_parameters_by_path`.

use engine::{Context, Definition, JsonExt, call};
use planner::Rules;
use tfplugin::Value;

pub fn one() -> Definition {
    let insecure = |cx: &Context| (cx.text("type") != "SecureString").then(|| cx.text("value")).into();
    decrypting()
        .search(call("GetParameter").at("Parameter"))
        .derive("id", |cx| cx.found.text("Name").into())
        .derive("insecure_value", insecure)
}

pub fn by_path() -> Definition {
    decrypting()
        .search_all(call("GetParametersByPath").at("Parameters"))
        .derive("id", |cx| Value::from(cx.text("path")))
        .collects("arns", "ARN")
        .collects("names", "Name")
        .collects("types", "Type")
        .collects("values", "Value")
        .derive("recursive", |cx| cx.get("recursive").is_true().into())
}

fn decrypting() -> Definition {
    Definition::new(super::service("Parameter"))
        .planned_by(Rules::default().defaults_to("with_decryption", true))
}
