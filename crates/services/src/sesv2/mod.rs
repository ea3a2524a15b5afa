//! The identities of the Simple Email Service, through its second API.

mod email_identity;
mod settings;

use engine::{Definition, Entry, Service, Tagging, data, resource};

pub static TYPES: [Entry; 6] = [
    resource(&["aws_sesv2_email_identity"], email_identity::define),
    data(&["aws_sesv2_email_identity"], email_identity::lookup),
    resource(&["aws_sesv2_email_identity_feedback_attributes"], settings::feedback),
    resource(&["aws_sesv2_email_identity_mail_from_attributes"], settings::mail_from),
    data(&["aws_sesv2_email_identity_mail_from_attributes"], settings::mail_from_lookup),
    resource(&["aws_sesv2_email_identity_policy"], settings::policy),
];

fn definition() -> Definition {
    let tagging = Tagging::by("arn", "ResourceArn", "Tags");
    Definition::new(Service { name: "sesv2", tagging: Some(tagging), unseen: &[] })
        .gone_on(&["NotFoundException"])
}
