//! One lifecycle call in progress, as the engine and a type's hooks see it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use aws_client::model::{self, Service};
use aws_client::{Partition, Verdict};
use serde_json::Value as Json;
use tfplugin::{Diagnostic, Value};
use tokio::time::Instant;

use crate::bulk::{Ahead, Read, Reading};
use crate::error::Refusal;
use crate::patience::Limit;
use crate::recent::LAG;
use crate::session::lock;
use crate::{Call, Error, Implemented, Patience, Result, Session, call, mapping};

/// Cheap to clone, so that a hook can be a plain `async fn` that owns one.
#[derive(Clone)]
pub struct Context {
    /// In a write, what the object should become, with whatever is unset as null. In a read, what is known so far.
    pub object: Arc<Value>,
    /// In a write, the object as it is. In a read, the state that the read started from.
    pub prior: Arc<Value>,
    /// In a create or an update, the configuration as written. Only it tells a `0` or `false` from what is unset.
    pub config: Arc<Value>,
    /// The object as the type's `read` call last described it; null before that.
    pub found: Arc<Json>,
    /// The reply of the create call, for the steps that follow it.
    pub created: Arc<Json>,
    pub region: Arc<str>,
    /// Whether this is a create, including the updates that follow the create call.
    pub creating: bool,
    /// `object`, with each value that is AWS's to choose unknown.
    pub(crate) goal: Arc<Value>,
    pub(crate) ty: Implemented,
    pub(crate) session: Arc<Session>,
    pub(crate) deadline: Instant,
    /// The type's "not found" is an answer here, and not lag.
    expects_absence: bool,
    outlasts_stop: bool,
    reading: Reading,
    journal: Arc<Journal>,
}

#[derive(Default)]
struct Journal {
    warnings: Arc<Mutex<Vec<Diagnostic>>>,
    lost_reply: AtomicBool,
}

impl Context {
    pub(crate) fn new(
        session: &Arc<Session>,
        ty: Implemented,
        state: Value,
        region: &str,
        timeout: Duration,
    ) -> Self {
        let state = Arc::new(state);
        Self {
            object: Arc::clone(&state),
            prior: Arc::clone(&state),
            goal: state,
            config: Arc::default(),
            found: Arc::default(),
            created: Arc::default(),
            region: region.into(),
            creating: false,
            ty,
            session: Arc::clone(session),
            deadline: deadline_after(timeout),
            expects_absence: false,
            outlasts_stop: false,
            reading: Reading::Alone,
            journal: Arc::default(),
        }
    }

    pub fn id(&self) -> &str {
        self.text(self.ty.definition.id_holder.unwrap_or("id"))
    }

    pub fn get(&self, path: &str) -> &Value {
        self.object.at(path)
    }

    pub fn text(&self, path: &str) -> &str {
        self.get(path).text()
    }

    pub fn set(&mut self, attribute: &str, value: impl Into<Value>) {
        Arc::make_mut(&mut self.object).insert(attribute, value);
    }

    /// Whether a write must change the field, by the plan's own equality.
    pub fn changed(&self, path: &str) -> bool {
        self.ty.planner().changed(&self.prior, &self.goal, path)
    }

    /// Whether a write's configuration says anything of a computed attribute, or leaves it to AWS.
    pub fn is_configured(&self, path: &str) -> bool {
        !self.goal.at(path).is_unknown()
    }

    /// The elements of a set or list that a write adds.
    pub fn added(&self, path: &str) -> Vec<&Value> {
        difference(self.object.at(path), self.prior.at(path))
    }

    /// The elements of a set or list that a write removes.
    pub fn removed(&self, path: &str) -> Vec<&Value> {
        difference(self.prior.at(path), self.object.at(path))
    }

    /// The caller's account; `""` if the provider was told not to ask for it.
    pub fn account(&self) -> &str {
        self.session.account.as_deref().unwrap_or_default()
    }

