//! The ways to name a function: by its name or its ARN, either perhaps followed by a version or an alias.

use engine::{Error, Result};
use planner::checks::{Outcome, matches};
use tfplugin::Value;

pub fn is_function() -> impl Fn(&Value) -> Outcome {
    const NAME: &str = concat!(
        r"^(arn:[\w-]+:lambda:)?([a-z]{2,4}-([a-z]+-){1,2}\d{1,2}:)?(\d{12}:)?(function:)?",
        r"[\w-]+(:(\$LATEST|[\w-]+))?$"
    );
    matches(NAME, "be a function's name or ARN")
}

pub fn is_qualifier() -> impl Fn(&Value) -> Outcome {
    matches(r"^[\w$-]+$", "hold only letters, digits and $ _ -")
}

/// A name means the function whose ARN ends in it. Two ARNs must be equal.
pub fn same_function(left: &Value, right: &Value) -> bool {
    let ends_in = |arn: &Value, name: &Value| {
        arn.text().split_once(":function:").is_some_and(|(_, end)| end == name.text())
    };
    left == right || ends_in(left, right) || ends_in(right, left)
}

/// Takes `NAME[:QUALIFIER]` apart, where the name may be an ARN.
pub fn split_qualifier(text: &str) -> Result<Value> {
    let colons_in_name = if text.starts_with("arn:") { 6 } else { 0 };
    let parts = text.rsplit_once(':').filter(|_| text.matches(':').count() > colons_in_name);
    match parts.map_or((text, None), |(name, qualifier)| (name, Some(qualifier))) {
        ("", _) | (_, Some("")) => Err(Error::Failed(format!("{text:?} is not FUNCTION_NAME[:QUALIFIER]."))),
        (name, qualifier) => {
            Ok(Value::object([("function_name", name.into()), ("qualifier", qualifier.into())]))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ARN: &str = "arn:aws:lambda:eu-west-1:123456789012:function:web";

    #[test]
    fn a_name_is_its_arn_but_not_another_version_or_account() {
        let same = |other: &str| same_function(&ARN.into(), &other.into());
        assert!(same("web"));
        assert!(!same("web:live") && !same("eb") && !same(&ARN.replace("1234", "4321")));
    }

    #[test]
    fn the_colons_of_an_arn_start_no_qualifier() {
        assert!(split_qualifier(ARN).unwrap().get("qualifier").is_null());
        let qualified = split_qualifier(&format!("{ARN}:live")).unwrap();
        assert_eq!((qualified.get("function_name").text(), qualified.get("qualifier").text()), (ARN, "live"));
        assert!(split_qualifier("web:").is_err());
    }
}
