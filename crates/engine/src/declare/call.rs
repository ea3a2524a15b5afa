//! One AWS operation, and what is odd about calling it.

use std::time::Duration;

use futures::future::BoxFuture;
use planner::{ALWAYS, When};
use serde_json::Value as Json;

use super::Paths;
use crate::error::Refusal;
use crate::mapping::{LinkCache, Member};
use crate::paths::{is_within, overlaps, take_all};
use crate::{Context, Result};

type Sender = Box<dyn Fn(Context, Json) -> BoxFuture<'static, Result<Json>> + Send + Sync>;

/// An error is written `Code`, or `Code: words of the message`.
pub struct Call {
    pub(crate) operation: &'static str,
    pub(crate) service: Option<&'static str>,
    pub(crate) sends: Selection,
    pub(crate) companions: Paths,
    pub(crate) grouping: Grouping,
    pub(crate) reads: Selection,
    pub(crate) at: &'static str,
    pub(crate) under: Option<&'static str>,
    pub(crate) keep: Option<fn(&Context, &Json) -> bool>,
    pub(crate) new_id: Option<&'static str>,
    pub(crate) one_page: bool,
    pub(crate) members: Vec<Member>,
    pub(crate) inlined: Vec<(&'static str, &'static str)>,
    pub(crate) constants: Vec<(&'static str, Json)>,
    pub(crate) token: Option<&'static str>,
    pub(crate) filters: Vec<(&'static str, &'static str)>,
    pub(crate) adjustments: Vec<fn(&Context, &mut Json)>,
    /// What an adjustment or a sender puts in the input.
    pub(crate) sent_by_hand: Vec<&'static str>,
    pub(crate) sender: Option<Sender>,
    pub(crate) when: When,
    pub(crate) retries: Vec<Retry>,
    pub(crate) tolerated: Vec<Refusal>,
    pub(crate) repeats: Vec<Refusal>,
    pub(crate) refuses_tags: Vec<Refusal>,
    pub(crate) then_wait: bool,
    pub(crate) merged_list: Option<&'static str>,
    pub(crate) links: LinkCache,
}

#[derive(Clone, Copy)]
pub(crate) enum Selection {
    Only(Paths),
    AllBut(Paths),
}

impl Selection {
    /// Whether the field at `path`, or a part of it, is selected.
    pub fn touches(self, path: &str) -> bool {
        match self {
            Self::Only(paths) => paths.iter().any(|selected| overlaps(path, selected)),
            Self::AllBut(paths) => !paths.iter().any(|excluded| is_within(path, excluded)),
        }
    }

    pub fn named(self) -> Paths {
        match self {
            Self::Only(paths) | Self::AllBut(paths) => paths,
        }
    }

    /// Turns "nothing said" into "everything", for the calls that carry the whole object.
    pub fn or_all(self) -> Self {
        match self {
            Self::Only([]) => Self::AllBut(&[]),
            said => said,
        }
    }
}

/// How an update call carries its attributes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grouping {
    Together,
    /// The call replaces the whole object, so what is left out is cleared.
    Whole,
    OnlyChanged,
    OnePerCall,
}

pub(crate) struct Retry {
    pub refusal: Refusal,
    /// None for as long as the action's timeout.
    pub window: Option<Duration>,
}

/// A call that carries the object's key. A create call also carries every attribute that it has a member for.
pub fn call(operation: &'static str) -> Call {
    Call {
        operation,
        service: None,
        sends: Selection::Only(&[]),
        companions: &[],
        grouping: Grouping::Together,
        reads: Selection::Only(&[]),
        at: "",
        under: None,
        keep: None,
        new_id: None,
        one_page: false,
        members: Vec::new(),
        inlined: Vec::new(),
        constants: Vec::new(),
        token: None,
        filters: Vec::new(),
        adjustments: Vec::new(),
        sent_by_hand: Vec::new(),
        sender: None,
        when: ALWAYS,
        retries: Vec::new(),
        tolerated: Vec::new(),
        repeats: Vec::new(),
        refuses_tags: Vec::new(),
        then_wait: false,
        merged_list: None,
        links: LinkCache::default(),
    }
}

impl Call {
    /// The operation is another service's than the type's.
    pub fn of(self, service: &'static str) -> Self {
        Self { service: Some(service), ..self }
    }

    /// Carries these attributes. An update is made when any of them changes.
    pub fn sends(self, paths: Paths) -> Self {
        Self { sends: Selection::Only(paths), ..self }
    }

    /// An update that replaces all of these attributes, so that one is cleared by leaving it out.
    pub fn sends_whole(self, paths: Paths) -> Self {
        Self { grouping: Grouping::Whole, ..self.sends(paths) }
    }

    /// Like [`Self::sends_whole`], with every argument that is not `except`ed.
    pub fn sends_all(self) -> Self {
        Self { grouping: Grouping::Whole, sends: self.sends.or_all(), ..self }
    }

    /// An update that carries only those of these attributes that changed.
    pub fn sends_changed(self, paths: Paths) -> Self {
        Self { grouping: Grouping::OnlyChanged, ..self.sends(paths) }
    }

    /// An update that AWS takes one attribute at a time, made in this order.
    pub fn sends_each(self, paths: Paths) -> Self {
        Self { grouping: Grouping::OnePerCall, ..self.sends(paths) }
    }

    /// Also carries these attributes, whose change alone does not call for it.
    pub fn along_with(self, paths: Paths) -> Self {
        Self { companions: paths, ..self }
    }

    /// A create call leaves these attributes out, though it has members of their names.
    pub fn except(self, paths: Paths) -> Self {
        Self { sends: Selection::AllBut(paths), ..self }
    }