    pub fn partition(&self) -> &'static Partition {
        aws_client::partition_of(&self.region)
    }

    /// The ARN of `resource` in this region.
    pub fn arn(&self, service: &str, account: &str, resource: &str) -> String {
        format!("arn:{}:{service}:{}:{account}:{resource}", self.partition().id, self.region)
    }

    pub fn settings(&self) -> &planner::Settings {
        &self.session.settings
    }

    pub fn warn(&self, summary: impl Into<String>, detail: impl Into<String>) {
        lock(&self.journal.warnings).push(Diagnostic::warning(summary, detail));
    }

    pub(crate) fn take_warnings(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut lock(&self.journal.warnings))
    }

    /// A context for another write on behalf of this one. Warnings carry over, and lost replies do not.
    pub(crate) fn for_another_object(&self) -> Self {
        let warnings = Arc::clone(&self.journal.warnings);
        Self { journal: Arc::new(Journal { warnings, ..Journal::default() }), ..self.clone() }
    }

    /// A context like this one, about an object that exists.
    pub(crate) fn about(&self, state: Value) -> Self {
        let state = Arc::new(state);
        let (object, prior) = (Arc::clone(&state), Arc::clone(&state));
        Self { object, prior, goal: state, creating: false, ..self.for_another_object() }
    }

    /// For a read that hopes to find nothing, though a new object of another type may have the same name.
    pub(crate) fn expecting_absence(&self) -> Self {
        Self { expects_absence: true, ..self.clone() }
    }

    /// For a step that must end even so: it clears away what was left behind, or learns a new object's id.
    pub fn even_if_interrupted(&self) -> Self {
        Self { outlasts_stop: true, ..self.clone() }
    }

    /// The contexts of a refresh: one whose reads are shared, and one to guess its side reads in.
    pub(crate) fn for_refresh(&self) -> (Self, Self) {
        let ahead = Arc::<Ahead>::default();
        let guessing = Reading::Guessing(Arc::clone(&ahead));
        (
            Self { reading: Reading::Together(ahead), ..self.clone() },
            Self { reading: guessing, journal: Arc::default(), ..self.clone() },
        )
    }

    /// From now, each wait may last this long in all.
    pub fn allow(&mut self, timeout: Duration) {
        self.deadline = deadline_after(timeout);
    }

    /// Whether some write may have reached AWS without its reply reaching us.
    pub(crate) fn lost_a_reply(&self) -> bool {
        self.journal.lost_reply.load(Ordering::Relaxed)
    }

    /// Waits until no other change holds the turn for `parent`, and holds it until the result is dropped.
    pub async fn turn(&self, parent: &str) -> Result<impl Send + use<>> {
        self.session.turn(parent).await
    }

    /// For a loop that polls until the action's timeout.
    pub fn patience(&self, what: impl Into<String>) -> Patience {
        let stop = if self.outlasts_stop { Default::default() } else { self.session.stop.clone() };
        Patience::new(what, Limit::Deadline(self.deadline), stop)
    }

    /// For a loop that polls for at most `window`, not counting the calls themselves.
    pub fn patience_for(&self, window: Duration, what: impl Into<String>) -> Patience {
        Patience::new(what, Limit::Pauses(window), self.session.stop.clone())
    }

    /// Calls an operation of the type's service. A read returns all of its pages.
    pub async fn call(&self, operation: &'static str, input: Json) -> Result<Json> {
        self.send(&call(operation), input).await
    }

    /// Makes `call` with the object's key and the attributes that it `sends`.
    pub async fn run(&self, call: &Call) -> Result<Json> {
        call.run(self, mapping::input(self, call)?).await
    }

    /// Like [`Self::call`], with the retries of `call`. An error that it tolerates gives null.
    pub async fn send(&self, call: &Call, input: Json) -> Result<Json> {
        let request = self.request(call, input);
        let mut patience = None;
        loop {
            let error = match self.attempt(call, &request).await {
                Ok(output) => return Ok(output),
                Err(error) if Refusal::any(&call.tolerated, &error) => return Ok(Json::Null),
                Err(error) if error.follows_lost_reply() && Refusal::any(&call.repeats, &error) => {
                    return Ok(Json::Null);
                }
                Err(error) => error,
            };
            let Some(limit) = self.retry_limit(call, &request.input, &error) else { return Err(error) };
            // Each cause has its own window.
            let cause = error.refusal().map(|refusal| refusal.code.clone());
            patience.take_if(|(earlier, _)| *earlier != cause);
            let fresh = || (cause, Patience::new(call.operation, limit, self.session.stop.clone()));
            let (_, patience) = patience.get_or_insert_with(fresh);
            if patience.is_spent() {
                return Err(error);
            }
            patience.pause().await?;
        }
    }

    pub(crate) fn request(&self, call: &Call, input: Json) -> aws_client::Call {
        aws_client::Call {
            service: self.ty.service_of(call),
            region: self.region.to_string(),
            operation: call.operation,
            input,
        }
    }

    fn retry_limit(&self, call: &Call, input: &Json, error: &Error) -> Option<Limit> {
        if let Some(retry) = call.retries.iter().find(|retry| retry.refusal.matches(error)) {
            return Some(retry.window.map_or(Limit::Deadline(self.deadline), Limit::Pauses));
        }
        let is_answer = self.expects_absence && Refusal::any(&self.ty.definition.not_found, error);
        if !is_answer && self.session.recent.explains(input, error) {
            return Some(Limit::Pauses(LAG));
        }
        let mut unseen = self.ty.definition.service.unseen.iter();
        unseen
            .find(|(words, _)| Refusal::parse(words).matches(error))
            .map(|(_, window)| Limit::Pauses(*window))
    }

    async fn attempt(&self, call: &Call, request: &aws_client::Call) -> Result<Json> {
        let is_guess = matches!(self.reading, Reading::Guessing(_));
        let is_read = self.ty.operation_of(call)?.is_read_only();
        if (self.session.stop.is_cancelled() && !self.outlasts_stop) || (is_guess && !is_read) {
            return Err(Error::Interrupted);
        }
        if is_read && !self.outlasts_stop {
            return self.reading.read(self, Read { call: request.clone(), one_page: call.one_page }).await;
        }
        let reply = match call.merged_list {
            Some(list) => self.session.write_merged(request, list).await,
            None if self.outlasts_stop => self.session.send(request).await.map_err(Error::from),
            None => self.session.write(request).await,
        };
        let lost = reply.as_ref().map_or_else(Error::follows_lost_reply, |reply| reply.after_lost_reply);
        self.journal.lost_reply.fetch_or(lost, Ordering::Relaxed);
        Ok(reply?.output)
    }

    /// The text that `learn` gives for `subject`. It can never change, so it is learned once for the process.
    pub async fn constant(
        &self,
        subject: String,
        learn: impl Future<Output = Result<String>>,
    ) -> Result<String> {
        if let Some(known) = lock(&self.session.constants).get(&subject) {
            return Ok(known.clone());
        }
        let learned = learn.await?;
        lock(&self.session.constants).insert(subject, learned.clone());
        Ok(learned)
    }

    /// Polls with one of the waiters in the service's model, until the action's timeout.
    pub async fn wait_for(&self, name: &'static str, input: Json) -> Result<Json> {
        let waiter = model::service(self.ty.definition.service.name)
            .and_then(|service: &'static Service| service.waiter(name))
            .ok_or_else(|| Error::failed(format!("The API model has no waiter {name}.")))?;
        let mut patience = self.patience(name);
        loop {
            let reply = match self.call(waiter.operation(), input.clone()).await {
                Ok(output) => Ok(output),
                Err(Error::Aws(error)) => Err(*error),
                Err(other) => return Err(other),
            };
            match (waiter.judge(&reply), reply) {
                (Verdict::Success, reply) => return Ok(reply.unwrap_or_default()),
                (Verdict::Retry, _) => patience.pause().await?,
                (Verdict::Failure, Err(error)) => return Err(error.into()),
                (Verdict::Failure, Ok(_)) => {
                    return Err(Error::failed(format!("The object took a status that rules out {name}.")));
                }
            }
        }
    }
}

/// Capped, because adding to an instant can overflow.
fn deadline_after(timeout: Duration) -> Instant {
    Instant::now() + timeout.min(Duration::from_secs(u32::MAX.into()))
}

fn difference<'a>(these: &'a Value, those: &Value) -> Vec<&'a Value> {
    these.items().iter().filter(|item| !those.items().contains(item)).collect()
}
