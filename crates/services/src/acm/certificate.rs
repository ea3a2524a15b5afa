//! `aws_acm_certificate`: one that AWS issues, or one that is imported.

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::{Context, Definition, JsonExt, Result, Status, Unique, call, minutes};
use planner::{Draft, Rules};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use super::renewal;

const IMPORTED: &[&str] = &["certificate_body", "certificate_chain", "private_key"];
const NAMES: &str = "subject_alternative_names";

pub fn define() -> Definition {
    Definition::new(super::service())
        .planned_by(rules())
        .identified_by("CertificateArn")
        .located_by("arn")
        .unique(Unique::ByToken)
        .gone_on(&[super::NOT_FOUND])
        .status(Status { at: "Status", gone: &["VALIDATION_TIMED_OUT"], ..Status::default() })
        .create(call("RequestCertificate").with_token("IdempotencyToken").via(IMPORTED, request_or_import))
        .after_create(&[], wait_for_challenges)
        .read(call("DescribeCertificate").at("Certificate"))
        .update_with(IMPORTED, |cx| async move { import(&cx, Json::Null).await.map(drop) })
        .update(call("UpdateCertificateOptions").sends(&["options"]))
        .delete(call("DeleteCertificate").retry_on("ResourceInUseException", minutes(20)))
        .blockers(users)
        .member("validation_option", "DomainValidationOptions")
        .unreadable(&["validation_option"])
        .unreadable(IMPORTED)
        .derive("key_algorithm", |cx| cx.found.text("KeyAlgorithm").replace('-', "_").into())
        .derive("validation_method", validation_method)
        .derive("validation_emails", |cx| {
            cx.found.all("DomainValidationOptions.ValidationEmails").into_iter().collect()
        })
        .derive("domain_validation_options", dns_challenges)
        .with(renewal::declare)
}

async fn request_or_import(cx: Context, mut input: Json) -> Result<Json> {
    if cx.get("private_key").is_set() {
        let imported = import(&cx, input["Tags"].take()).await?;
        cx.warn_if_twin();
        return Ok(imported);
    }
    cx.call("RequestCertificate", input).await
}

/// With the ARN of an existing certificate, this replaces its content.
async fn import(cx: &Context, tags: Json) -> Result<Json> {
    let pem = |attribute| {
        Some(cx.text(attribute)).filter(|pem| !pem.is_empty()).map(|pem| BASE64_STANDARD.encode(pem))
    };
    let input = json!({
        "CertificateArn": cx.get("id").to_json(),
        "Certificate": pem("certificate_body"),
        "CertificateChain": pem("certificate_chain"),
        "PrivateKey": pem("private_key"),
        "Tags": tags,
    });
    cx.call("ImportCertificate", input).await
}

/// AWS works out a new certificate's challenges after the request, and other resources need them at once.
async fn wait_for_challenges(mut cx: Context) -> Result<()> {
    let has_challenges = |certificate: &Json| {
        let options = certificate.all("DomainValidationOptions");
        let is_ready = |option: &&Json| {
            let members = ["ResourceRecord", "ValidationEmails", "HttpRedirect"];
            option["ValidationStatus"] == "SUCCESS"
                || members.iter().any(|member| !option.all(member).is_empty())
        };
        let has_none_to_come = certificate["Type"] != "AMAZON_ISSUED" || certificate["Status"] == "FAILED";
        Ok(has_none_to_come || (!options.is_empty() && options.iter().all(is_ready)))
    };
    cx.wait_until("the certificate's validation records", has_challenges).await
}

async fn users(mut cx: Context) -> Result<Vec<String>> {
    cx.look().await?;
    Ok(cx.found.all("InUseBy").into_iter().map(|user| user.text("").to_owned()).collect())
}

fn validation_method(cx: &Context) -> Value {
    let method = Some(cx.found.text("DomainValidationOptions.ValidationMethod"));
    method.filter(|method| cx.found["Type"] == "AMAZON_ISSUED" && !method.is_empty()).unwrap_or("NONE").into()
}

fn dns_challenges(cx: &Context) -> Value {
    let challenge = |option: &Json| {
        let record = option.get("ResourceRecord")?;
        Some(json!({
            "domain_name": option["DomainName"],
            "resource_record_name": record["Name"],
            "resource_record_type": record["Type"],
            "resource_record_value": record["Value"],
        }))
    };
    cx.found.all("DomainValidationOptions").into_iter().filter_map(challenge).collect()
}

fn rules() -> Rules {
    let rules =
        Rules::default().optional_block("options").set_key("domain_validation_options", &["domain_name"]);
    renewal::rules(rules).rule(plan_names)
}

/// AWS counts the domain among the alternative names. Each name's challenge is planned, so that it can key a
/// `for_each` before the certificate exists.
fn plan_names(draft: &mut Draft) -> Result<(), Diagnostic> {
    let (domain, planned) = (draft.get("domain_name").clone(), draft.get(NAMES));
    let is_new = draft.is_create() || draft.changed("domain_name") || draft.changed(NAMES);
    if !is_new || !domain.is_set() || draft.config.get(NAMES).is_unknown() {
        return Ok(());
    }
    let mut names = planned.items().to_vec();
    if !names.contains(&domain) {
        names.push(domain);
    }
    if draft.get("validation_method").text() == "DNS" {
        let earlier = draft.prior.get("domain_validation_options").items();
        let challenge = |name: &Value| {
            let known = earlier.iter().find(|challenge| challenge.get("domain_name") == name);
            let record = ["resource_record_name", "resource_record_type", "resource_record_value"];
            let parts = record.map(|part| (part, Value::Unknown)).into_iter();
            known.cloned().unwrap_or_else(|| Value::object(parts.chain([("domain_name", name.clone())])))
        };
        draft.set("domain_validation_options", names.iter().map(challenge).collect::<Value>());
    }
    draft.set(NAMES, Value::List(names));
    Ok(())
}
