//! `aws_cloudwatch_composite_alarm`.

use engine::{Definition, call};

pub fn define() -> Definition {
    super::alarm("CompositeAlarm", "CompositeAlarms.AlarmName")
        .put(|| call("PutCompositeAlarm"))
        .inline("actions_suppressor", "ActionsSuppressor")
        .member("actions_suppressor.alarm", "ActionsSuppressor")
}
