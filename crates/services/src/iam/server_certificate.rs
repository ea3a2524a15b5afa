//! `aws_iam_server_certificate` and its data source. Its id is AWS's, but only its name finds it.

use engine::{Context, Definition, JsonExt, Result, Service, Tagging, Unique, call, ids};
use planner::encodings::sha1_hex;
use planner::{Change, Rules};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const GET: &str = "GetServerCertificate";
const METADATA: [(&str, &str); 5] = [
    ("id", "ServerCertificateMetadata.ServerCertificateId"),
    ("arn", "ServerCertificateMetadata.Arn"),
    ("name", "ServerCertificateMetadata.ServerCertificateName"),
    ("path", "ServerCertificateMetadata.Path"),
    ("upload_date", "ServerCertificateMetadata.UploadDate"),
];

pub fn define() -> Definition {
    // A rename comes after the change of tags.
    let by_old_name = |operation| call(operation).adjust(&["name"], add_old_name);
    let (add, remove) = (by_old_name("TagServerCertificate"), by_old_name("UntagServerCertificate"));
    let get = || call(GET).at("ServerCertificate");
    let rename =
        super::rename("UpdateServerCertificate", "NewServerCertificateName").adjust(&[], add_old_name);
    Definition::new(Service { tagging: Some(Tagging { add, remove, list: None }), ..super::service(None) })
        .planned_by(rules())
        .keyed_by(&["name"], ids::held_or("name"), |name| Ok(json!({"name": name}).into()))
        .located_by("arn")
        .generated_name("name", "terraform-")
        .renamed_with_prefix()
        .unique(Unique::refused(&["name"], "EntityAlreadyExists", get()))
        .holds_no_data()
        .gone_on(super::NOT_FOUND)
        .create(call("UploadServerCertificate"))
        .read(get())
        .update(rename)
        .delete(call("DeleteServerCertificate").blocked_by("DeleteConflict"))
        .unreadable(&["private_key"])
        .members(&METADATA)
        .member("name", "ServerCertificateName")
        .member("expiration", "ServerCertificateMetadata.Expiration")
}

pub fn lookup() -> Definition {
    let arguments = &["name", "name_prefix", "path_prefix", "latest"];
    Definition::new(super::service(None))
        .planned_by(Rules::default().defaults_to("latest", false))
        .search(call(GET).at("ServerCertificate").via(arguments, choose))
        .members(&METADATA)
        .member("expiration_date", "ServerCertificateMetadata.Expiration")
}

fn add_old_name(cx: &Context, input: &mut Json) {
    input["ServerCertificateName"] = cx.prior.get("name").to_json();
    if input["NewServerCertificateName"] == input["ServerCertificateName"] {
        input["NewServerCertificateName"] = Json::Null;
    }
}

async fn choose(cx: Context, _: Json) -> Result<Json> {
    let input = json!({"PathPrefix": cx.get("path_prefix").to_json()});
    let listed = cx.call("ListServerCertificates", input).await?;
    let mut matching = listed.all("ServerCertificateMetadataList");
    matching.retain(|each| match (each.text("ServerCertificateName"), cx.text("name")) {
        (name, "") => name.starts_with(cx.text("name_prefix")),
        (name, wanted) => name == wanted,
    });
    matching.sort_by_key(|each| each.text("Expiration"));
    match matching[..] {
        [.., last] if matching.len() == 1 || cx.get("latest").is_true() => {
            cx.call(GET, json!({"ServerCertificateName": last["ServerCertificateName"]})).await
        }
        _ => Ok(json!({"ServerCertificate": matching})),
    }
}

fn rules() -> Rules {
    ["certificate_body", "certificate_chain", "private_key"]
        .into_iter()
        .fold(Rules::default(), |rules, pem| {
            rules.normalise(pem, |text| text.text().trim().into()).ignore_if(pem, same_pem)
        })
}

/// AWS drops carriage returns and the space around a certificate. Old states hold only a hash of it.
pub fn same_pem(&Change { old, new, .. }: &Change) -> bool {
    let bare = |pem: &Value| pem.text().trim().replace('\r', "");
    old.is_set() && (bare(old) == bare(new) || old.text() == sha1_hex(bare(new).as_bytes()))
}
