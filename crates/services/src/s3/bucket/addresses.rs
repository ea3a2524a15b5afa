//! The names by which a bucket is reached, which follow from its own name and its region.

use engine::{Context, JsonExt};
use tfplugin::Value;

pub const ATTRIBUTES: &[&str] = &[
    "arn",
    "bucket_domain_name",
    "bucket_namespace",
    "bucket_region",
    "bucket_regional_domain_name",
    "hosted_zone_id",
    "website_domain",
    "website_endpoint",
];

const OWN_NAMESPACE: &str = "account-regional";

/// The oldest regions join their name to `s3-website` with a dash, and the others with a dot.
const DASHED: &[&str] = &[
    "ap-northeast-1",
    "ap-southeast-1",
    "ap-southeast-2",
    "eu-west-1",
    "sa-east-1",
    "us-east-1",
    "us-gov-west-1",
    "us-west-1",
    "us-west-2",
];

/// The Route 53 zone of each region's website endpoint, which no API returns.
const HOSTED_ZONES: &[(&str, &str)] = &[
    ("af-south-1", "Z83WF9RJE8B12"),
    ("ap-east-1", "ZNB98KWMFR0R6"),
    ("ap-east-2", "Z064739330DAH7WJVOO93"),
    ("ap-northeast-1", "Z2M4EHUR26P7ZW"),
    ("ap-northeast-2", "Z3W03O7B5YMIYP"),
    ("ap-northeast-3", "Z2YQB5RD63NC85"),
    ("ap-south-1", "Z11RGJOFQNVJUP"),
    ("ap-south-2", "Z02976202B4EZMXIPMXF7"),
    ("ap-southeast-1", "Z3O0J2DXBE1FTB"),
    ("ap-southeast-2", "Z1WCIGYICN2BYD"),
    ("ap-southeast-3", "Z01846753K324LI26A3VV"),
    ("ap-southeast-4", "Z0312387243XT5FE14WFO"),
    ("ap-southeast-5", "Z08660063OXLMA7F1FJHU"),
    ("ap-southeast-6", "Z05686083R66JX5C163TC"),
    ("ap-southeast-7", "Z0031014GXUMRZG6I14G"),
    ("ca-central-1", "Z1QDHH18159H29"),
    ("ca-west-1", "Z03565811Z33SLEZTHOUL"),
    ("cn-north-1", "Z5CN8UMXT92WN"),
    ("cn-northwest-1", "Z282HJ1KT0DH03"),
    ("eu-central-1", "Z21DNDUVLTQW6Q"),
    ("eu-central-2", "Z030506016YDQGETNASS"),
    ("eu-north-1", "Z3BAZG2TWCNX0D"),
    ("eu-south-1", "Z30OZKI7KPW7MI"),
    ("eu-south-2", "Z0081959F7139GRJC19J"),
    ("eu-west-1", "Z1BKCTXD74EZPE"),
    ("eu-west-2", "Z3GKZC51ZF0DB4"),
    ("eu-west-3", "Z3R1K369G5AVDG"),
    ("il-central-1", "Z09640613K4A3MN55U7GU"),
    ("me-central-1", "Z06143092I8HRXZRUZROF"),
    ("me-south-1", "Z1MPMWCPA7YB62"),
    ("mx-central-1", "Z057606446ZNVQJJ8WOP"),
    ("sa-east-1", "Z7KQH4QJS55SO"),
    ("us-east-1", "Z3AQBSTGFYJSTF"),
    ("us-east-2", "Z2O1EMRO9K5GLX"),
    ("us-gov-east-1", "Z2NIFVYYW2VKV1"),
    ("us-gov-west-1", "Z31GFT0UA1I2HV"),
    ("us-west-1", "Z2F56UZL2M1ACD"),
    ("us-west-2", "Z3BJ6K6RIION7M"),
];

pub fn work_out(cx: &Context) -> Value {
    let (name, partition) = (cx.id(), cx.partition());
    let suffix = partition.dns_suffix;
    let region = cx.found["BucketRegion"].as_str().unwrap_or(&cx.region);
    let zone = HOSTED_ZONES.iter().find(|(known, _)| *known == region).map(|(_, zone)| *zone);
    // The data source has no `website`, and always shows where one would be.
    let is_site = cx.get("website").is_set() || !cx.object.entries().contains_key("website");
    let website = is_site.then(|| website_domain(cx, region));
    let namespace = if account_in(name, region).is_some() { OWN_NAMESPACE } else { "global" };
    let arn = match cx.found.text("BucketArn") {
        "" => arn(cx),
        given => given.to_owned(),
    };
    Value::object([
        ("arn", arn.into()),
        ("bucket_domain_name", format!("{name}.s3.{suffix}").into()),
        ("bucket_namespace", namespace.into()),
        ("bucket_region", region.into()),
        ("bucket_regional_domain_name", format!("{name}.s3.{region}.{suffix}").into()),
        ("hosted_zone_id", zone.into()),
        ("website_endpoint", website.as_ref().map(|domain| format!("{name}.{domain}")).into()),
        ("website_domain", website.into()),
    ])
}

pub fn website_domain(cx: &Context, region: &str) -> String {
    let joint = if DASHED.contains(&region) { '-' } else { '.' };
    format!("s3-website{joint}{region}.{}", cx.partition().dns_suffix)
}

/// A data source may name an access point by its ARN.
pub fn arn(cx: &Context) -> String {
    if cx.id().starts_with("arn:") {
        return cx.id().to_owned();
    }
    format!("arn:{}:s3:::{}", cx.partition().id, cx.id())
}

/// What AWS requires at the end of a name in an account's own namespace.
pub fn name_ending(cx: &Context) -> String {
    if cx.text("bucket_namespace") != OWN_NAMESPACE {
        return String::new();
    }
    let account = account_in(cx.text("bucket"), &cx.region).unwrap_or(cx.account());
    format!("-{account}-{}-an", cx.region)
}

/// No read returns a bucket's namespace, but only an account's own has names that end in `-ACCOUNT-REGION-an`.
fn account_in<'a>(name: &'a str, region: &str) -> Option<&'a str> {
    let word = name.strip_suffix(&format!("-{region}-an"))?.rsplit('-').next()?;
    (word.len() == 12 && word.bytes().all(|byte| byte.is_ascii_digit())).then_some(word)
}
