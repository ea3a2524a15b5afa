//! The two ways in which an attachment is linked to a route table: association and propagation.

use engine::{Call, Context, Definition, Error, JsonExt, Result, Status, Unique, call, minutes};
use serde_json::{Value as Json, json};

use super::{ATTACHMENT, NO_ATTACHMENT, NO_TABLE, TABLE, not_empty};
use crate::ec2::filtered;

const KEY: &[&str] = &[TABLE, ATTACHMENT];
const BY_ATTACHMENT: &str = "transit-gateway-attachment-id";

pub struct Link {
    make: &'static str,
    /// The error for a link that exists.
    exists: &'static str,
    remove: &'static str,
    /// The error for one that does not.
    missing: &'static str,
    list: &'static str,
    at: &'static str,
    on: &'static [&'static str],
    off: &'static [&'static str],
}

pub const ASSOCIATION: Link = Link {
    make: "AssociateTransitGatewayRouteTable",
    exists: "Resource.AlreadyAssociated",
    remove: "DisassociateTransitGatewayRouteTable",
    missing: "InvalidAssociation.NotFound",
    list: "GetTransitGatewayRouteTableAssociations",
    at: "Associations",
    on: &["associated"],
    off: &["disassociated"],
};
pub const PROPAGATION: Link = Link {
    make: "EnableTransitGatewayRouteTablePropagation",
    exists: "TransitGatewayRouteTablePropagation.Duplicate",
    remove: "DisableTransitGatewayRouteTablePropagation",
    missing: "TransitGatewayRouteTablePropagation.NotFound",
    list: "GetTransitGatewayRouteTablePropagations",
    at: "TransitGatewayRouteTablePropagations",
    on: &["enabled"],
    off: &["disabled"],
};

pub fn association() -> Definition {
    let create = ASSOCIATION.make().via(&[], associate);
    ASSOCIATION.resource().create(create).local(&["replace_existing_association"])
}

pub fn propagation() -> Definition {
    PROPAGATION.resource().create(PROPAGATION.make())
}

pub fn associations() -> Definition {
    ASSOCIATION.plural()
}

pub fn propagations() -> Definition {
    PROPAGATION.plural()
}

async fn associate(cx: Context, input: Json) -> Result<Json> {
    if cx.get("replace_existing_association").is_true() && is_already_there(&cx).await? {
        return Ok(json!({}));
    }
    match cx.send(&ASSOCIATION.make(), input).await {
        Err(error) if error.has_code(ASSOCIATION.exists) && !error.follows_lost_reply() => {
            Err(Error::Failed(format!(
                "{error}\n\nAn attachment has one table, at first the gateway's default. Set \
             replace_existing_association to move it, or import the association if it is with this table."
            )))
        }
        reply => reply,
    }
}

/// Takes the attachment off any other table.
async fn is_already_there(cx: &Context) -> Result<bool> {
    let input = json!({"TransitGatewayAttachmentIds": [cx.text(ATTACHMENT)]});
    let reply = cx.call("DescribeTransitGatewayAttachments", input).await?;
    match reply.text("TransitGatewayAttachments.Association.TransitGatewayRouteTableId") {
        "" => Ok(false),
        table if table == cx.text(TABLE) => Ok(true),
        other => ASSOCIATION.set(cx, other, cx.text(ATTACHMENT), false).await.map(|()| false),
    }
}

impl Link {
    fn make(&self) -> Call {
        call(self.make).retry_on("IncorrectState", minutes(5))
    }

    fn remove(&self) -> Call {
        call(self.remove).retry_on("IncorrectState", minutes(5)).tolerate(self.missing)
    }

    fn resource(&self) -> Definition {
        let find = || call(self.list).at(self.at).filter(BY_ATTACHMENT, ATTACHMENT);
        Definition::new(crate::ec2::service())
            .planned_by(not_empty(KEY))
            .joined_key(KEY, "_")
            .unlocated()
            .unique(Unique::refused(&[ATTACHMENT, TABLE], self.exists, find()))
            .holds_no_data()
            .gone_on(&[NO_TABLE, NO_ATTACHMENT])
            .status(Status { at: "State", ready: self.on, gone: self.off, ..Status::default() })
            .read(find())
            .picked_by(&[ATTACHMENT])
            .delete(self.remove().then_wait())
    }

    fn plural(&self) -> Definition {
        Definition::new(crate::ec2::service())
            .planned_by(not_empty(&[TABLE]))
            .search_all(call(self.list).at(self.at))
            .collects("ids", "TransitGatewayAttachmentId")
    }

    /// None if there is no link.
    async fn state(&self, cx: &Context, table: &str, attachment: &str) -> Result<Option<String>> {
        let mut input = filtered(&[(BY_ATTACHMENT, attachment)]);
        input["TransitGatewayRouteTableId"] = table.into();
        let reply = cx.send(&call(self.list).tolerate(NO_TABLE), input).await?;
        let held =
            reply.all(self.at).into_iter().find(|link| link["TransitGatewayAttachmentId"] == attachment);
        Ok(held.map(|link| link.text("State")).filter(|state| !self.off.contains(state)).map(str::to_owned))
    }

    pub async fn exists(&self, cx: &Context, table: &str, attachment: &str) -> Result<bool> {
        Ok(!table.is_empty() && self.state(cx, table, attachment).await?.is_some())
    }

    /// Makes or removes a link, and waits until that has taken effect.
    pub async fn set(&self, cx: &Context, table: &str, attachment: &str, is_wanted: bool) -> Result<()> {
        let write = if is_wanted { self.make().repeat_gives(self.exists) } else { self.remove() };
        cx.send(
            &write,
            json!({"TransitGatewayRouteTableId": table, "TransitGatewayAttachmentId": attachment}),
        )
        .await?;
        let mut patience = cx.patience(format!("{table} to show the change"));
        loop {
            match self.state(cx, table, attachment).await? {
                Some(state) if is_wanted && self.on.contains(&state.as_str()) => return Ok(()),
                None if !is_wanted => return Ok(()),
                _ => patience.pause().await?,
            }
        }
    }
}
