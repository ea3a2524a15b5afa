//! What EC2's objects share: how they are described, named in ARNs and searched for.

use engine::{Bulk, Call, Context, Definition, JsonExt, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

/// The operations that refuse the usual size of a page, and their own.
const SMALL_PAGES: [(&str, usize); 2] = [("DescribeManagedPrefixLists", 100), ("DescribeRouteTables", 100)];

/// One kind of object, and the call that describes it.
#[derive(Clone, Copy)]
pub struct Described {
    pub operation: &'static str,
    /// The list in the reply, a dot, and the member that holds an item's id.
    pub id: &'static str,
    /// The filter on that id; `""` if there is none, or the call has no pages.
    pub filter: &'static str,
}

impl Described {
    fn list_and_member(self) -> (&'static str, &'static str) {
        self.id.rsplit_once('.').unwrap_or_default()
    }

    pub fn call(self) -> Call {
        call(self.operation).at(self.list_and_member().0)
    }

    pub fn bulk(self) -> Bulk {
        match self.filter {
            "" => Bulk::by_ids(self.operation, self.id),
            filter => bulk(self.operation, self.id, filter),
        }
    }

    /// A resource that is found by its id.
    pub fn resource(self) -> Definition {
        let member = self.list_and_member().1;
        Definition::new(super::service()).identified_by(member).read(self.call()).in_bulk(self.bulk())
    }

    /// The call of a data source that takes tags.
    pub fn search(self) -> Call {
        self.call().filter("tag:", "tags")
    }

    /// A data source that gives the `ids` of all that it finds.
    pub fn plural(self, filters: &[(&'static str, &'static str)]) -> Definition {
        let search = self.search().filters(filters);
        Definition::new(super::service()).search_all(search).collects("ids", self.list_and_member().1)
    }
}

/// For a describe call that takes ids, has a filter on them, and lists in pages.
pub fn bulk(operation: &'static str, id: &'static str, filter: &'static str) -> Bulk {
    let small = SMALL_PAGES.iter().find(|(name, _)| *name == operation);
    Bulk::by_ids(operation, id).through_filter(filter).listed("MaxResults", small.map_or(400, |it| it.1))
}

/// The input of a describe call with these filters, each with one value.
pub fn filtered(filters: &[(&str, &str)]) -> Json {
    let filters: Json =
        filters.iter().map(|(name, value)| json!({"Name": name, "Values": [value]})).collect();
    json!({"Filters": filters})
}

/// An object that is known as `kind` in its tags and its ARN, and that only its owner sees.
pub fn owned(kind: &'static str) -> impl FnOnce(Definition) -> Definition {
    move |definition| definition.with(shared(kind)).located_by("arn")
}

/// Like [`owned`], for an object that its owner can share with other accounts.
pub fn shared(kind: &'static str) -> impl FnOnce(Definition) -> Definition {
    move |definition| {
        let arn = move |cx: &Context| {
            let owner = cx.found["OwnerId"].as_str().unwrap_or(cx.account());
            Value::object([("arn", cx.arn("ec2", owner, &format!("{kind}/{}", cx.id())).into())])
        };
        definition.tagged_as(kind).located_by_shared("arn").derive_several(&["arn"], arn)
    }
}

/// The VPC that a gateway's attachments at `path` hold it in; `""` if none.
pub fn attached_vpc<'a>(gateway: &'a Json, path: &str) -> &'a str {
    let is_attached = |attachment: &&Json| ["attached", "available"].contains(&attachment.text("State"));
    gateway.all(path).into_iter().find(is_attached).map_or("", |attachment| attachment.text("VpcId"))
}

/// Puts what a write adds to a set in the member `add` of `input`, and what it removes in `remove`.
pub fn put_difference(cx: &Context, attribute: &str, input: &mut Json, [add, remove]: [&str; 2]) {
    for (member, items) in [(add, cx.added(attribute)), (remove, cx.removed(attribute))] {
        if !items.is_empty() {
            input[member] = items.into_iter().map(Value::to_json).collect();
        }
    }
}
