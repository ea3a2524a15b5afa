//! Deliberate differences that any type can show.

use catalog::Field;
use tfplugin::{Type, Value};

use super::{Difference, Evidence, blurred};
use crate::answer::{Aspect, Mismatch};
use crate::values::zero;

pub const DIFFERENCES: &[Difference] = &[
    ("unknown region", unknown_region),
    ("region left out", region_left_out),
    ("second reason", second_reason),
    ("unknown timeout", unknown_timeout),
    ("unused timeout", unused_timeout),
    ("blank tag", blank_tag),
    ("null tag", null_tag),
    ("stale default tags", stale_default_tags),
    ("unknown computed set", unknown_computed_set),
    ("unknown read as zero", unknown_read_as_zero),
    ("ignored unknown", ignored_unknown),
    ("zero for null", zero_for_null),
    ("twin elements", twin_elements),
    ("unknown twins", unknown_twins),
    ("empty element", empty_element),
    ("ghost element", ghost_element),
    ("new block", new_block),
    ("no blocks", no_blocks),
    ("blame", blame),
    ("neighbour", neighbour),
];

/// For an unknown `region` the peer plans the provider's, which is a guess. We plan an unknown one for a new
/// object, and no move for an existing one.
fn unknown_region(it: &Evidence) -> bool {
    it.is_plan_of("region") && it.case.config.get("region").is_unknown()
}

/// Without `region`, an object stays where its state says. The peer's Framework types move it to the
/// provider's region, but only if something else changes too.
fn region_left_out(it: &Evidence) -> bool {
    let is_left_out = it.case.config.get("region").is_null() || it.case.prior.get("region").is_zero();
    it.is_framework() && it.is_plan_of("region") && !it.case.prior.is_null() && is_left_out
}

/// A Framework type that replaces an object for a reason of its own may not list the region as well.
fn second_reason(it: &Evidence) -> bool {
    let is_unlisted = it.mismatch.aspect == Aspect::Replace && it.mismatch.path == "region";
    it.is_framework() && is_unlisted && !it.ours.replace.is_empty() && !it.theirs.replace.is_empty()
}

/// The peer fails on an unknown timeout, and plans null for an unknown block of them.
fn unknown_timeout(it: &Evidence) -> bool {
    (it.only_peer_fails() || it.is_plan_of("timeouts")) && !it.case.config.get("timeouts").is_wholly_known()
}

/// Neither provider reads the timeouts of a plan that changes nothing, but the peer finds more
/// changes than we do.
fn unused_timeout(it: &Evidence) -> bool {
    let is_invalid = |timeout: &Value| !timeout.is_null() && planner::checks::duration(timeout).is_err();
    let has_invalid = it.case.config.get("timeouts").entries().values().any(is_invalid);
    it.only_peer_fails() && has_invalid && it.ours.state == it.case.prior
}

/// The peer's Legacy plans take a tag whose value is `""` for an unknown one.
fn blank_tag(it: &Evidence) -> bool {
    let has_blank = |tags: &Value| tags.entries().values().any(Value::is_zero);
    let has_blank = has_blank(&it.mismatch.ours) || has_blank(it.case.config.get("tags"));
    it.is_plan_of("tags_all") && has_blank && !it.mismatch.theirs.is_wholly_known()
}

/// A null tag is no tag. The peer's Framework types plan it as `""` in `tags_all`.
fn null_tag(it: &Evidence) -> bool {
    it.is_framework()
        && it.is_plan_of("tags_all")
        && it.case.config.get("tags").entries().values().any(Value::is_null)
}

/// When the last default tag goes, the peer leaves it in `tags_all` unless a refresh has just moved
/// it to `tags`.
fn stale_default_tags(it: &Evidence) -> bool {
    it.is_plan_of("tags_all")
        && it.mismatch.ours.is_zero()
        && it.mismatch.theirs == *it.case.prior.get("tags_all")
}

/// The peer plans no change when an optional and computed set is unknown, so the apply skips the
/// change or fails.
fn unknown_computed_set(it: &Evidence) -> bool {
    let fields = &it.subject.planner.schema.fields;
    let is_missed = |field: &&Field| {
        let name = field.name.as_str();
        let peer_keeps = it.theirs.state.get(name) == it.case.prior.get(name);
        field.computed
            && matches!(field.ty, Type::Set(_))
            && it.case.config.get(name).is_unknown()
            && peer_keeps
    };
    fields
        .iter()
        .filter(is_missed)
        .any(|field| it.agrees_if(|config| config.insert(&field.name, Value::Null)))
}

/// The peer's rules read an unknown value as zero, and so miss what a change of it would bring about.
fn unknown_read_as_zero(it: &Evidence) -> bool {
    let fields = &it.subject.planner.schema.fields;
    let as_zero = |field: &Field, config: &mut Value| {
        config.insert(&field.name, with_zeros(&field.ty, config.get(&field.name)));
    };
    let unknown = |field: &&Field| !it.case.config.get(&field.name).is_wholly_known();
    // In an optional block, the peer hides a change from 1 to 0 too.
    let Mismatch { path, ours, theirs, .. } = it.mismatch;
    let is_missed_in_block =
        path.contains('.') && ours.is_unknown() && (theirs.is_zero() || theirs.int() == 1);
    let is_missed_in_set = !ours.items().is_empty() && blurred(ours) == blurred(theirs);
    ((is_missed_in_block || is_missed_in_set) && it.is_configured_unknown())
        || fields.iter().filter(unknown).any(|field| it.agrees_if(|config| as_zero(field, config)))
}

