//! Runs a type's updates, and waits until what they wrote reads back.

use std::time::Duration;

use tfplugin::Value;

use super::{read, title};
use crate::declare::{Grouping, Writer};
use crate::paths::{copy_at, root};
use crate::{Call, Context, Result, mapping, minutes, secrets, tags};

pub(super) const TAGS: &str = "tags_all";
/// How long a read may give the old values after a write.
const STALE: Duration = minutes(1);

pub(super) async fn update(cx: &mut Context, state: &mut Value) -> Result<()> {
    if let Some(name) = cx.ty.definition.generated_name.filter(|_| cx.ty.definition.is_renamed_with_prefix) {
        name.follow_prefix(cx);
    }
    let written = write(cx, state, &|_| true, true).await;
    if let (Err(_), Some(edit)) = (&written, cx.ty.definition.after_failed_update) {
        edit(cx, state);
    }
    let written = written?;
    if let Some(compose) = &cx.ty.definition.compose_id
        && cx.ty.definition.key.iter().any(|attribute| cx.changed(attribute))
    {
        cx.set("id", compose(&cx.object));
    }
    // What no call carries takes effect with the rest.
    *state = Value::clone(&cx.object);
    read_back(cx, state, &written).await
}

/// Makes each update that is due among the paths that `is_left` allows, and returns the paths written.
/// `state` gains each value once AWS has taken it.
pub(super) async fn write(
    cx: &mut Context,
    state: &mut Value,
    is_left: &(dyn Fn(&str) -> bool + Sync),
    with_tags: bool,
) -> Result<Vec<&'static str>> {
    let mut written = Vec::new();
    if with_tags && !tags::have_landed(cx, &cx.prior) {
        let held = if cx.creating { &Value::Null } else { cx.prior.get(TAGS) };
        cx.retag(cx.id(), held, &tags::wanted(cx)).await?;
        record(cx, state, &["tags", TAGS], &mut written);
    }
    for writer in &cx.ty.definition.writers {
        let mut changed = writer.paths();
        changed.retain(|path| is_left(path) && is_due(cx, path));
        match writer {
            Writer::Call(call) if call.when.holds(&cx.object) => {
                for paths in groups(call, &changed) {
                    let reply = call.run(cx, mapping::input_with(cx, call, paths)?).await?;
                    if let Some(id) = call.new_id.and_then(|member| reply[member].as_str()) {
                        cx.set("id", id);
                        state.insert("id", id);
                    }
                    record(cx, state, paths, &mut written);
                    follow_rename(cx, state, paths);
                    if call.then_wait {
                        cx.wait_until_ready().await?;
                    }
                }
            }
            Writer::Bag(bag) => {
                let keys = bag.due(cx);
                let paths: Vec<_> = keys.iter().map(|key| key.path).collect();
                bag.store(cx, keys).await?;
                record(cx, state, &paths, &mut written);
            }
            Writer::Hook(_, hook) if !changed.is_empty() => {
                hook.run(cx.clone()).await?;
                record(cx, state, &changed, &mut written);
            }
            Writer::Conditional(is_due, hook) if is_due(cx) => hook.run(cx.clone()).await?,
            Writer::Call(_) | Writer::Hook(..) | Writer::Conditional(..) => {}
        }
    }
    Ok(written)
}

/// Where the `id` repeats a name that has just been changed in place, only the new name finds the object.
fn follow_rename(cx: &mut Context, state: &mut Value, written: &[&str]) {
    let definition = cx.ty.definition;
    if let Some(name) = definition.id_attribute.filter(|name| written.contains(name) && cx.changed(name)) {
        cx.set("id", cx.get(name).clone());
        state.insert("id", cx.id());
        cx.session.recent.made(cx.id(), &definition.not_found);
    }
}

fn is_due(cx: &Context, path: &str) -> bool {
    cx.ty.definition.naming.applies(path, &cx.object) && cx.changed(path)
}

/// The attributes of each call to make.
fn groups<'a>(call: &Call, changed: &'a [&'static str]) -> Vec<&'a [&'static str]> {
    match call.grouping {
        _ if changed.is_empty() => Vec::new(),
        Grouping::Together | Grouping::Whole => vec![call.sends.named()],
        Grouping::OnlyChanged => vec![changed],
        Grouping::OnePerCall => changed.chunks(1).collect(),
    }
}

fn record(cx: &Context, state: &mut Value, paths: &[&'static str], written: &mut Vec<&'static str>) {
    for path in paths {
        keep_written(cx, state, path);
    }
    written.extend(paths);
}

fn keep_written(cx: &Context, state: &mut Value, path: &str) {
    let block = root(path);
    let is_same_length = state.get(block).items().len() == cx.get(block).items().len();
    copy_at(&cx.object, state, if is_same_length { path } else { block });
}

/// Reads the object into `state` until the written values show. If they never do, they are stored all the same.
pub(super) async fn read_back(cx: &mut Context, state: &mut Value, written: &[&'static str]) -> Result<()> {
    let mut patience = cx.patience_for(STALE, "the changes to read back");
    let was_waited_for = |writer: &Writer| match writer {
        Writer::Call(call) => call.then_wait && written.iter().any(|path| call.sends.touches(path)),
        Writer::Bag(_) | Writer::Hook(..) => false,
        Writer::Conditional(..) => false,
    };
    // AWS may begin a slow change only after the first look has found the object ready.
    let may_begin_late = cx.ty.definition.writers.iter().any(was_waited_for);
    loop {
        if may_begin_late {
            cx.wait_until_ready().await?;
        } else {
            cx.look().await?;
        }
        let mut fresh = read::attributes(cx).await?;
        let stale = stale_paths(cx, &fresh, written);
        if stale.is_empty() || patience.is_spent() {
            warn_of_stale(cx, &fresh, &stale);
            stale.iter().for_each(|path| keep_written(cx, &mut fresh, path));
            if stale.contains(&TAGS) {
                keep_written(cx, &mut fresh, "tags");
            }
            *state = fresh;
            return Ok(());
        }
        patience.pause().await?;
    }
}

pub(super) fn stale_paths(cx: &Context, fresh: &Value, written: &[&'static str]) -> Vec<&'static str> {
    let planner = cx.ty.planner();
    let settled = planner.settle_read(&cx.object, fresh.clone());
    let is_stale = |path: &&str| match *path {
        "tags" => false,
        TAGS => !tags::have_landed(cx, fresh),
        // A whole write carries it, but nothing asks for its value, which may follow another's.
        path if cx.config.at(path).is_null() && !cx.changed(path) => false,
        path => {
            cx.ty.definition.naming.applies(path, &cx.object) && planner.changed(&settled, &cx.goal, path)
        }
    };
    let mut stale: Vec<_> = written.iter().copied().filter(is_stale).collect();
    stale.sort_unstable();
    stale.dedup();
    stale
}

fn warn_of_stale(cx: &Context, fresh: &Value, stale: &[&str]) {
    if stale.is_empty() {
        return;
    }
    let difference = |path: &&str| {
        let shown = |object: &Value| secrets::shown(cx.ty, path, object);
        format!("  {path}: wrote {}, read {}\n", shown(&cx.object), shown(fresh))
    };
    cx.warn(
        format!("AWS does not show a change to {} yet", title(cx.ty, &cx.object)),
        format!(
            "AWS took the change, but still returned other values {} seconds later:\n\n{}\n\
             The state holds what was written. The next plan shows whether it took effect.",
            STALE.as_secs(),
            stale.iter().map(difference).collect::<String>(),
        ),
    );
}
