//! The OpenSearch Service.

mod domain;
mod links;
mod settings;

use std::time::Duration;

use engine::{
    Call, Context, Definition, Entry, Error, JsonExt, Result, Service, Tagging, call, data, minutes, resource,
};
use serde_json::Value as Json;

pub static TYPES: [Entry; 7] = [
    resource(&["aws_opensearch_domain"], domain::define),
    data(&["aws_opensearch_domain"], domain::lookup),
    resource(&["aws_opensearch_domain_policy"], settings::policy),
    resource(&["aws_opensearch_domain_saml_options"], settings::saml),
    resource(&["aws_opensearch_outbound_connection"], links::outbound_connection),
    resource(&["aws_opensearch_package_association"], links::package_association),
    resource(&["aws_opensearch_vpc_endpoint"], links::vpc_endpoint),
];

const NOT_FOUND: &[&str] = &["ResourceNotFoundException"];
const UNSEEN: &[(&str, Duration)] = &[
    ("InvalidTypeException: Error setting policy", minutes(2)),
    ("ValidationException: enable a service-linked role", minutes(2)),
    ("ValidationException: Domain is still being deleted", minutes(2)),
    ("ValidationException: must be allowed to use the passed role", minutes(2)),
    ("ValidationException: The passed role has not propagated yet", minutes(2)),
    ("ValidationException: Authentication error", minutes(2)),
    ("ValidationException: Unauthorized Operation", minutes(2)),
    ("ValidationException: The passed role must authorize", minutes(2)),
    ("ValidationException: The Resource Access Policy specified for the CloudWatch Logs", minutes(2)),
];

fn definition() -> Definition {
    let on_arn = |operation| call(operation).sends(&["arn"]).member("arn", "ARN");
    let list = Some(on_arn("ListTags").at("TagList"));
    let tagging = Tagging { add: on_arn("AddTags"), remove: on_arn("RemoveTags"), list };
    Definition::new(Service { name: "opensearch", tagging: Some(tagging), unseen: UNSEEN }).gone_on(NOT_FOUND)
}

fn describe() -> Call {
    call("DescribeDomain").at("DomainStatus")
}

/// A change of a domain's configuration, which is done when the domain has taken it.
fn configure() -> Call {
    call("UpdateDomainConfig").via(&[], reconfigure)
}

async fn reconfigure(cx: Context, input: Json) -> Result<Json> {
    let change_in = |domain: &Json| domain.text("ChangeProgressDetails.ChangeId").to_owned();
    let earlier = change_in(&cx.run(&describe()).await?["DomainStatus"]);
    let update = call("UpdateDomainConfig").blocked_by("ValidationException: is in progress");
    let reply = cx.send(&update, input).await?;
    let is_tracked = ![earlier.as_str(), ""].contains(&change_in(&reply["DomainConfig"]).as_str());
    let mut patience = cx.patience("the domain to take the change");
    loop {
        let described = cx.run(&describe()).await?;
        let domain = &described["DomainStatus"];
        // The domain goes on showing the earlier change for a while, and not yet processing.
        let status = match (is_tracked, change_in(domain) == earlier) {
            (false, _) => "Completed",
            (true, true) => "Pending",
            (true, false) => domain.text("ChangeProgressDetails.ConfigChangeStatus"),
        };
        match status {
            "Completed" | "" if domain["Processing"] != true => return Ok(reply),
            "Cancelled" | "PendingUserInput" | "ValidationFailed" => {
                let reason = domain.text("ChangeProgressDetails.Message");
                return Err(Error::Failed(format!(
                    "The change's status became {status:?}. AWS's reason: {reason}"
                )));
            }
            _ => patience.pause().await?,
        }
    }
}
