//! `aws_directory_service_directory`, and its data source.

use engine::{Context, Definition, Error, JsonExt, Result, Status, Unique, call, minutes};
use planner::checks::{ip_address, matches};
use planner::{Rules, is, is_set};
use serde_json::Value as Json;
use tfplugin::Value;

const CONTROLLERS: &str = "desired_number_of_domain_controllers";
const DATA_ACCESS: &str = "enable_directory_data_access";
const STATUS: Status = Status {
    at: "Stage",
    ready: &["Active"],
    failed: &["Failed"],
    gone: &["Deleted"],
    reason_at: "StageReason",
};

pub fn define() -> Definition {
    let rules = Rules::default()
        .check(
            "name",
            matches(r"^([0-9A-Za-z]+[.-])+[0-9A-Za-z]+$", "be a domain's full name, with no last dot"),
        )
        .check("connect_settings.customer_dns_ips", ip_address);
    let sized = |operation| call(operation).adjust(&[], default_size);
    Definition::new(super::service())
        .planned_by(rules)
        .identified_by("DirectoryId")
        .unlocated()
        .unique(Unique::Not)
        .holds_data()
        .gone_on(&["EntityDoesNotExistException"])
        .status(STATUS)
        .create(sized("CreateDirectory").implies(&["type"]).via(&[], create_simple))
        .or_create(sized("ConnectDirectory").when(is("type", &["ADConnector"])))
        .or_create(call("CreateMicrosoftAD").when(is("type", &["MicrosoftAD"])))
        .read(call("DescribeDirectories").at("DirectoryDescriptions"))
        .side_read_with(&[DATA_ACCESS], read_data_access)
        .update(call("CreateAlias").sends(&["alias"]).repeat_gives("EntityAlreadyExistsException"))
        .update_with(&[CONTROLLERS], set_controllers)
        .update(call("EnableSso").sends(&["enable_sso"]).implies(&["enable_sso"]).when(is_set("enable_sso")))
        .update(
            call("DisableSso")
                .sends(&["enable_sso"])
                .implies(&["enable_sso"])
                .when(is_set("enable_sso").not()),
        )
        .update_with(&[DATA_ACCESS], switch_data_access)
        .delete(
            call("DeleteDirectory")
                .retry_on("ClientException: authorized applications", minutes(2))
                .then_wait(),
        )
        .unreadable(&["password"])
        .member("enable_sso", "SsoEnabled")
        .derive("connect_settings", connector)
        .derive("dns_ip_addresses", addresses)
        .derive("security_group_id", |cx| {
            let settings =
                ["ConnectSettings", "VpcSettings"].map(|member| &cx.found[member]["SecurityGroupId"]);
            settings.into_iter().find_map(Json::as_str).into()
        })
}

pub fn lookup() -> Definition {
    let search = call("DescribeDirectories").at("DirectoryDescriptions");
    define().as_data_source().named_by("directory_id", "DirectoryId").search(search)
}

/// Only to match the peer: AWS has no default.
fn default_size(_: &Context, input: &mut Json) {
    if input["Size"].is_null() {
        input["Size"] = "Large".into();
    }
}

async fn create_simple(cx: Context, input: Json) -> Result<Json> {
    if cx.text("type") != "SimpleAD" {
        return Err(Error::failed("A shared directory cannot be created. Accept its owner's share instead."));
    }
    cx.call("CreateDirectory", input).await
}

/// AWS gives the servers that a connector forwards to as the directory's own.
fn connector(cx: &Context) -> Value {
    let with_servers = |settings: &Value| {
        let mut settings = settings.clone();
        settings.insert("customer_dns_ips", &cx.found["DnsIpAddrs"]);
        settings
    };
    cx.get("connect_settings").items().iter().map(with_servers).collect()
}

fn addresses(cx: &Context) -> Value {
    let member = match cx.found.text("Type") {
        "ADConnector" => "ConnectSettings.ConnectIps",
        "SharedMicrosoftAD" => "OwnerDirectoryDescription.DnsIpAddrs",
        _ => "DnsIpAddrs",
    };
    cx.found.all(member).into_iter().collect()
}

async fn read_data_access(cx: Context) -> Result<Value> {
    let mut is_enabled = false;
    if cx.found["Type"] == "MicrosoftAD" && cx.found["Stage"] == "Active" {
        let reply =
            cx.run(&call("DescribeDirectoryDataAccess").tolerate("UnsupportedOperationException")).await?;
        is_enabled = reply["DataAccessStatus"] == "Enabled";
    }
    Ok(Value::object([(DATA_ACCESS, is_enabled.into())]))
}

async fn switch_data_access(cx: Context) -> Result<()> {
    let operation = if cx.get(DATA_ACCESS).is_true() {
        "EnableDirectoryDataAccess"
    } else {
        "DisableDirectoryDataAccess"
    };
    cx.run(&call(operation).tolerate("DirectoryInDesiredStateException")).await?;
    let mut patience = cx.patience("the change of data access");
    loop {
        match cx.run(&call("DescribeDirectoryDataAccess")).await?.text("DataAccessStatus") {
            "Enabling" | "Disabling" => patience.pause().await?,
            "Failed" => return Err(Error::Failed(format!("{operation} failed, and AWS gives no reason."))),
            _ => return Ok(()),
        }
    }
}

async fn set_controllers(cx: Context) -> Result<()> {
    let wanted = cx.get(CONTROLLERS).int();
    let earlier = cx.run(&call("DescribeDomainControllers")).await?;
    cx.run(&call("UpdateNumberOfDomainControllers").with("DesiredNumber", wanted)).await?;
    let mut patience = cx.patience("the domain controllers");
    loop {
        let reply = cx.run(&call("DescribeDomainControllers")).await?;
        let mut controllers = reply.all("DomainControllers");
        let has_just_failed =
            |it: &&&Json| it["Status"] == "Failed" && !earlier.all("DomainControllers").contains(it);
        if let Some(failed) = controllers.iter().find(has_just_failed) {
            return Err(Error::Failed(format!(
                "A domain controller failed. AWS's reason: {}",
                failed.text("StatusReason")
            )));
        }
        controllers.retain(|controller| !["Deleted", "Failed"].contains(&controller.text("Status")));
        let is_busy = controllers.iter().any(|it| ["Creating", "Deleting"].contains(&it.text("Status")));
        if !is_busy && i64::try_from(controllers.len()) == Ok(wanted) {
            return Ok(());
        }
        patience.pause().await?;
    }
}
