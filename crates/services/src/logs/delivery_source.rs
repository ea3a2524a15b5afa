//! `aws_cloudwatch_log_delivery_source`.

use engine::{Definition, Unique, call, minutes};

pub fn define() -> Definition {
    let get = || call("GetDeliverySource").at("deliverySource");
    super::definition()
        .joined_key(&["name"], "")
        .located_by("arn")
        .unique(Unique::adopted(&["name"], "ConflictException: already exists", get()))
        .holds_no_data()
        .create(call("PutDeliverySource"))
        .read(get())
        .delete(call("DeleteDeliverySource").retry_on("ConflictException", minutes(2)))
}
