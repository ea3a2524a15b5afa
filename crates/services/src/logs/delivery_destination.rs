//! `aws_cloudwatch_log_delivery_destination`.

use engine::{Arn, Definition, Unique, call, minutes};
use planner::Rules;
use planner::checks::invalid;
use tfplugin::{Diagnostic, Value};

const CONFIGURATION: &str = "delivery_destination_configuration";
const TARGET: &str = "delivery_destination_configuration.destination_resource_arn";

pub fn define() -> Definition {
    let get = || call("GetDeliveryDestination").at("deliveryDestination");
    super::definition()
        .planned_by(Rules::default().replace_if(TARGET, is_another_service).validate(needs_target))
        .joined_key(&["name"], "")
        .located_by("arn")
        .unique(Unique::adopted(&["name"], "ConflictException: already exists", get()))
        .holds_no_data()
        .put(|| call("PutDeliveryDestination"))
        .read(get())
        .delete(call("DeleteDeliveryDestination").retry_on("ConflictException", minutes(2)))
        // For X-Ray, AWS returns a configuration with no ARN in it.
        .derive(CONFIGURATION, |cx| match cx.get(TARGET).is_set() {
            true => cx.get(CONFIGURATION).clone(),
            false => Value::List(Vec::new()),
        })
}

fn needs_target(config: &Value) -> Result<(), Diagnostic> {
    let (kind, target) = (config.get("delivery_destination_type"), config.get(CONFIGURATION));
    if !kind.is_unknown() && !target.is_unknown() && (kind.text() == "XRAY") == target.is_set() {
        return Err(invalid(CONFIGURATION, "An XRAY destination goes without it, and every other needs it."));
    }
    Ok(())
}

/// A destination can move to another bucket, but not from a bucket to a log group.
fn is_another_service(old: &Value, new: &Value) -> bool {
    let service = |arn: &Value| Arn::parse(arn.text()).map(|arn| arn.service.to_owned());
    new.is_unknown() || service(old) != service(new)
}
