//! Learns whose credentials these are, and checks that account against the block's lists.

use aws_client::credentials::InstanceMetadata;
use aws_client::{Api, Call, Client, Error, ErrorKind};
use serde_json::{Value as Json, json};
use tfplugin::Diagnostic;

use super::Options;
use super::options::texts;

/// `instance` is given if the credentials are that instance's own.
pub async fn identify(
    options: &Options<'_>,
    client: &Client,
    region: &str,
    instance: Option<&InstanceMetadata>,
) -> Result<Option<String>, Diagnostic> {
    let sts_region = options.sts_region(region);
    // One call both validates the credentials and names the account, so it takes both flags to skip it.
    if !options.is_on("skip_credentials_validation") {
        return ask_sts(client, sts_region).await.map(Some).map_err(|error| match error.kind {
            ErrorKind::Refused | ErrorKind::Credentials => {
                Diagnostic::error("AWS refuses the credentials", error.to_string())
            }
            _ => unidentified(&error),
        });
    }
    if options.is_on("skip_requesting_account_id") {
        return Ok(None);
    }
    // Whoever skips the validation may have no STS within reach. This is the order that the peer documents.
    let arn = match instance {
        Some(instance) => instance.profile_arn().await,
        None => ask_iam(client, region, ("GetUser", json!({}), "/User/Arn")).await,
    };
    if let Some(account) = account_in(arn) {
        return Ok(Some(account));
    }
    match ask_sts(client, sts_region).await {
        Ok(account) => Ok(Some(account)),
        Err(error) => {
            let arn = ask_iam(client, region, ("ListRoles", json!({ "MaxItems": 1 }), "/Roles/0/Arn")).await;
            account_in(arn).map(Some).ok_or_else(|| unidentified(&error))
        }
    }
}

async fn ask_sts(client: &Client, region: &str) -> Result<String, Error> {
    let call =
        Call { service: "sts", region: region.into(), operation: "GetCallerIdentity", input: json!({}) };
    let account = client.call(&call).await?["Account"].as_str().map(str::to_owned);
    account.ok_or_else(|| Error::new(ErrorKind::Malformed, &call, "the reply names no account"))
}

/// `question` is an operation, its input, and where its reply has an ARN.
async fn ask_iam(client: &Client, region: &str, question: (&'static str, Json, &str)) -> Option<String> {
    let (operation, input, arn) = question;
    let output = client.call(&Call { service: "iam", region: region.into(), operation, input }).await.ok()?;
    output.pointer(arn)?.as_str().map(str::to_owned)
}

fn account_in(arn: Option<String>) -> Option<String> {
    arn?.split(':').nth(4).filter(|account| !account.is_empty()).map(str::to_owned)
}

fn unidentified(error: &Error) -> Diagnostic {
    let cure = "To go without, set `skip_credentials_validation` and `skip_requesting_account_id`.";
    Diagnostic::error("Cannot identify the AWS account", format!("{error}\n\n{cure}"))
}

pub fn check_allowed(options: &Options, account: Option<&str>) -> Result<(), Diagnostic> {
    for (argument, must_be_listed) in [("allowed_account_ids", true), ("forbidden_account_ids", false)] {
        let list = options.block.get(argument);
        let listed = texts(list);
        // A list that is partly unknown is checked at the apply, before anything changes.
        if listed.is_empty() || !list.is_wholly_known() {
            continue;
        }
        let Some(account) = account else {
            let detail =
                "The account is unknown. Remove `skip_requesting_account_id`, so that it can be checked.";
            return Err(Diagnostic::error(format!("Cannot check {argument}"), detail).at(argument));
        };
        if listed.iter().any(|id| id == account) != must_be_listed {
            let detail =
                format!("The credentials are for the account {account}, which `{argument}` rules out.");
            return Err(Diagnostic::error("AWS account ID not allowed", detail).at(argument));
        }
    }
    Ok(())
}
