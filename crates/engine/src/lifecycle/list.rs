//! Answers `terraform query`: lists a type's objects, and reads each as an import would.

use std::pin::pin;
use std::sync::Arc;

use futures::{StreamExt, stream};
use serde_json::Value as Json;
use tfplugin::{Diagnostic, ListRequest, ListResponse, ListedObject, Severity, Value};

use super::{Stored, failure, import};
use crate::home::Home;
use crate::{Context, Error, Implemented, JsonExt, Result, Session, identity, minutes, pairs_to_map};

/// Terraform's own default for a refresh.
const READS_AT_ONCE: usize = 10;

impl Session {
    pub async fn list(self: &Arc<Self>, ty: Implemented, request: &ListRequest) -> ListResponse {
        search(self, ty, request).await.unwrap_or_else(|error| ListResponse {
            objects: Vec::new(),
            diagnostics: vec![failure(ty, "list", &Value::Null, &error)],
        })
    }
}

async fn search(session: &Arc<Session>, ty: Implemented, request: &ListRequest) -> Result<ListResponse> {
    let (query, call) = ty.query().ok_or_else(|| Error::failed("This type has no list."))?;
    let region = Home::of_new(session, ty, &request.config).region;
    let cx = Context::new(session, query, request.config.clone(), &region, minutes(20));
    let reply = cx.run(call).await?;
    let is_kept =
        |item: &&Json| !ty.has_ended(item) && ty.definition.listing.keep.is_none_or(|keep| keep(&cx, item));
    let reads: Vec<_> =
        reply.all(call.at).into_iter().filter(is_kept).map(|item| describe(&cx, ty, item, request)).collect();

    let mut described = pin!(stream::iter(reads).buffered(READS_AT_ONCE.min(request.limit).max(1)));
    let mut response = ListResponse::default();
    // What cannot be read counts too, so that a denial is not repeated for every object in the account.
    while response.objects.len().max(response.diagnostics.len()) < request.limit
        && let Some(next) = described.next().await
    {
        let ListResponse { objects, diagnostics } = next?;
        response.objects.extend(objects);
        response.diagnostics.extend(diagnostics);
    }
    Ok(response)
}

/// At most one object. As with the peer, one that cannot be read does not end the list.
async fn describe(cx: &Context, ty: Implemented, item: &Json, request: &ListRequest) -> Result<ListResponse> {
    let mut key = key(cx, ty, item);
    key.insert("region", &*cx.region);
    let mut state = import::stub_with(&cx.session, ty, key, false)?;
    let about = Context::new(&cx.session, ty, state.clone(), &cx.region, minutes(0));
    let mut identity = identity::of(&about, &state, &Value::Null);
    let mut diagnostics = Vec::new();
    if request.include_state || ty.definition.listing.has_only_candidates {
        let read = cx.session.refresh(ty, Stored { state: &state, identity: &identity, private: &[] }).await;
        if cx.session.stop.is_cancelled() {
            return Err(Error::Interrupted);
        }
        let is_left_out = read.state.is_null() || read.diagnostics.iter().any(Diagnostic::is_error);
        diagnostics.extend(read.diagnostics.into_iter().map(as_warning));
        if is_left_out {
            return Ok(ListResponse { objects: Vec::new(), diagnostics });
        }
        (state, identity) = (read.state, read.identity);
    }
    let display_name = display_name(ty, item, &state);
    let state = if request.include_state { state } else { Value::Null };
    Ok(ListResponse { objects: vec![ListedObject { identity, display_name, state }], diagnostics })
}

fn key(cx: &Context, ty: Implemented, item: &Json) -> Value {
    let definition = ty.definition;
    if let Some(identify) = definition.listing.identify {
        return identify(cx, item);
    }
    let places = [""].into_iter().chain(ty.listed_id_members());
    let id = places.map(|place| item.text(place)).find(|id| !id.is_empty()).unwrap_or_default();
    let id = Value::from(definition.naming.id_from(id));
    // As in an import by identity, the attribute that it requires is the id.
    let fields = ty.schema.identity.iter().flat_map(|identity| &identity.fields);
    let names = fields.filter(|field| field.required_for_import).map(|field| field.name.as_str());
    Value::object(names.take(1).chain(["id"]).map(|name| (name, id.clone())))
}

fn as_warning(diagnostic: Diagnostic) -> Diagnostic {
    let consequence = if diagnostic.is_error() { "\n\nIt is left out of the list." } else { "" };
    Diagnostic { severity: Severity::Warning, detail: diagnostic.detail + consequence, ..diagnostic }
}

fn display_name(ty: Implemented, item: &Json, state: &Value) -> String {
    let id = state.get("id").text();
    let own_name = item.text(&format!("{}Name", ty.definition.naming.noun));
    match (own_name, pairs_to_map(item.all("Tags")).get("Name").text()) {
        ("", "") => id.to_owned(),
        ("", tag) => format!("{tag} ({id})"),
        (name, _) => name.to_owned(),
    }
}
