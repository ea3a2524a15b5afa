//! The provider's functions, such as `provider::aws::arn_parse`.

use engine::Arn;
use tfplugin::Value;

/// No error repeats an argument, which may be sensitive.
pub fn call(name: &str, arguments: &[Value]) -> Result<Value, String> {
    let arguments: Vec<&str> = arguments.iter().map(Value::text).collect();
    match (name, &arguments[..]) {
        ("arn_build", parts @ [_, _, _, _, _]) => Ok(format!("arn:{}", parts.join(":")).into()),
        ("arn_parse", [arn]) => arn_parse(arn),
        ("trim_iam_role_path", [arn]) => trim_iam_role_path(arn),
        ("user_agent", [product, version, comment]) => user_agent(product, version, comment),
        _ => Err(format!("tfaws has no function {name} with {} arguments", arguments.len())),
    }
}

fn parse(text: &str) -> Result<Arn<'_>, &'static str> {
    Arn::parse(text)
        .ok_or("the argument is not an ARN, such as arn:PARTITION:SERVICE:REGION:ACCOUNT:RESOURCE")
}

fn arn_parse(text: &str) -> Result<Value, String> {
    let Arn { partition, service, region, account, resource } = parse(text)?;
    let parts = [
        ("partition", partition),
        ("service", service),
        ("region", region),
        ("account_id", account),
        ("resource", resource),
    ];
    Ok(Value::object(parts.map(|(name, part)| (name, part.into()))))
}

fn trim_iam_role_path(text: &str) -> Result<Value, String> {
    let Arn { partition, service, region, account, resource } = parse(text)?;
    let name = resource.strip_prefix("role/").and_then(|path| path.rsplit('/').next());
    match (service, region, name) {
        ("iam", "", Some(name)) => Ok(format!("arn:{partition}:iam::{account}:role/{name}").into()),
        _ => Err("the argument is not a role's ARN, such as arn:PARTITION:iam::ACCOUNT:role/NAME".to_owned()),
    }
}

fn user_agent(product: &str, version: &str, comment: &str) -> Result<Value, String> {
    if product.is_empty() {
        return Err("product_name must not be empty".to_owned());
    }
    let version = if version.is_empty() { String::new() } else { format!("/{version}") };
    let comment = if comment.is_empty() { String::new() } else { format!(" ({comment})") };
    Ok(format!("{product}{version}{comment}").into())
}
