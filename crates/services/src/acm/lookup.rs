//! The data source `aws_acm_certificate`.

use engine::{Context, Definition, Error, JsonExt, Result, call};
use planner::Rules;
use serde_json::{Value as Json, json};
use tfplugin::Value;

const SEARCHED_BY: &[&str] = &["domain", "most_recent", "types"];

pub fn define() -> Definition {
    let list = call("ListCertificates").at("CertificateSummaryList").via(SEARCHED_BY, candidates);
    Definition::new(super::service())
        .planned_by(Rules::default().defaults_to("most_recent", false))
        .identified_by("CertificateArn")
        .search(list.member("key_types", "Includes.keyTypes").member("statuses", "CertificateStatuses"))
        .member("arn", "CertificateArn")
        .member("domain", "DomainName")
        .side_read_with(&["certificate", "certificate_chain"], read_pem)
}

/// Tags must be matched before the most recent is chosen.
async fn candidates(cx: Context, mut input: Json) -> Result<Json> {
    if input.all("CertificateStatuses").is_empty() {
        input["CertificateStatuses"] = json!(["ISSUED"]);
    }
    let mut matching = Vec::new();
    for listed in cx.call("ListCertificates", input).await?.all("CertificateSummaryList") {
        if cx.get("domain").is_zero() || listed["DomainName"] == cx.text("domain") {
            matching.extend(describe_if_wanted(&cx, listed).await?);
        }
    }
    if cx.get("most_recent").is_true() {
        if matching.iter().any(|certificate| certificate["Status"] != matching[0]["Status"]) {
            return Err(Error::failed("most_recent cannot choose among certificates of different statuses."));
        }
        let since =
            |it: &Json| it.text(if it["Status"] == "ISSUED" { "NotBefore" } else { "CreatedAt" }).parse();
        let latest = matching.into_iter().max_by_key(|it| since(it).unwrap_or(jiff::Timestamp::MIN));
        matching = latest.into_iter().collect();
    }
    Ok(json!({"CertificateSummaryList": matching}))
}

/// None too if it was deleted after the listing.
async fn describe_if_wanted(cx: &Context, listed: &Json) -> Result<Option<Json>> {
    let key = json!({"CertificateArn": listed["CertificateArn"]});
    let ask = async |operation| cx.send(&call(operation).tolerate(super::NOT_FOUND), key.clone()).await;
    let certificate = ask("DescribeCertificate").await?["Certificate"].take();
    let types = cx.get("types").items();
    if certificate.is_null() || !(types.is_empty() || types.contains(&certificate.text("Type").into())) {
        return Ok(None);
    }
    if cx.get("tags").is_zero() {
        return Ok(Some(certificate));
    }
    let held = engine::pairs_to_map(ask("ListTagsForCertificate").await?.all("Tags"));
    Ok(cx.get("tags").entries().iter().all(|(key, value)| held.get(key) == value).then_some(certificate))
}

async fn read_pem(cx: Context) -> Result<Value> {
    if cx.found["Status"] != "ISSUED" {
        return Ok(Value::Null);
    }
    let pem = cx.run(&call("GetCertificate")).await?;
    Ok(json!({"certificate": pem["Certificate"], "certificate_chain": pem["CertificateChain"]}).into())
}
