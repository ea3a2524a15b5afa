//! The cache, origin request and response headers policies, and their data sources.

use engine::{Call, Context, Definition, Error, JsonExt, Result, Unique, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::wire;

/// The names in the API of one kind of policy.
#[derive(Clone, Copy)]
struct Kind {
    noun: &'static str,
    list: &'static str,
    read: fn() -> Call,
}

const CACHE: Kind = Kind { noun: "CachePolicy", list: "ListCachePolicies", read: || call("GetCachePolicy") };
const ORIGIN_REQUEST: Kind = Kind {
    noun: "OriginRequestPolicy",
    list: "ListOriginRequestPolicies",
    read: || call("GetOriginRequestPolicy"),
};
const RESPONSE_HEADERS: Kind = Kind {
    noun: "ResponseHeadersPolicy",
    list: "ListResponseHeadersPolicies",
    read: || call("GetResponseHeadersPolicy"),
};

pub fn cache() -> Definition {
    CACHE.define().derive("arn", |cx| super::arn(cx, "cache-policy"))
}

pub fn cache_lookup() -> Definition {
    CACHE.lookup(cache())
}

pub fn origin_request() -> Definition {
    ORIGIN_REQUEST.define().derive("arn", |cx| super::arn(cx, "origin-request-policy"))
}

pub fn origin_request_lookup() -> Definition {
    ORIGIN_REQUEST.lookup(origin_request())
}

pub fn response_headers() -> Definition {
    RESPONSE_HEADERS.define().derive("arn", |cx| super::arn(cx, "response-headers-policy"))
}

pub fn response_headers_lookup() -> Definition {
    RESPONSE_HEADERS.lookup(response_headers())
}

impl Kind {
    /// `pattern`, with the noun for each `*`. A definition is built once, and lives as long as the process.
    fn name(self, pattern: &str) -> &'static str {
        pattern.replace('*', self.noun).leak()
    }

    fn define(self) -> Definition {
        let config = self.name("*Config");
        let namesakes = wire::listing(self.list, self.name("*List")).at(self.name("*List.Items"));
        super::definition()
            .identified_by("Id")
            .member("id", self.name("*.Id"))
            .located_by("arn")
            .unique(Unique::refused(&["name"], self.name("*AlreadyExists"), namesakes))
            .holds_no_data()
            .gone_on(&[self.name("NoSuch*")])
            .create(wire::write(self.name("Create*")).under(config).at(self.noun))
            .read((self.read)().under(self.name("*.*Config")))
            .update(wire::versioned(self.name("Update*"), self.read).under(config).sends_all())
            .delete(wire::delete(self.name("Delete*"), self.read, self.name("*InUse")))
            .derive_several(&[], |cx| without_empty_blocks(&cx.object, &cx.prior))
    }

    fn lookup(self, resource: Definition) -> Definition {
        let search = (self.read)().under(self.name("*.*Config"));
        resource.as_data_source().search(search.via(&["name"], move |cx, _| self.find(cx)))
    }

    /// The listing holds AWS's managed policies too.
    async fn find(self, mut cx: Context) -> Result<Json> {
        if !cx.get("id").is_set() {
            let Self { noun, list, .. } = self;
            let policies = wire::all_pages(&cx, list, &format!("{noun}List")).await?;
            let name = cx.text("name");
            let named = policies.iter().find(|it| it[noun][format!("{noun}Config")]["Name"] == name);
            let named = named.ok_or_else(|| Error::Failed(format!("No policy is named {name:?}.")))?;
            cx.set("id", named[noun].text("Id"));
        }
        cx.send(&(self.read)(), json!({"Id": cx.id()})).await
    }
}

/// AWS may report a setting that was left out as an empty one, and the reverse. Such a block stays as it was.
fn without_empty_blocks(fresh: &Value, prior: &Value) -> Value {
    let settled = |(name, value): (&String, &Value)| {
        let earlier = prior.get(name);
        let value = match value.items() {
            _ if says_nothing(value) && matches!(earlier.items(), [Value::Map(_)]) && is_blank(earlier) => {
                earlier.clone()
            }
            [Value::Map(_)] if says_nothing(value) => Value::List(Vec::new()),
            [block @ Value::Map(_)] => Value::List(vec![without_empty_blocks(block, earlier.first())]),
            _ => value.clone(),
        };
        (name.clone(), value)
    };
    Value::object(fresh.entries().iter().map(settled))
}

fn says_nothing(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().all(says_nothing),
        Value::Map(entries) => entries.values().all(says_nothing),
        other => other.is_null(),
    }
}

/// Like [`says_nothing`], for a stored value, which may have zeros for nulls.
fn is_blank(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().all(is_blank),
        Value::Map(entries) => entries.values().all(is_blank),
        other => other.is_null() || *other == Value::from(""),
    }
}
