//! IAM Identity Center, of which there is only the data source `aws_ssoadmin_instances`.

use engine::{Definition, Entry, Service, call, data};

pub static TYPES: [Entry; 1] = [data(&["aws_ssoadmin_instances"], instances)];

fn instances() -> Definition {
    Definition::new(Service { name: "sso-admin", ..Service::default() })
        .search_all(call("ListInstances").at("Instances"))
        .collects("arns", "InstanceArn")
        .collects("identity_store_ids", "IdentityStoreId")
}
