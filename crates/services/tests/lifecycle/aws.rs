//! Stands between the engine and an account, records the calls, and lets a test tamper with them.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use aws_client::{Api, Call, Error, Reply};
use fastrand::Rng;
use serde_json::Value as Json;

use crate::account::Account;

/// Given a call and the account, answers it.
pub type Script = Box<dyn FnMut(&Call, &mut Account) -> Result<Reply, Error> + Send>;

/// A reply, or a code and a message.
pub type Answer = Result<Json, (&'static str, &'static str)>;

#[derive(Default)]
pub struct Aws {
    pub account: Mutex<Account>,
    script: Mutex<Option<Script>>,
    calls: Mutex<Vec<Call>>,
    latency: Mutex<Option<Rng>>,
}

impl Aws {
    pub fn new() -> Arc<Self> {
        Arc::default()
    }

    /// With no account: `answer` is given each operation and its input.
    pub fn answering(mut answer: impl FnMut(&str, &Json) -> Answer + Send + 'static) -> Arc<Self> {
        let aws = Self::new();
        aws.script(move |call, _| match answer(call.operation, &call.input) {
            Ok(output) => Ok(Reply { output, after_lost_reply: false }),
            Err((code, message)) => Err(Error::refused(call, code, message)),
        });
        aws
    }

    /// Each call and each reply takes a seeded while, so that they overlap and overtake each other.
    pub fn with_latency(seed: u64) -> Arc<Self> {
        Arc::new(Self { latency: Mutex::new(Some(Rng::with_seed(seed))), ..Self::default() })
    }

    async fn travel(&self) {
        let millis = self.latency.lock().unwrap().as_mut().map(|chance| chance.u64(10..40));
        if let Some(millis) = millis {
            tokio::time::sleep(Duration::from_millis(millis)).await;
        }
    }

    fn answer(&self, call: &Call) -> Result<Reply, Error> {
        // A script may panic on purpose.
        let mut account = self.account.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        match &mut *self.script.lock().unwrap_or_else(|poisoned| poisoned.into_inner()) {
            Some(script) => script(call, &mut account),
            None => account.answer(call),
        }
    }

    pub fn call_count(&self) -> usize {
        self.calls.lock().unwrap().len()
    }

    pub fn script(&self, script: impl FnMut(&Call, &mut Account) -> Result<Reply, Error> + Send + 'static) {
        *self.script.lock().unwrap() = Some(Box::new(script));
    }

    pub fn behave(&self) {
        *self.script.lock().unwrap() = None;
    }

    /// Refuses every call of one operation.
    pub fn refuse(&self, operation: &'static str, code: &'static str, message: &'static str) {
        self.script(move |call, account| {
            if call.operation == operation {
                Err(Error::refused(call, code, message))
            } else {
                account.answer(call)
            }
        });
    }

    pub fn calls(&self, operation: &str) -> Vec<Call> {
        self.calls.lock().unwrap().iter().filter(|call| call.operation == operation).cloned().collect()
    }

    pub fn inputs(&self, operation: &str) -> Vec<Json> {
        self.calls(operation).into_iter().map(|call| call.input).collect()
    }
}

#[async_trait::async_trait]
impl Api for Aws {
    async fn call(&self, call: &Call) -> Result<Json, Error> {
        Ok(self.send(call).await?.output)
    }

    async fn send(&self, call: &Call) -> Result<Reply, Error> {
        self.calls.lock().unwrap().push(call.clone());
        self.travel().await;
        let reply = self.answer(call);
        self.travel().await;
        reply
    }
}
