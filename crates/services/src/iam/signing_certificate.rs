//! `aws_iam_signing_certificate`.

use engine::{Definition, Unique, call};
use planner::Rules;

use super::holder::USER;
use super::server_certificate::same_pem;

pub fn define() -> Definition {
    Definition::new(super::service(None))
        .planned_by(Rules::default().ignore_if("certificate_body", same_pem))
        .joined_key(&["certificate_id", "user_name"], ":")
        .unlocated()
        .unique(Unique::Not)
        .gone_on(super::NOT_FOUND)
        .create(USER.patient_call("UploadSigningCertificate").at("Certificate"))
        .read(call("ListSigningCertificates").at("Certificates").implies(&["certificate_id"]))
        .picked_by(&["certificate_id"])
        .update(call("UpdateSigningCertificate").sends(&["status"]))
        .delete(call("DeleteSigningCertificate"))
}
