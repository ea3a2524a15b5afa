//! The groups of engine parameters of RDS, ElastiCache and Redshift.

use engine::{Call, Context, Definition, JsonExt, Result, Unique, call, minutes};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const MOST_IN_A_CALL: usize = 20;
/// AWS checks the parameters that start with the words of one row against each other, so they share a call.
const INTERDEPENDENT: [&[&str]; 5] = [
    &["character_set", "collation"],
    &["gtid-mode", "gtid_mode", "enforce_gtid_consistency"],
    &["password_encryption", "rds.accepted_password_auth_method"],
    &["ssl_max_protocol_version", "ssl_min_protocol_version"],
    &["aurora_enhanced_binlog", "binlog_", "rds.change_data_capture_streaming"],
];

/// A service's names for the group's operations, members and errors.
pub struct ParameterGroup {
    pub create: &'static str,
    pub describe: (&'static str, &'static str),
    pub describe_parameters: &'static str,
    pub modify: &'static str,
    pub reset: &'static str,
    pub name: &'static str,
    pub family: &'static str,
    /// The list in a modify or a reset.
    pub parameters: &'static str,
    pub has_apply_method: bool,
    pub exists: &'static str,
    pub missing: &'static str,
    /// An earlier change is still being applied, or the group is in use.
    pub busy: &'static str,
}

impl ParameterGroup {
    /// All but the update and the delete.
    pub fn declare(&'static self, definition: Definition) -> Definition {
        let describe = || call(self.describe.0).at(self.describe.1);
        definition
            .named_by("name", self.name)
            .located_by("arn")
            .unique(Unique::refused(&["name"], self.exists, describe().sends(&["name"])))
            .holds_no_data()
            .gone_on(&[self.missing])
            .create(call(self.create))
            .read(describe())
            .side_read_with(&["parameter"], |cx| self.read(cx))
            .member("family", self.family)
    }

    pub fn patiently(&self, operation: &'static str) -> Call {
        call(operation).retry_on(self.busy, minutes(3))
    }

    pub async fn write(&self, cx: Context) -> Result<()> {
        self.send(&cx, self.modify, cx.added("parameter")).await?;
        self.send(&cx, self.reset, dropped(&cx)).await
    }

    pub async fn send(&self, cx: &Context, operation: &'static str, parameters: Vec<&Value>) -> Result<()> {
        for batch in batches(parameters) {
            let listed: Json = batch.into_iter().map(|parameter| self.to_aws(parameter)).collect();
            cx.send(&self.patiently(operation), json!({self.name: cx.id(), self.parameters: listed})).await?;
        }
        Ok(())
    }

    fn to_aws(&self, parameter: &Value) -> Json {
        let mut sent =
            json!({"ParameterName": name_of(parameter), "ParameterValue": parameter.get("value").text()});
        if self.has_apply_method {
            sent["ApplyMethod"] = parameter.get("apply_method").text().to_lowercase().into();
        }
        sent
    }

    async fn read(&self, cx: Context) -> Result<Value> {
        let stored = cx.prior.get("parameter").items();
        let reply = cx.call(self.describe_parameters, json!({self.name: cx.id(), "Source": "user"})).await?;
        let held = reply.all("Parameters");
        let as_stored = |item: &&Json| match stored.iter().find(|parameter| is_held(parameter, item)) {
            // AWS ignores a new apply method that comes without a new value, so its own would be a lasting change.
            Some(parameter) => parameter.clone(),
            None => self.as_attribute(item),
        };
        let mut parameters: Vec<Value> = held.iter().map(as_stored).collect();

        // A parameter that is set to its default does not count as the user's.
        let is_unlisted = |parameter: &&Value| !held.iter().any(|item| is_named(parameter, item));
        let unlisted: Vec<&Value> = stored.iter().filter(is_unlisted).collect();
        if !unlisted.is_empty() {
            let reply = cx.call(self.describe_parameters, json!({self.name: cx.id()})).await?;
            let all = reply.all("Parameters");
            let is_default = |parameter: &&Value| all.iter().any(|item| is_held(parameter, item));
            parameters.extend(unlisted.into_iter().filter(is_default).cloned());
        }
        Ok(Value::object([("parameter", Value::List(parameters))]))
    }

    fn as_attribute(&self, item: &Json) -> Value {
        let name = item.text("ParameterName").to_lowercase();
        let mut parameter = Value::from(json!({"name": name, "value": item.text("ParameterValue")}));
        if self.has_apply_method {
            parameter.insert("apply_method", item.text("ApplyMethod").to_lowercase());
        }
        parameter
    }
}

/// The parameters that an update gives back to their defaults.
pub fn dropped(cx: &Context) -> Vec<&Value> {
    let is_kept = |old: &Value| cx.get("parameter").items().iter().any(|new| name_of(new) == name_of(old));
    cx.prior.get("parameter").items().iter().filter(|old| !is_kept(old)).collect()
}

pub fn name_of(parameter: &Value) -> String {
    parameter.get("name").text().to_lowercase()
}

fn is_named(parameter: &Value, item: &Json) -> bool {
    item.text("ParameterName").eq_ignore_ascii_case(parameter.get("name").text())
}

fn is_held(parameter: &Value, item: &Json) -> bool {
    let (stored, held) = (parameter.get("value"), item.text("ParameterValue"));
    let is_document = held.starts_with(['[', '{']);
    is_named(parameter, item)
        && (stored.text() == held || (is_document && super::json::same(stored, &held.into())))
}

fn batches(parameters: Vec<&Value>) -> Vec<Vec<&Value>> {
    let mut rows = vec![Vec::new(); INTERDEPENDENT.len()];
    for parameter in parameters {
        let name = name_of(parameter);
        match INTERDEPENDENT.iter().position(|row| row.iter().any(|start| name.starts_with(start))) {
            Some(row) => rows[row].push(parameter),
            None => rows.push(vec![parameter]),
        }
    }
    let mut batches: Vec<Vec<&Value>> = Vec::new();
    for row in rows.iter().flat_map(|row| row.chunks(MOST_IN_A_CALL)) {
        match batches.last_mut().filter(|batch| batch.len() + row.len() <= MOST_IN_A_CALL) {
            Some(batch) => batch.extend(row),
            None => batches.push(row.to_vec()),
        }
    }
    batches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn interdependent_parameters_share_a_call() {
        let others = (0..30).map(|number| format!("d{number}"));
        let names =
            ["character_set_server".into()].into_iter().chain(others).chain(["collation_server".into()]);
        let parameters: Vec<Value> = names.map(|name: String| json!({"name": name}).into()).collect();
        let batches = batches(parameters.iter().collect());
        assert_eq!(batches.iter().map(Vec::len).collect::<Vec<_>>(), [20, 12]);
        assert_eq!(
            [name_of(batches[0][0]), name_of(batches[0][1])],
            ["character_set_server", "collation_server"]
        );
    }
}
