//! EventBridge Schemas, of which there is only `aws_schemas_discoverer`.

use engine::{Definition, Entry, Service, Tagging, Unique, call, resource};

pub static TYPES: [Entry; 1] = [resource(&["aws_schemas_discoverer"], discoverer)];

fn discoverer() -> Definition {
    let tagging = Some(Tagging::by("arn", "ResourceArn", "Tags"));
    let on_the_bus = call("ListDiscoverers").at("Discoverers").sends(&["source_arn"]);
    Definition::new(Service { name: "schemas", tagging, unseen: &[] })
        .identified_by("DiscovererId")
        .located_by("arn")
        .unique(Unique::refused(
            &["source_arn"],
            "ConflictException",
            on_the_bus.member("source_arn", "SourceArnPrefix"),
        ))
        .holds_no_data()
        .gone_on(&["NotFoundException"])
        .create(call("CreateDiscoverer"))
        .read(call("DescribeDiscoverer"))
        .update(call("UpdateDiscoverer").sends(&["description"]))
        .delete(call("DeleteDiscoverer"))
}
