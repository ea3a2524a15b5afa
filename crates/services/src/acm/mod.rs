//! Certificate Manager.

mod certificate;
mod certificate_validation;
mod lookup;
mod renewal;

use engine::{Entry, Service, Tagging, call, data, resource};

pub static TYPES: [Entry; 3] = [
    data(&["aws_acm_certificate"], lookup::define),
    resource(&["aws_acm_certificate"], certificate::define),
    resource(&["aws_acm_certificate_validation"], certificate_validation::define),
];

const NOT_FOUND: &str = "ResourceNotFoundException";

fn service() -> Service {
    let tagging = Tagging {
        add: call("AddTagsToCertificate"),
        remove: call("RemoveTagsFromCertificate"),
        list: Some(call("ListTagsForCertificate").at("Tags")),
    };
    Service { name: "acm", tagging: Some(tagging), unseen: &[] }
}
