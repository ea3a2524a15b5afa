//! `aws_autoscaling_schedule`.

use engine::{Context, Definition, call};
use planner::{Rules, checks};
use serde_json::Value as Json;
use tfplugin::Value;

const SIZES: [(&str, &str); 3] =
    [("desired_capacity", "DesiredCapacity"), ("max_size", "MaxSize"), ("min_size", "MinSize")];
/// The size that leaves the group's own as it is.
const UNCHANGED: i64 = -1;

pub fn define() -> Definition {
    let put = || call("PutScheduledUpdateGroupAction").adjust(&[], complete);
    let in_utc =
        || checks::matches(r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$", "be like 2030-01-02T15:04:05Z");
    super::named_in_group(&["autoscaling_group_name", "scheduled_action_name"])
        .planned_by(Rules::default().check("end_time", in_utc()).check("start_time", in_utc()))
        .put(put)
        .read(call("DescribeScheduledActions").at("ScheduledUpdateGroupActions"))
        .delete(call("DeleteScheduledAction"))
        .member("arn", "ScheduledActionARN")
        .derive_several(&["desired_capacity", "max_size", "min_size"], |cx| {
            Value::object(
                SIZES.map(|(size, member)| (size, cx.found[member].as_i64().unwrap_or(UNCHANGED).into())),
            )
        })
}

fn complete(cx: &Context, input: &mut Json) {
    // As with the peer, a size that is left out is 0.
    for (size, member) in SIZES {
        input[member] = Some(cx.get(size).int()).filter(|size| *size != UNCHANGED).into();
    }
    // AWS reports a recurrence's next run as its start, which may have passed by now, or not suit a new one.
    if !cx.is_configured("start_time") {
        input["StartTime"] = Json::Null;
    }
}
