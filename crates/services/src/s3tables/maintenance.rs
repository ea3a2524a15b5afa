//! `maintenance_configuration`, which AWS holds as a map of jobs, each set by a call of its own.

use engine::{Context, Definition, JsonExt, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const ATTRIBUTE: &str = "maintenance_configuration";

pub struct Maintenance {
    pub get: &'static str,
    pub put: &'static str,
    pub jobs: &'static [Job],
}

pub struct Job {
    pub attribute: &'static str,
    pub member: &'static str,
    /// Each setting's attribute and member.
    pub settings: &'static [(&'static str, &'static str)],
}

impl Maintenance {
    pub fn declare(&'static self, definition: Definition) -> Definition {
        definition
            .side_read_with(&[ATTRIBUTE], move |cx| self.read(cx))
            .update_with(&[ATTRIBUTE], move |cx| self.write(cx))
    }

    async fn read(&self, cx: Context) -> Result<Value> {
        let reply = cx.run(&call(self.get)).await?;
        let jobs =
            self.jobs.iter().map(|job| (job.attribute, job.decode(&reply["configuration"][job.member])));
        Ok(Value::object([(ATTRIBUTE, Value::object(jobs))]))
    }

    async fn write(&self, cx: Context) -> Result<()> {
        for job in self.jobs {
            let wanted = cx.get(ATTRIBUTE).get(job.attribute);
            if !wanted.is_null() && wanted != cx.prior.get(ATTRIBUTE).get(job.attribute) {
                cx.run(&call(self.put).with("type", job.member).with("value", job.encode(wanted))).await?;
            }
        }
        Ok(())
    }
}

impl Job {
    fn decode(&self, held: &Json) -> Value {
        if held.is_null() {
            return Value::Null;
        }
        let values = &held.at("settings")[self.member];
        let settings =
            self.settings.iter().map(|(attribute, member)| (*attribute, Value::from(&values[member])));
        Value::object([("status", Value::from(&held["status"])), ("settings", Value::object(settings))])
    }

    fn encode(&self, wanted: &Value) -> Json {
        let value = |attribute| wanted.get("settings").get(attribute).to_json();
        let settings: Json =
            self.settings.iter().map(|(attribute, member)| (*member, value(attribute))).collect();
        json!({"status": wanted.get("status").to_json(), "settings": {self.member: settings}})
    }
}
