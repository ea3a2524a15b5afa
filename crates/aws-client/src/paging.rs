//! Reads every page of a listing.

use std::collections::HashSet;

use serde_json::Value;

use crate::model::{self, Paginator};
use crate::{Api, Call, Error, ErrorKind, search};

/// Far above any real listing: at 100 items a page, this is ten million.
const MAX_PAGES: usize = 100_000;
/// A filtered listing can have many pages with nothing on them, but not this many in a row.
const MAX_EMPTY_PAGES: usize = 2_000;

/// Follows the model's paginator, and returns the first page with the results of all the others added.
/// An operation without a paginator is called once.
pub async fn all_pages(api: &dyn Api, call: &Call) -> Result<Value, Error> {
    let paginator = model::service(call.service).and_then(|service| service.paginator(call.operation));
    let mut whole = api.call(call).await?;
    let Some(paginator) = paginator else { return Ok(whole) };

    let endless = |reason: &str| Error::new(ErrorKind::Malformed, call, format!("the listing {reason}"));
    let mut next_call = call.clone();
    let mut next = next_tokens(paginator, &whole).map_err(endless)?;
    let mut seen = HashSet::new();
    let mut empty_pages = 0;
    while let Some(tokens) = next {
        if !seen.insert(tokens.clone()) {
            return Err(endless("never ends: a page's token came twice"));
        }
        if seen.len() >= MAX_PAGES || empty_pages >= MAX_EMPTY_PAGES {
            return Err(endless(&format!("has not ended after {} pages", seen.len())));
        }
        resume(paginator, &mut next_call, tokens);
        let page = api.call(&next_call).await?;
        next = next_tokens(paginator, &page).map_err(endless)?;
        empty_pages = if merge(paginator, &mut whole, page) { 0 } else { empty_pages + 1 };
    }
    forget_tokens(paginator, &mut whole);
    Ok(whole)
}

/// The call for the page after `page`, which `call` returned. None if that was the last, or names no next one.
pub fn next_page(call: &Call, page: &Value) -> Option<Call> {
    let paginator = model::service(call.service)?.paginator(call.operation)?;
    let mut next = call.clone();
    resume(paginator, &mut next, next_tokens(paginator, page).ok()??);
    Some(next)
}

fn resume(paginator: &Paginator, call: &mut Call, tokens: Vec<Value>) {
    for (member, token) in paginator.input_token.iter().zip(tokens) {
        *slot(&mut call.input, member) = token;
    }
}

fn next_tokens(paginator: &Paginator, page: &Value) -> Result<Option<Vec<Value>>, &'static str> {
    let has_more = paginator.more_results.as_ref().and_then(|flag| search(flag, page).as_bool());
    if has_more == Some(false) {
        return Ok(None);
    }
    let token = |path: &String| Some(search(path, page)).filter(|token| token != "").unwrap_or_default();
    let tokens: Vec<Value> = paginator.output_token.iter().map(token).collect();
    match (tokens.iter().all(Value::is_null), has_more) {
        (false, _) => Ok(Some(tokens)),
        (true, Some(true)) => Err("is cut short, with no token for the rest"),
        (true, _) => Ok(None),
    }
}

/// Adds a page's results to the whole, and says whether it had any.
fn merge(paginator: &Paginator, whole: &mut Value, mut page: Value) -> bool {
    let mut had_items = false;
    for path in &paginator.result_key {
        let results = slot(&mut page, path).take();
        if results.is_null() {
            continue;
        }
        had_items |= results.as_array().is_some_and(|items| !items.is_empty());
        had_items |= results.as_object().is_some_and(|entries| !entries.is_empty());
        match (slot(whole, path), results) {
            (Value::Array(all), Value::Array(more)) => all.extend(more),
            (Value::Object(all), Value::Object(more)) => all.extend(more),
            // Counts, such as DynamoDB's.
            (Value::Number(all), Value::Number(more)) => {
                *all = all.as_i64().unwrap_or(0).saturating_add(more.as_i64().unwrap_or(0)).into();
            }
            (all @ Value::Null, first) => *all = first,
            _ => {}
        }
    }
    had_items
}

/// Removes the first page's signs that more is to come.
fn forget_tokens(paginator: &Paginator, whole: &mut Value) {
    for path in &paginator.output_token {
        let (parent, name) = path.rsplit_once('.').unwrap_or(("", path));
        if let Some(Value::Object(members)) = whole.pointer_mut(&pointer(parent)) {
            members.remove(name);
        }
    }
    if let Some(flag) = paginator.more_results.as_ref().and_then(|path| whole.pointer_mut(&pointer(path))) {
        *flag = false.into();
    }
}

fn pointer(dotted: &str) -> String {
    dotted.split('.').filter(|name| !name.is_empty()).flat_map(|name| ["/", name]).collect()
}

/// The place at a dotted path, made if it is missing.
fn slot<'a>(value: &'a mut Value, dotted: &str) -> &'a mut Value {
    dotted.split('.').fold(value, |value, name| {
        if !value.is_object() {
            *value = Value::Object(Default::default());
        }
        &mut value[name]
    })
}
