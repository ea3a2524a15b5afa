//! `aws_vpc_peering_connection` and `aws_vpc_peering_connection_accepter`.

use engine::{Context, Definition, Error, JsonExt, Result, Status, Unique, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::ec2::describe::Described;
use crate::ec2::takeover::must_find;

pub const CONNECTIONS: Described = Described {
    operation: "DescribeVpcPeeringConnections",
    id: "VpcPeeringConnections.VpcPeeringConnectionId",
    filter: "vpc-peering-connection-id",
};
const PENDING: &str = "pending-acceptance";
const RESOLVES: &str = "allow_remote_vpc_dns_resolution";
pub const STATUS: Status = Status {
    at: "Status.Code",
    ready: &["active", PENDING],
    gone: &["deleted", "expired", "failed", "rejected"],
    reason_at: "Status.Message",
    failed: &[],
};

pub fn define() -> Definition {
    let create =
        call("CreateVpcPeeringConnection").at("VpcPeeringConnection").except(&["accepter", "requester"]);
    common().tagged_as("vpc-peering-connection").unique(Unique::Not).create(create.via(&[], request)).delete(
        call("DeleteVpcPeeringConnection").tolerate("InvalidStateTransition: to deleting").then_wait(),
    )
}

/// The other side of a connection that some account has asked for. Destroying it leaves the connection.
pub fn accepter() -> Definition {
    common()
        .named_by("vpc_peering_connection_id", "VpcPeeringConnectionId")
        .unique(Unique::Upsert(&["vpc_peering_connection_id"]))
        .create(must_find(CONNECTIONS, "peering connection"))
        .only_forgotten()
}

fn common() -> Definition {
    CONNECTIONS
        .resource()
        .unlocated()
        .gone_on(&["InvalidVpcPeeringConnectionID.NotFound"])
        .status(STATUS)
        .local(&["auto_accept"])
        .update_when(
            |cx| cx.get("auto_accept").is_true() && cx.prior.get("accept_status").text() == PENDING,
            accept,
        )
        .update_with(&["accepter", "requester"], change_options)
        .members(&[("accept_status", "Status.Code"), ("peer_region", "AccepterVpcInfo.Region")])
        .derive_several(&["peer_owner_id", "peer_vpc_id", "vpc_id"], sides)
        .derive("accepter", |cx| options(&cx.found["AccepterVpcInfo"]))
        .derive("requester", |cx| options(&cx.found["RequesterVpcInfo"]))
}

async fn request(cx: Context, input: Json) -> Result<Json> {
    if cx.get("auto_accept").is_true() && !["", &*cx.region].contains(&cx.text("peer_region")) {
        return Err(Error::failed(
            "auto_accept cannot reach another region. Accept there with an aws_vpc_peering_connection_accepter.",
        ));
    }
    cx.call("CreateVpcPeeringConnection", input).await
}

async fn accept(mut cx: Context) -> Result<()> {
    let accept = call("AcceptVpcPeeringConnection").repeat_gives("InvalidStateTransition");
    cx.send(&accept, json!({"VpcPeeringConnectionId": cx.id()})).await?;
    cx.wait_until("the connection to be active", |found| Ok(found.text("Status.Code") == "active")).await
}

/// Each side's options can be set only by its own account, in its own region, so only what changes is sent.
async fn change_options(cx: Context) -> Result<()> {
    let mut input = json!({});
    for (side, member) in
        [("accepter", "AccepterPeeringConnectionOptions"), ("requester", "RequesterPeeringConnectionOptions")]
    {
        let resolves = |connection: &Value| connection.get(side).first().get(RESOLVES).is_true();
        if cx.changed(side) && resolves(&cx.object) != resolves(&cx.prior) {
            input[member] = json!({"AllowDnsResolutionFromRemoteVpc": resolves(&cx.object)});
        }
    }
    if input == json!({}) {
        return Ok(());
    }
    if cx.prior.get("accept_status").text() == PENDING && !cx.get("auto_accept").is_true() {
        return Err(Error::failed(
            "Options can be set only once the connection is accepted. See auto_accept.",
        ));
    }
    input["VpcPeeringConnectionId"] = cx.id().into();
    cx.call("ModifyVpcPeeringConnectionOptions", input).await.map(drop)
}

fn options(side: &Json) -> Value {
    let block = |held: &Json| json!({RESOLVES: held["AllowDnsResolutionFromRemoteVpc"] == true});
    side.all("PeeringOptions").into_iter().map(block).collect()
}

/// The caller's own side is `vpc_id`.
fn sides(cx: &Context) -> Value {
    let (accepter, requester) = (&cx.found["AccepterVpcInfo"], &cx.found["RequesterVpcInfo"]);
    let is_accepter = accepter["OwnerId"] == cx.account() && requester["OwnerId"] != cx.account();
    let (own, peer) = if is_accepter { (accepter, requester) } else { (requester, accepter) };
    json!({"vpc_id": own["VpcId"], "peer_vpc_id": peer["VpcId"], "peer_owner_id": peer["OwnerId"]}).into()
}
