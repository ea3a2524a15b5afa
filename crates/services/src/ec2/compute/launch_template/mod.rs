//! `aws_launch_template`. Its settings are those of its latest version, and each change makes a new one.

mod plan;

use engine::{Bulk, Call, Context, Definition, Result, Unique, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::{input, instance_requirements};
use plan::VERSIONED;

pub use plan::{is_id, is_name};

const DATA: &str = "LaunchTemplateData";
const GONE: &[&str] = &[
    "InvalidLaunchTemplateId.NotFound",
    "InvalidLaunchTemplateId.Malformed",
    "InvalidLaunchTemplateName.NotFoundException",
];
/// Flags and numbers that are sent even as `false` and `0`, since leaving them out means something else.
const FLAGS: [(&str, &str); 7] = [
    ("EnclaveOptions", "Enabled"),
    ("Monitoring", "Enabled"),
    ("NetworkInterfaces.EnaSrdSpecification", "EnaSrdEnabled"),
    ("NetworkInterfaces.EnaSrdSpecification.EnaSrdUdpSpecification", "EnaSrdUdpEnabled"),
    ("PrivateDnsNameOptions", "EnableResourceNameDnsAAAARecord"),
    ("PrivateDnsNameOptions", "EnableResourceNameDnsARecord"),
    ("SecondaryInterfaces", "DeleteOnTermination"),
];
const NUMBERS: [(&str, &str); 3] = [
    ("NetworkInterfaces", "DeviceIndex"),
    ("SecondaryInterfaces", "DeviceIndex"),
    ("SecondaryInterfaces", "NetworkCardIndex"),
];

pub fn define() -> Definition {
    let by_name = describe().sends(&["name"]);
    Definition::new(super::service())
        .planned_by(plan::rules())
        .identified_by("LaunchTemplateId")
        .located_by("arn")
        .tagged_as("launch-template")
        .generated_name("name", "terraform-")
        .unique(Unique::refused(&["name"], "InvalidLaunchTemplateName.AlreadyExistsException", by_name))
        .holds_no_data()
        .gone_on(GONE)
        .create(write("CreateLaunchTemplate").at("LaunchTemplate").implies(&["default_version"]))
        .read(describe())
        .in_bulk(
            Bulk::by_ids("DescribeLaunchTemplates", "LaunchTemplates.LaunchTemplateId")
                .listed("MaxResults", 200),
        )
        .update(write("CreateLaunchTemplateVersion").sends_whole(VERSIONED))
        .update(call("ModifyLaunchTemplate").sends(&["default_version"]))
        .update_when(awaits_promotion, promote_latest)
        .after_failed_update(keep_promotion_due)
        .delete(call("DeleteLaunchTemplate"))
        // Version 1 only lost blocks.
        .upgrade(0, |_| {})
        .local(&["update_default_version"])
        .derive("arn", |cx| super::own_arn(cx, "launch-template", cx.id()))
        .derive("credit_specification", credits)
        .with(latest_version)
}

pub fn lookup() -> Definition {
    define().as_data_source().search(describe().filter("tag:", "tags"))
}

fn describe() -> Call {
    call("DescribeLaunchTemplates").at("LaunchTemplates")
}

fn latest_version(template: Definition) -> Definition {
    let latest = call("DescribeLaunchTemplateVersions")
        .at("LaunchTemplateVersions")
        .under(DATA)
        .reads(VERSIONED)
        .adjust(&[], |cx, input| input["Versions"] = json!([cx.get("latest_version").int().to_string()]));
    let interface = [
        ("ipv4_address_count", "SecondaryPrivateIpAddressCount"),
        ("ipv4_addresses", "PrivateIpAddresses.PrivateIpAddress"),
        ("ipv4_prefixes", "Ipv4Prefixes.Ipv4Prefix"),
        ("ipv6_addresses", "Ipv6Addresses.Ipv6Address"),
        ("ipv6_prefixes", "Ipv6Prefixes.Ipv6Prefix"),
        ("security_groups", "Groups"),
    ];
    template
        .side_read(latest)
        .member("default_version", "DefaultVersionNumber")
        .member("description", "VersionDescription")
        .member("latest_version", "LatestVersionNumber")
        .members_in("network_interfaces", &interface)
        .member("secondary_interfaces.private_ip_addresses", "PrivateIpAddresses.PrivateIpAddress")
        .member("security_group_names", "SecurityGroups")
        .member("tag_specifications", "LaunchTemplateData.TagSpecifications")
        .member("tag_specifications.tags", "Tags")
        .member("vpc_security_group_ids", "SecurityGroupIds")
}

fn write(operation: &'static str) -> Call {
    call(operation).under(DATA).adjust(&[], |cx, input| {
        if input[DATA].is_null() {
            input[DATA] = json!({});
        }
        tidy(cx, &mut input[DATA]);
    })
}

fn tidy(cx: &Context, data: &mut Json) {
    for (path, member) in FLAGS {
        input::fill_in(data, path, member, false.into());
    }
    for (path, member) in NUMBERS {
        input::fill_in(data, path, member, 0.into());
    }
    input::edit_each(data, "InstanceRequirements", &mut instance_requirements::tidy);
    input::edit_each(data, "NetworkInterfaces", &mut mark_primary_address);
    if !takes_credits(cx) || data["CreditSpecification"] == json!({}) {
        data["CreditSpecification"] = Json::Null;
    }
}

fn mark_primary_address(interface: &mut Json) {
    let primary = interface["PrivateIpAddress"].clone();
    input::edit_each(interface, "PrivateIpAddresses", &mut |address| {
        address["Primary"] = (address["PrivateIpAddress"] == primary).into();
    });
}

/// Modules set credits for every instance type, and a launch of any but the T family would refuse them.
fn takes_credits(cx: &Context) -> bool {
    matches!(cx.text("instance_type").as_bytes(), [b't', b'2'..=b'9', ..])
}

/// Credits that were not sent stay as written.
fn credits(cx: &Context) -> Value {
    let held = cx.get("credit_specification");
    let is_sent = takes_credits(cx) && cx.prior.at("credit_specification.cpu_credits").is_set();
    if held.is_set() || is_sent { held } else { cx.prior.get("credit_specification") }.clone()
}

fn awaits_promotion(cx: &Context) -> bool {
    !cx.creating && cx.get("update_default_version").is_true() && cx.get("default_version").is_null()
}

async fn promote_latest(mut cx: Context) -> Result<()> {
    let is_newer = VERSIONED.iter().any(|path| cx.changed(path));
    let least = cx.prior.get("latest_version").int() + i64::from(is_newer);
    let shows = |found: &Json| Ok(found["LatestVersionNumber"].as_i64() >= Some(least));
    cx.wait_until("the new version to show", shows).await?;
    let latest = cx.found["LatestVersionNumber"].to_string();
    cx.call("ModifyLaunchTemplate", json!({"LaunchTemplateId": cx.id(), "DefaultVersion": latest})).await?;
    let is_default = |found: &Json| Ok(found["DefaultVersionNumber"].as_i64() >= Some(least));
    cx.wait_until("the default version to change", is_default).await
}

/// The version may exist without being the default. The next plan then turns the option on again.
fn keep_promotion_due(cx: &Context, state: &mut Value) {
    if awaits_promotion(cx) {
        state.insert("update_default_version", false);
    }
}