    /// A side read returns these attributes.
    pub fn reads(self, paths: Paths) -> Self {
        Self { reads: Selection::Only(paths), ..self }
    }

    /// Where the object lies in the reply: a dotted path of members, which may pass through lists.
    pub fn at(self, path: &'static str) -> Self {
        Self { at: path, ..self }
    }

    /// Attributes that meet no member of the input, or of a reply's item, meet those of the structure at this path.
    pub fn under(self, path: &'static str) -> Self {
        Self { under: Some(path), ..self }
    }

    /// Of the items that a read, a search or a lookup of namesakes returns, only those that `keep` accepts count.
    pub fn keeping(self, keep: fn(&Context, &Json) -> bool) -> Self {
        Self { keep: Some(keep), ..self }
    }

    /// The items of a reply that count.
    pub(crate) fn items(&self, cx: &Context, reply: Json) -> Vec<Json> {
        let mut items = take_all(reply, self.at);
        items.retain(|item| self.keep.is_none_or(|keep| keep(cx, item)));
        items
    }

    /// An update after which the object has a new id: this member of the reply.
    pub fn renames(self, member: &'static str) -> Self {
        Self { new_id: Some(member), ..self }
    }

    /// A read that must not follow the pages of its listing.
    pub fn one_page(self) -> Self {
        Self { one_page: true, ..self }
    }

    /// Like [`crate::Definition::member`], for this call alone.
    pub fn member(mut self, attribute: &'static str, member: &'static str) -> Self {
        self.members.push(Member { attribute, member, when: ALWAYS });
        self
    }

    /// Always sends this value.
    pub fn with(mut self, member: &'static str, value: impl Into<Json>) -> Self {
        self.constants.push((member, value.into()));
        self
    }

    /// This member takes an idempotency token, though the model does not mark it so.
    pub fn with_token(self, member: &'static str) -> Self {
        Self { token: Some(member), ..self }
    }

    /// Adds an entry to `Filters` with an attribute's value, if that is set. A map adds one for each key, which
    /// follows `name`, as in `filter("tag:", "tags")`. Only a data source's values may hold wildcards.
    pub fn filter(mut self, name: &'static str, attribute: &'static str) -> Self {
        self.filters.push((name, attribute));
        self
    }

    /// Like [`Self::filter`], for several names and attributes.
    pub fn filters(mut self, filters: &[(&'static str, &'static str)]) -> Self {
        self.filters.extend(filters);
        self
    }

    /// The choice of operation or constant says what these attributes are, so they are not sent.
    pub fn implies(mut self, paths: Paths) -> Self {
        self.sent_by_hand.extend(paths);
        self
    }

    /// In this call alone, a block's attributes lie beside the others.
    pub fn inline(mut self, block: &'static str) -> Self {
        self.inlined.push((block, ""));
        self
    }

    /// Edits the input before it is sent. `paths` are the attributes that only this edit sends.
    pub fn adjust(mut self, paths: Paths, edit: fn(&Context, &mut Json)) -> Self {
        self.sent_by_hand.extend(paths);
        self.adjustments.push(edit);
        self
    }

    /// Hands the input to `sender`, which makes the call. `paths` are the attributes that only it sends.
    pub fn via<Running>(
        mut self,
        paths: Paths,
        sender: impl Fn(Context, Json) -> Running + Send + Sync + 'static,
    ) -> Self
    where
        Running: Future<Output = Result<Json>> + Send + 'static,
    {
        self.sent_by_hand.extend(paths);
        self.sender = Some(Box::new(move |cx, input| Box::pin(sender(cx, input))));
        self
    }

    /// An update, a side read or a delete that is made only for some objects.
    pub fn when(self, when: When) -> Self {
        Self { when, ..self }
    }

    /// Retries this error for at most `window`: something that the call needs is not visible yet.
    pub fn retry_on(mut self, error: &'static str, window: Duration) -> Self {
        self.retries.push(Retry { refusal: Refusal::parse(error), window: Some(window) });
        self
    }

    /// Retries this error until the action's timeout: something in the way may yet go.
    pub fn blocked_by(mut self, error: &'static str) -> Self {
        self.retries.push(Retry { refusal: Refusal::parse(error), window: None });
        self
    }

    /// Takes this error as an empty reply.
    pub fn tolerate(mut self, error: &'static str) -> Self {
        self.tolerated.push(Refusal::parse(error));
        self
    }

    /// AWS gives this error when the write is made twice. After a lost reply, it means that the write was done.
    pub fn repeat_gives(mut self, error: &'static str) -> Self {
        self.repeats.push(Refusal::parse(error));
        self
    }

    /// After this error a create is repeated without tags, which are then added by a call of their own.
    pub fn refuses_tags_with(mut self, error: &'static str) -> Self {
        self.refuses_tags.push(Refusal::parse(error));
        self
    }

    /// After an update, waits for the type's ready status. After a delete, waits until the object is gone.
    pub fn then_wait(self) -> Self {
        Self { then_wait: true, ..self }
    }

    /// Writes that wait at the same time, and differ only in the list at this path, go in one call. AWS must take
    /// such a call whole or not at all, or else take an item twice without harm.
    pub fn merging(self, list: &'static str) -> Self {
        Self { merged_list: Some(list), ..self }
    }

    /// Makes the call with an input that is already built.
    pub(crate) async fn run(&self, cx: &Context, input: Json) -> Result<Json> {
        match &self.sender {
            Some(sender) => sender(cx.clone(), input).await,
            None => cx.send(self, input).await,
        }
    }
}
