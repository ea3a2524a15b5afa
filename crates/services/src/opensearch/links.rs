//! What joins a domain to something else: `aws_opensearch_outbound_connection`,
//! `aws_opensearch_package_association` and `aws_opensearch_vpc_endpoint`.

use engine::{Context, Definition, Error, JsonExt, Result, Status, Unique, call};

use serde_json::{Value as Json, json};

pub fn outbound_connection() -> Definition {
    super::definition()
        .identified_by("ConnectionId")
        .unlocated()
        .unique(Unique::Not)
        .status(Status {
            at: "ConnectionStatus.StatusCode",
            ready: &["PENDING_ACCEPTANCE", "APPROVED", "ACTIVE"],
            failed: &["VALIDATION_FAILED"],
            gone: &["DELETED", "REJECTED"],
            reason_at: "ConnectionStatus.Message",
        })
        .create(call("CreateOutboundConnection"))
        .after_create(&[], accept)
        .read(call("DescribeOutboundConnections").at("Connections").filter("connection-id", "id"))
        .delete(call("DeleteOutboundConnection").then_wait())
        .member("connection_status", "ConnectionStatus.StatusCode")
        .member("local_domain_info", "LocalDomainInfo.AWSDomainInformation")
        .member("remote_domain_info", "RemoteDomainInfo.AWSDomainInformation")
        .local(&["accept_connection"])
}

async fn accept(mut cx: Context) -> Result<()> {
    if !cx.get("accept_connection").is_true() {
        return Ok(());
    }
    cx.call("AcceptInboundConnection", json!({"ConnectionId": cx.id()})).await?;
    cx.wait_until("the connection to be active", |it| Ok(it.text("ConnectionStatus.StatusCode") == "ACTIVE"))
        .await
}

pub fn package_association() -> Definition {
    const KEY: &[&str] = &["domain_name", "package_id"];
    super::definition()
        .joined_key(KEY, "-")
        .not_importable()
        .unlocated()
        .unique(Unique::Upsert(KEY))
        .one_at_a_time_per("domain_name")
        .status(Status {
            at: "DomainPackageStatus",
            ready: &["ACTIVE"],
            failed: &["ASSOCIATION_FAILED", "DISSOCIATION_FAILED"],
            gone: &[],
            reason_at: "ErrorDetails.ErrorMessage",
        })
        .create(call("AssociatePackage"))
        .read(call("ListPackagesForDomain").at("DomainPackageDetailsList"))
        .picked_by(&["package_id"])
        .delete(call("DissociatePackage").tolerate("ValidationException: not associated").then_wait())
}

pub fn vpc_endpoint() -> Definition {
    super::definition()
        .identified_by("VpcEndpointId")
        .located_by_shared("domain_arn")
        .unique(Unique::ByToken)
        .status(Status {
            at: "Status",
            ready: &["ACTIVE"],
            failed: &["CREATE_FAILED", "UPDATE_FAILED", "DELETE_FAILED"],
            ..Status::default()
        })
        .create(call("CreateVpcEndpoint").at("VpcEndpoint").with_token("ClientToken"))
        .read(call("DescribeVpcEndpoints").at("VpcEndpoints").via(&[], describe_endpoint))
        .update(call("UpdateVpcEndpoint").sends(&["vpc_options"]).then_wait())
        .delete(call("DeleteVpcEndpoint").then_wait())
}

/// A reply that leaves the endpoint out says why, and not every reason means that it is gone.
async fn describe_endpoint(cx: Context, input: Json) -> Result<Json> {
    let reply = cx.call("DescribeVpcEndpoints", input).await?;
    match reply.all("VpcEndpointErrors").into_iter().find(|error| error["ErrorCode"] != "ENDPOINT_NOT_FOUND")
    {
        Some(error) => {
            Err(Error::Failed(format!("{}: {}", error.text("ErrorCode"), error.text("ErrorMessage"))))
        }
        None => Ok(reply),
    }
}
