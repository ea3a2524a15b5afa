//! Tags: `tags` over `default_tags`, less `ignore_tags`, in whichever form a service takes them.

use aws_client::model::{Shape, ShapeKind};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::{Call, Context, Implemented, JsonExt, Result, call, mapping};

const TAG_MEMBERS: &[&str] = &["Tags", "tags", "TagList", "TagsList", "TagSet", "AddTags", "TagsToAdd"];
const KEY_MEMBERS: &[&str] =
    &["TagKeys", "tagKeys", "Tags", "TagsList", "RemoveTagKeys", "TagKeyList", "TagsToRemove"];
const SPECIFICATIONS: &str = "TagSpecifications";

/// How one service tags its objects.
pub struct Tagging {
    pub add: Call,
    pub remove: Call,
    /// Needed where a read does not return the tags. Its `at` leads to them.
    pub list: Option<Call>,
}

impl Tagging {
    /// The usual operations, which take `attribute` as `member`. `listed_at` is where `ListTagsForResource` has
    /// the tags; it is called only if the read lacks them.
    pub fn by(attribute: &'static str, member: &'static str, listed_at: &'static str) -> Self {
        let on_object =
            |operation| call(operation).along_with(vec![attribute].leak()).member(attribute, member);
        let list = Some(on_object("ListTagsForResource").at(listed_at));
        Self { add: on_object("TagResource"), remove: on_object("UntagResource"), list }
    }
}

/// Reads a map, or a list of keys and values, as a map.
pub fn pairs_to_map<'a>(items: impl IntoIterator<Item = &'a Json>) -> Value {
    let mut map = Value::Map(Default::default());
    for item in items {
        let key = ["Key", "key", "TagKey", "Name"].iter().find_map(|name| item[name].as_str());
        if let Some(key) = key {
            let value = ["Value", "value", "TagValue"].iter().find_map(|name| item[name].as_str());
            map.insert(key, value.unwrap_or_default());
        }
    }
    map
}

/// Gives a map the form that `shape` takes: a map, or a list of keys and values.
pub(crate) fn map_to_shape(map: &Value, shape: Shape) -> Json {
    match shape.element().filter(|_| shape.kind() == ShapeKind::List) {
        Some(pair) => map_to_pairs(map, pair),
        None => map.to_json(),
    }
}

pub(crate) fn map_to_pairs(map: &Value, pair: Shape) -> Json {
    let (key_member, value_member) = pair_members(pair).unwrap_or(("Key", "Value"));
    let pair = |(key, value): (&String, &Value)| json!({key_member: key, value_member: value.to_json()});
    map.entries().iter().map(pair).collect()
}

pub(crate) fn is_pair(shape: Shape) -> bool {
    pair_members(shape).is_some()
}

fn pair_members(pair: Shape) -> Option<(&'static str, &'static str)> {
    let named =
        |word: &str| pair.members().map(|(name, _)| name).find(|name| name.to_lowercase().ends_with(word));
    let only_a_name = || named("name").filter(|name| *name == "Name" && pair.members().count() == 2);
    named("key").or_else(only_a_name).zip(named("value"))
}

