//! The `endpoints` block, which has the peer's names for services.

use std::collections::BTreeMap;

use aws_client::{CustomEndpoints, Endpoints, model};
use tfplugin::Diagnostic;

use super::{Options, invalid};

/// The peer's names that are not botocore's without its dashes. Of two for one service, the earlier wins.
const ALIASES: &[(&str, &[&str])] = &[
    ("amp", &["prometheus", "prometheusservice"]),
    ("appintegrations", &["appintegrationsservice"]),
    ("application-autoscaling", &["appautoscaling"]),
    ("ce", &["costexplorer"]),
    ("cloudcontrol", &["cloudcontrolapi"]),
    ("codedeploy", &["deploy"]),
    ("cognito-idp", &["cognitoidentityprovider"]),
    ("config", &["configservice"]),
    ("cur", &["costandusagereportservice"]),
    ("databrew", &["gluedatabrew"]),
    ("dms", &["databasemigration", "databasemigrationservice"]),
    ("ds", &["directoryservice"]),
    ("elasticbeanstalk", &["beanstalk"]),
    ("elb", &["elasticloadbalancing"]),
    ("elbv2", &["elasticloadbalancingv2"]),
    ("es", &["elasticsearch", "elasticsearchservice"]),
    ("events", &["eventbridge", "cloudwatchevents"]),
    ("grafana", &["managedgrafana", "amg"]),
    ("inspector2", &["inspectorv2"]),
    ("kafka", &["msk"]),
    ("lex-models", &["lexmodelbuilding", "lexmodelbuildingservice", "lex"]),
    ("lexv2-models", &["lexmodelsv2"]),
    ("location", &["locationservice"]),
    ("logs", &["cloudwatchlog", "cloudwatchlogs"]),
    ("oam", &["cloudwatchobservabilityaccessmanager"]),
    ("opensearch", &["opensearchservice"]),
    ("osis", &["opensearchingestion"]),
    ("rbin", &["recyclebin"]),
    ("rds-data", &["rdsdataservice"]),
    ("redshift-data", &["redshiftdataapiservice"]),
    ("resourcegroupstaggingapi", &["resourcegroupstagging"]),
    ("rum", &["cloudwatchrum"]),
    ("s3", &["s3api"]),
    ("serverlessrepo", &["serverlessapprepo", "serverlessapplicationrepository"]),
    ("servicecatalog-appregistry", &["appregistry"]),
    ("stepfunctions", &["sfn"]),
    ("transcribe", &["transcribeservice"]),
];

/// Services that AWS has shut down. They have no model, so no call can go to them by any URL.
pub const RETIRED: &[&str] = &["cloudwatchevidently", "elastictranscoder", "evidently", "qldb"];

/// The services for which the peer still reads `TF_AWS_<SERVICE>_ENDPOINT` and `AWS_<SERVICE>_ENDPOINT`.
pub const WITH_OLD_VARIABLES: &[&str] = &["dynamodb", "iam", "s3", "sts"];

/// Not a URL, so each call to the service fails, and none goes to AWS in place of the endpoint that was meant.
const NOT_YET_KNOWN: &str = "(known after apply)";

pub fn resolve(options: &Options) -> Result<Endpoints, Diagnostic> {
    let mut named = Vec::new();
    for (name, url) in options.block.get("endpoints").items().iter().flat_map(|block| block.entries()) {
        let url = if url.is_unknown() { NOT_YET_KNOWN } else { url.text() };
        if url.is_empty() || RETIRED.contains(&name.as_str()) {
            continue;
        }
        let (rank, service) = service_named(name).ok_or_else(|| {
            Diagnostic::error(format!("tfaws does not support the endpoint {name} yet"), "Remove it.")
                .at("endpoints")
        })?;
        if url != NOT_YET_KNOWN && !Endpoints::is_valid_url(url) {
            return Err(invalid("endpoints", format!("{name} is {url:?}, not an http:// or https:// URL.")));
        }
        named.push((rank, service, url));
    }
    named.sort_by_key(|(rank, ..)| *rank);

    let mut urls = BTreeMap::new();
    for (_, service, url) in named {
        urls.entry(service).or_insert_with(|| url.to_owned());
    }
    for service in WITH_OLD_VARIABLES {
        // The old variables yield to the service's own, but not to AWS_ENDPOINT_URL.
        let old = old_variables(service).iter().find_map(|name| options.environment.get(name));
        if let Some(url) = old.filter(|_| options.environment.get(&own_variable(service)).is_none()) {
            urls.entry(service).or_insert_with(|| url.to_owned());
        }
    }

    let mut endpoints = Endpoints::configured(&options.environment, &options.profiles);
    endpoints.0.insert(0, CustomEndpoints::ByName(urls));
    Ok(endpoints)
}

pub fn old_variables(service: &str) -> [String; 2] {
    ["TF_AWS", "AWS"].map(|prefix| format!("{prefix}_{}_ENDPOINT", service.to_uppercase()))
}

pub fn own_variable(service: &str) -> String {
    format!("AWS_ENDPOINT_URL_{}", service.to_uppercase())
}

/// The rank of a name among those of its service, and botocore's name for that service.
pub fn service_named(name: &str) -> Option<(usize, &'static str)> {
    let own = model::service_names()
        .find(|service| service.chars().filter(|letter| *letter != '-').eq(name.chars()));
    own.map(|service| (0, service)).or_else(|| {
        let position_in = |aliases: &[&str]| aliases.iter().position(|alias| *alias == name);
        ALIASES.iter().find_map(|(service, aliases)| Some((1 + position_in(aliases)?, *service)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_alias_leads_to_a_model() {
        for (service, aliases) in ALIASES {
            assert!(model::service_names().any(|name| name == *service), "{service}");
            for alias in *aliases {
                assert_eq!(service_named(alias).map(|(_, found)| found), Some(*service));
            }
        }
    }
}
