//! Declares how one call can serve the refreshes of many objects.

use serde_json::Value as Json;

use crate::{Context, Definition, Implemented, JsonExt, Result, call, mapping};

/// Takes a single read's input apart into the input that lists its siblings, and its own key among them.
type Splitter = fn(&Context, &Json) -> Option<(Json, String)>;

/// It applies to each call of its operation that a refresh makes, in a hook too.
pub struct Bulk {
    pub(crate) operation: &'static str,
    /// None if only whole replies are shared.
    pub(crate) items: Option<Items>,
    pub(crate) filter: Option<&'static str>,
    pub(crate) filled_to: usize,
    pub(crate) is_listed: bool,
    /// The member that sets a page's size, and that size.
    pub(crate) page: Option<(&'static str, usize)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Items {
    /// Where they lie in a reply: a list, or a list in each element of another.
    pub at: &'static str,
    pub key: Key,
}

#[derive(Clone, Copy)]
pub(crate) enum Key {
    /// A member of each item, and the input's list of them.
    Member {
        member: &'static str,
        list: &'static str,
    },
    ByHand {
        asked: Splitter,
        of_item: fn(&Json) -> String,
    },
}

impl Bulk {
    /// Several objects read the same reply, such as their parent's description, so it is kept.
    pub fn kept(operation: &'static str) -> Self {
        Self { operation, items: None, filter: None, filled_to: 0, is_listed: false, page: None }
    }

    /// The operation takes a list of ids, so reads in flight are merged. `id` leads to an item's id in the reply.
    pub fn by_ids(operation: &'static str, id: &'static str) -> Self {
        let (at, member) = id.rsplit_once('.').unwrap_or(("", id));
        let key = Key::Member { member, list: format!("{member}s").leak() };
        Self { items: Some(Items { at, key }), ..Self::kept(operation) }
    }

    /// Follows [`Self::by_ids`], where the input's list is not named as the id's plural.
    pub fn asked_in(mut self, name: &'static str) -> Self {
        if let Some(Items { key: Key::Member { list, .. }, .. }) = &mut self.items {
            *list = name;
        }
        self
    }

    /// Siblings are served from a listing of their parent. `asked` is None for a read that a listing cannot serve.
    pub fn in_parent(
        operation: &'static str,
        at: &'static str,
        asked: Splitter,
        of_item: fn(&Json) -> String,
    ) -> Self {
        let items = Some(Items { at, key: Key::ByHand { asked, of_item } });
        Self { items, is_listed: true, ..Self::kept(operation) }
    }

    /// A merged read names its ids in this filter, so that a missing one does not fail the call.
    pub fn through_filter(self, name: &'static str) -> Self {
        Self { filter: Some(name), ..self }
    }

    /// For a side read by the object's own id. A merged call is filled up to this many ids with others that the
    /// type's read has listed, since their refreshes are likely to follow.
    pub fn filled_to(self, filled_to: usize) -> Self {
        Self { filled_to, ..self }
    }

    /// Once many have been asked for, they are listed, in pages whose size `member` sets. A listed item must
    /// hold all that a single read returns.
    pub fn listed(self, member: &'static str, page_size: usize) -> Self {
        Self { is_listed: true, page: Some((member, page_size)), ..self }
    }

    pub(crate) fn is_kept(&self) -> bool {
        self.items.is_none()
    }

    /// The members that it names, but that its operation lacks.
    pub(crate) fn unknown_members(&self, ty: Implemented) -> Result<Vec<String>> {
        let read = call(self.operation).at(self.items.map_or("", |items| items.at));
        let (input, item) = (ty.input_of(&read)?, ty.item_of(&read)?);
        let mut named = Vec::new();
        named.extend(self.page.map(|(member, _)| (input, member.to_owned())));
        named.extend(self.filter.map(|_| (input, "Filters".to_owned())));
        if let Some(Items { key: Key::Member { member, list }, .. }) = self.items {
            named.extend([(item, member.to_owned()), (input, list.to_owned())]);
        }
        named.retain(|(shape, member)| !mapping::resolves(*shape, member));
        Ok(named.into_iter().map(|(_, member)| member).collect())
    }
}

impl Items {
    /// The input less what names the one object, and that object's key.
    pub fn split(self, cx: &Context, input: &Json) -> Option<(Json, String)> {
        match self.key {
            Key::ByHand { asked, .. } => asked(cx, input),
            Key::Member { list, .. } => {
                let mut rest = input.clone();
                match &rest.as_object_mut()?.remove(list)?.as_array()?[..] {
                    [Json::String(id)] => Some((rest, id.clone())),
                    _ => None,
                }
            }
        }
    }

    /// For each item of `reply`, its key and the reply that a read of it alone would give.
    pub fn singles(self, reply: &Json) -> impl Iterator<Item = (String, Json)> {
        let key_of = move |item: &Json| match self.key {
            Key::Member { member, .. } => item.text(member).to_owned(),
            Key::ByHand { of_item, .. } => of_item(item),
        };
        let (outer, inner) = self.at.split_once('.').unwrap_or((self.at, ""));
        let items = reply.all(outer).into_iter().flat_map(move |item| with_one_each(item, inner));
        let singles = items.map(move |item| serde_json::json!({outer: [item]}));
        singles.map(move |single| (key_of(single.at(self.at)), single))
    }
}

/// Copies of `parent`, each with one element of its list `member`. No member leaves it as it is.
fn with_one_each(parent: &Json, member: &str) -> Vec<Json> {
    if member.is_empty() {
        return vec![parent.clone()];
    }
    let with_only = |element: &Json| {
        let others = parent.as_object().into_iter().flatten().filter(|(name, _)| *name != member);
        let mut copy: Json = others.map(|(name, value)| (name, value.clone())).collect();
        copy[member] = Json::Array(vec![element.clone()]);
        copy
    };
    parent.all(member).into_iter().map(with_only).collect()
}

impl Definition {
    /// Lets one call serve the refreshes of many objects.
    pub fn in_bulk(mut self, bulk: Bulk) -> Self {
        self.bulk.push(bulk);
        self
    }
}