/// An unknown value of a field that the type ignores: the peer shows it if anything else changes,
/// and we never do.
fn ignored_unknown(it: &Evidence) -> bool {
    let Mismatch { aspect, ours, theirs, .. } = it.mismatch;
    let is_update = !it.case.prior.is_null();
    *aspect == Aspect::State
        && is_update
        && ours.is_null()
        && theirs.is_unknown()
        && it.is_configured_unknown()
}

/// The peer replaces an object for `0` or `false` in place of null, but only if something else changes too.
fn zero_for_null(it: &Evidence) -> bool {
    let (old, new) = (it.case.prior.at(&it.mismatch.path), it.ours.state.at(&it.mismatch.path));
    it.mismatch.aspect == Aspect::Replace && it.mismatch.theirs.is_true() && old.is_null() && new.is_zero()
}

/// Of two elements of a set that have one key, each provider keeps one, not always the same.
fn twin_elements(it: &Evidence) -> bool {
    let Mismatch { aspect, path, ours, theirs } = it.mismatch;
    let (count, configured) = (theirs.items().len(), it.case.config.at(path).items().len());
    let are_configured = count < configured && count == ours.items().len();
    let is_same_set = !it.subject.planner.changed(&it.theirs.state, &it.ours.state, path);
    let are_in_state = count < ours.items().len() && is_same_set;
    *aspect == Aspect::State && count > 0 && (are_configured || are_in_state)
}

/// The peer merges elements of a set that differ only in what is unknown, and the apply then fails.
fn unknown_twins(it: &Evidence) -> bool {
    let Mismatch { aspect, ours, theirs, .. } = it.mismatch;
    let mut merged = ours.items().to_vec();
    merged.dedup();
    *aspect == Aspect::State && merged.len() < ours.items().len() && merged == theirs.items()
}

/// When a set holds a block in which nothing is set, the peer drops it, or moves between null and zero.
fn empty_element(it: &Evidence) -> bool {
    let Mismatch { aspect, ours, theirs, .. } = it.mismatch;
    *aspect == Aspect::State && holds_empty_block(ours) && real_elements(ours) == real_elements(theirs)
}

/// The peer can leave an empty element in a set, in place of one that was removed.
fn ghost_element(it: &Evidence) -> bool {
    let Mismatch { aspect, ours, theirs, .. } = it.mismatch;

    let has_more = theirs.items().len() > ours.items().len();
    *aspect == Aspect::State && has_more && real_elements(ours) == real_elements(theirs)
}

/// In a block that is new, the peer's Framework types "keep" a computed value that was never there. They plan
/// null, and the apply fails if AWS gives a value. We plan an unknown one.
fn new_block(it: &Evidence) -> bool {
    let Mismatch { aspect, path, ours, theirs } = it.mismatch;
    let is_new = path.rsplit_once('.').is_some_and(|(block, _)| it.case.prior.at(block).is_zero());
    it.is_framework() && *aspect == Aspect::State && is_new && ours.is_unknown() && theirs.is_null()
}

/// For a set of blocks that is empty, within a new block, the peer at times plans null. Terraform takes both alike.
fn no_blocks(it: &Evidence) -> bool {
    let is_nested = it.mismatch.aspect == Aspect::State && it.mismatch.path.contains('.');
    is_nested
        && !it.is_framework()
        && it.mismatch.theirs.is_null()
        && it.mismatch.ours == Value::List(Vec::new())
}

/// Past the third name of a path, a Legacy type's diagnostic may name any neighbour, and another on each run.
fn neighbour(it: &Evidence) -> bool {
    let (ours, theirs) = match it.mismatch.aspect {
        Aspect::Error => (&it.ours.errors, &it.theirs.errors),
        Aspect::Warning => (&it.ours.warnings, &it.theirs.warnings),
        _ => return false,
    };
    let Some((third_dot, _)) = it.mismatch.path.match_indices('.').nth(2) else { return false };
    let block = &it.mismatch.path[..=third_dot];
    !it.is_framework() && [ours, theirs].iter().all(|paths| paths.iter().any(|path| path.starts_with(block)))
}

/// When a Framework type's arguments do not go together, or a number is not whole, the peer may blame another
/// attribute, or none. We blame each that is at fault.
fn blame(it: &Evidence) -> bool {
    let is_vague =
        |message: &String| message.starts_with("Invalid combination") || message.contains("whole number");
    let may_be_vague = it.ours.messages.iter().any(is_vague);
    let both_refuse = it.mismatch.aspect == Aspect::Error && !it.theirs.errors.is_empty();
    it.is_framework() && both_refuse && may_be_vague
}

fn with_zeros(ty: &Type, value: &Value) -> Value {
    match (ty, value) {
        (_, Value::Unknown) => zero(ty),
        (Type::List(element) | Type::Set(element), Value::List(items)) => {
            items.iter().map(|item| with_zeros(element, item)).collect()
        }
        (Type::Object(types), Value::Map(_)) => {
            Value::object(types.iter().map(|(name, ty)| (name, with_zeros(ty, value.get(name)))))
        }
        _ => value.clone(),
    }
}

fn holds_empty_block(blocks: &Value) -> bool {
    let mut objects = blocks.items().iter().map(Value::entries).filter(|fields| !fields.is_empty());
    objects.any(|fields| fields.values().all(Value::is_zero) || fields.values().any(holds_empty_block))
}

/// The elements in which anything is set.
fn real_elements(set: &Value) -> Vec<Value> {
    let is_real = |item: &&Value| match item {
        Value::Map(entries) => entries.values().any(Value::is_set),
        scalar => scalar.is_set(),
    };
    blurred(set).items().iter().filter(is_real).cloned().collect()
}
