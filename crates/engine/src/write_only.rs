//! Keeps write-only values from a CLI that would store them.

use catalog::Schema;
use tfplugin::{Diagnostic, Value};

/// An error for each write-only argument that is set. A CLI before 1.11 takes one for a plain argument.
pub fn refuse_write_only(schema: &Schema, config: &Value) -> Vec<Diagnostic> {
    let refusal = |path: String| {
        let detail = format!("{path} is write-only, which needs Terraform or OpenTofu 1.11 or later.");
        Diagnostic::error("Write-only argument not allowed", detail).at(crate::paths::root(&path))
    };
    let paths = schema.all_fields().into_iter().filter(|(_, field)| field.write_only).map(|(path, _)| path);
    paths.filter(|path| is_written(config, path)).map(refusal).collect()
}

fn is_written(value: &Value, path: &str) -> bool {
    match (value, path.split_once('.')) {
        (Value::List(elements), _) => elements.iter().any(|element| is_written(element, path)),
        (Value::Map(_), Some((name, rest))) => is_written(value.get(name), rest),
        (Value::Map(_), None) => !value.get(path).is_null(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use catalog::Kind;
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_written_value_is_refused_and_it_is_not_quoted() {
        let schema = catalog::schema(Kind::Resource, "aws_ssm_parameter").unwrap();
        assert_eq!(refuse_write_only(schema, &json!({"value": "a", "value_wo": null}).into()), []);
        let refusals = refuse_write_only(schema, &json!({"value_wo": "hunter2"}).into());
        assert_eq!(refusals[0].path, "value_wo".into());
        assert!(!refusals[0].detail.contains("hunter2"));
        assert!(is_written(&json!({"rule": [{}, {"key_wo": "a"}]}).into(), "rule.key_wo"));
    }
}
