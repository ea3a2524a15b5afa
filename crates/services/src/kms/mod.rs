//! The Key Management Service.

mod alias;
mod any_key;
mod ciphertext;
mod custom_key_store;
mod external_key;
mod grant;
mod key;
mod key_policy;
mod material;
mod replica_key;

use engine::{Entry, Service, Tagging, call, data, ephemeral, minutes, resource};

pub static TYPES: [Entry; 17] = [
    resource(&["aws_kms_alias"], alias::define),
    data(&["aws_kms_alias"], alias::lookup),
    resource(&["aws_kms_ciphertext"], ciphertext::define),
    data(&["aws_kms_ciphertext"], ciphertext::lookup),
    resource(&["aws_kms_custom_key_store"], custom_key_store::define),
    data(&["aws_kms_custom_key_store"], custom_key_store::lookup),
    resource(&["aws_kms_external_key"], external_key::define),
    resource(&["aws_kms_grant"], grant::define),
    resource(&["aws_kms_key"], key::define),
    data(&["aws_kms_key"], key::lookup),
    resource(&["aws_kms_key_policy"], key_policy::define),
    data(&["aws_kms_public_key"], key::public_key),
    resource(&["aws_kms_replica_external_key"], replica_key::external),
    resource(&["aws_kms_replica_key"], replica_key::define),
    data(&["aws_kms_secret"], ciphertext::retired),
    data(&["aws_kms_secrets"], ciphertext::decrypted),
    ephemeral(&["aws_kms_secrets"], ciphertext::decrypted_ephemeral),
];

const NOT_FOUND: &str = "NotFoundException";
/// Also the answer while a principal in the policy is not visible yet.
const BAD_POLICY: &str = "MalformedPolicyDocumentException";

fn service() -> Service {
    let tagging = Tagging {
        add: call("TagResource"),
        remove: call("UntagResource"),
        list: Some(call("ListResourceTags").at("Tags")),
    };
    Service { name: "kms", tagging: Some(tagging), unseen: &const { [(BAD_POLICY, minutes(2))] } }
}
