//! URLs to use in place of AWS's own.

use std::collections::BTreeMap;

use crate::model::Service;
use crate::{Environment, ProfileSet};

/// The first entry that covers a service wins.
#[derive(Clone, Debug, Default)]
pub struct Endpoints(pub Vec<CustomEndpoints>);

#[derive(Clone, Debug)]
pub enum CustomEndpoints {
    /// By botocore's name for the service: `elbv2`.
    ByName(BTreeMap<&'static str, String>),
    /// By AWS's name for the service, in lower case: `elastic_load_balancing_v2`.
    ById(BTreeMap<String, String>),
    All(String),
}

impl Endpoints {
    /// What `AWS_ENDPOINT_URL*` and the selected profile say, in the order that all of AWS's SDKs use.
    pub fn configured(environment: &Environment, profiles: &ProfileSet) -> Self {
        let ignore = environment.get("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS");
        let ignore = ignore.or_else(|| profiles.get("ignore_configured_endpoint_urls"));
        if ignore.is_some_and(|flag| flag.eq_ignore_ascii_case("true")) {
            return Self::default();
        }
        let for_each = environment.with_prefix("AWS_ENDPOINT_URL_");
        let section = profiles.get("services").and_then(|name| profiles.section("services", name));
        let all = |url: &str| CustomEndpoints::All(url.to_owned());
        let entries = [
            Some(by_id(for_each)),
            environment.get("AWS_ENDPOINT_URL").map(all),
            section.map(|section| by_id(section.nested("endpoint_url"))),
            profiles.get("endpoint_url").map(all),
        ];
        Self(entries.into_iter().flatten().collect())
    }

    pub fn url_for(&self, service: &Service) -> Option<&str> {
        let id = service.id().to_lowercase().replace([' ', '-'], "_");
        let url = self.0.iter().find_map(|custom| match custom {
            CustomEndpoints::ByName(urls) => urls.get(service.name()),
            CustomEndpoints::ById(urls) => urls.get(&id),
            CustomEndpoints::All(url) => Some(url),
        });
        url.map(String::as_str)
    }

    pub fn is_valid_url(url: &str) -> bool {
        super::functions::parse_url(url).is_some()
    }
}

fn by_id<'a>(urls: impl Iterator<Item = (&'a str, &'a str)>) -> CustomEndpoints {
    CustomEndpoints::ById(urls.map(|(id, url)| (id.to_lowercase(), url.to_owned())).collect())
}