fn member_among(shape: Shape, names: &[&'static str]) -> Option<(&'static str, Shape)> {
    names.iter().find_map(|name| Some((*name, shape.member(name)?)))
}

pub(crate) fn is_in_reply(item: Shape) -> bool {
    member_among(item, TAG_MEMBERS).is_some()
}

pub(crate) fn needs_resource_type(input: Shape) -> bool {
    input.member(SPECIFICATIONS).is_some() && member_among(input, TAG_MEMBERS).is_none()
}

pub(crate) fn can_hold_them(ty: Implemented, object: &Value) -> bool {
    ty.definition.untaggable.is_none_or(|(attribute, _)| object.get(attribute).is_set())
}

/// The tags that a write should leave on the object.
pub(crate) fn wanted(cx: &Context) -> Value {
    let mut tags = cx.get("tags_all").entries().clone();
    tags.retain(|key, _| !cx.settings().ignores_tag(key));
    Value::Map(tags)
}

/// Puts the tags in a create call's input, and says whether it has a place for them.
pub(crate) fn put_in_create(cx: &Context, shape: Shape, input: &mut Json) -> bool {
    let tags = wanted(cx);
    if tags.is_zero() {
        return true;
    }
    if let Some((member, shape)) = member_among(shape, TAG_MEMBERS) {
        input[member] = map_to_shape(&tags, shape);
        return true;
    }
    let listed = shape.member(SPECIFICATIONS).and_then(|list| list.element()?.member("Tags"));
    let (Some(listed), Some(resource_type)) = (listed, cx.ty.definition.tagged_as) else { return false };
    input[SPECIFICATIONS] = json!([{"ResourceType": resource_type, "Tags": map_to_shape(&tags, listed)}]);
    true
}

impl Context {
    /// The tags that a write should leave on the object, for a call that takes them in a form of its own.
    pub fn wanted_tags(&self) -> Value {
        wanted(self)
    }

    /// Changes the tags of the object with this id from `old` to `new`, in the type's service.
    pub async fn retag(&self, id: &str, old: &Value, new: &Value) -> Result<()> {
        let Some(tagging) = &self.ty.definition.service.tagging else { return Ok(()) };
        let mut subject = self.clone();
        subject.set("id", id);
        let managed = |key: &&String| !self.settings().ignores_tag(key);

        let removed = old.entries().keys().filter(managed).filter(|key| new.get(key).is_null());
        let removed: Vec<&String> = removed.collect();
        if !removed.is_empty() {
            let mut input = mapping::input(&subject, &tagging.remove)?;
            if let Some((member, shape)) = member_among(self.ty.input_of(&tagging.remove)?, KEY_MEMBERS) {
                let takes_pairs = shape.element().is_some_and(|key| key.kind() == ShapeKind::Structure);
                let named = |key: &&String| if takes_pairs { json!({"Key": key}) } else { json!(key) };
                input[member] = removed.iter().map(named).collect();
            }
            tagging.remove.run(self, input).await?;
        }

        let added = new.entries().iter().filter(|(key, value)| managed(key) && old.get(key) != *value);
        let added = Value::object(added.map(|(key, value)| (key, value.clone())));
        if added.is_set() {
            let mut input = mapping::input(&subject, &tagging.add)?;
            if let Some((member, shape)) = member_among(self.ty.input_of(&tagging.add)?, TAG_MEMBERS) {
                input[member] = map_to_shape(&added, shape);
            }
            tagging.add.run(self, input).await?;
        }
        Ok(())
    }

    /// Splits the tags that AWS holds into `tags` and `tags_all`. `configured` is the earlier `tags`.
    pub fn split_tags(&self, held: &Value, configured: &Value) -> (Value, Value) {
        let settings = self.settings();
        let mut all = held.entries().clone();
        all.retain(|key, _| !settings.ignores_tag(key));
        let mut own = all.clone();
        own.retain(|key, value| settings.default_tags.get(key) != value || configured.get(key) == value);
        // An ignored key in the configuration would otherwise show as a change in every plan.
        let ignored = configured.entries().iter().filter(|(key, _)| settings.ignores_tag(key));
        own.extend(ignored.map(|(key, value)| (key.clone(), value.clone())));
        (Value::Map(own), Value::Map(all))
    }
}

/// The tag attributes of the object in `cx.found`.
pub(crate) async fn read(cx: Context) -> Result<Value> {
    if !can_hold_them(cx.ty, &cx.object) {
        return Ok(Value::Null);
    }
    let (own, all) = cx.split_tags(&held(&cx).await?, cx.prior.get("tags"));
    Ok(if cx.ty.takes_tags() {
        Value::object([("tags", own), ("tags_all", all)])
    } else {
        Value::object([("tags", all)])
    })
}

/// Every tag of the object in `cx.found`, ignored or not.
pub(crate) async fn held(cx: &Context) -> Result<Value> {
    let listing = cx.ty.definition.service.tagging.as_ref().and_then(|tagging| tagging.list.as_ref());
    Ok(match listing.filter(|_| !cx.ty.has_tags_in_reply()) {
        Some(list) => {
            let reply = cx.run(list).await?;
            let (parent, member) = list.at.rsplit_once('.').unwrap_or(("", list.at));
            decode(&reply.at(parent)[member])
        }
        None => decode(TAG_MEMBERS.iter().find_map(|member| cx.found.get(member)).unwrap_or(&Json::Null)),
    })
}

fn decode(tags: &Json) -> Value {
    if tags.is_object() { tags.into() } else { pairs_to_map(tags.all("")) }
}

/// Whether a change of tags shows in `fresh`. Tags that someone else has added meanwhile do not count.
pub(crate) fn have_landed(cx: &Context, fresh: &Value) -> bool {
    if !cx.ty.takes_tags() || !can_hold_them(cx.ty, fresh) {
        return true;
    }
    let (wanted, held) = (wanted(cx), fresh.get("tags_all"));
    let is_removed = |key: &&String| !cx.creating && wanted.get(key).is_null();
    let mut removed = cx.prior.get("tags_all").entries().keys().filter(is_removed);
    wanted.entries().iter().all(|(key, value)| held.get(key) == value)
        && removed.all(|key| held.get(key).is_null())
}
