//! The running peer, whose only AWS is a stub on loopback that refuses nearly every call.

use std::path::{Path, PathBuf};

use planner::Plan;
use serde_json::json;
use tfplugin::{Client, ConfigureRequest, PlanRequest, Provider, ValidateRequest, Value};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

use crate::answer::Answer;
use crate::case::{Case, settings};
use crate::subject::Subject;

/// The operations without which the peer cannot plan, and the least reply to each.
const REPLIES: &[(&str, &str)] =
    &[(".DescribeTable", r#"{"Table":{}}"#), (".ValidateStateMachineDefinition", r#"{"result":"OK"}"#)];

pub struct Peer {
    binary: PathBuf,
    client: Client,
    settings: Option<usize>,
}

impl Peer {
    pub async fn launch(binary: &Path) -> Self {
        let stub = start_stub().await;
        let environment = [
            ("AWS_ACCESS_KEY_ID", "test"),
            ("AWS_SECRET_ACCESS_KEY", "test"),
            ("AWS_EC2_METADATA_DISABLED", "true"),
            ("AWS_ENDPOINT_URL", &stub),
            // Whatever ignores the endpoint ends at the stub too.
            ("HTTP_PROXY", &stub),
            ("HTTPS_PROXY", &stub),
        ];
        let client = Client::launch(binary, environment).await.expect("the peer starts");
        Self { binary: binary.to_owned(), client, settings: None }
    }

    /// None if the peer crashes, after which it is launched anew.
    pub async fn answer(&mut self, subject: &Subject, case: &Case) -> Option<Answer> {
        let (planner, type_name) = (subject.planner, subject.planner.schema.name.clone());
        self.configure(case.settings).await;
        let request = ValidateRequest {
            type_name: type_name.clone(),
            config: case.config.clone(),
            write_only_allowed: true,
        };
        let found = match subject.is_resource() {
            _ if case.config.is_null() => Vec::new(),
            true => self.client.validate_resource(request).await,
            false => self.client.validate_data(request).await,
        };
        let mut answer = Answer::validated(planner, &found);
        if answer.errors.is_empty() && subject.is_resource() {
            let request = PlanRequest {
                type_name,
                prior: case.prior.clone(),
                proposed: case.proposed(planner),
                config: case.config.clone(),
                private: case.prior_private(planner),
                ..PlanRequest::default()
            };
            let reply = self.client.plan(request).await;
            let (state, replace) = (reply.planned, reply.requires_replace);
            let plan = Plan { state, replace, private: reply.private, diagnostics: reply.diagnostics };
            answer.add_plan(planner, case, plan, reply.legacy_type_system);
        }
        if answer.messages.iter().any(|message| message.starts_with(Client::NO_REPLY)) {
            *self = Self::launch(&self.binary).await;
            return None;
        }
        Some(answer)
    }

    pub async fn shut_down(self) {
        self.client.shut_down().await.expect("the peer exits");
    }

    async fn configure(&mut self, index: usize) {
        if self.settings.replace(index) == Some(index) {
            return;
        }
        let settings = settings(index);
        let config = json!({
            "region": settings.region,
            "default_tags": [{"tags": settings.default_tags.to_json()}],
            "ignore_tags": [{
                "keys": settings.ignored_tag_keys,
                "key_prefixes": settings.ignored_tag_prefixes,
            }],
            "skip_credentials_validation": true,
            "skip_requesting_account_id": true,
            "skip_metadata_api_check": "true",
        });
        let ty = self.client.type_of(tfplugin::Subject::Provider).expect("the provider has a schema");
        let request =
            ConfigureRequest { cli_version: "1.15.5".to_owned(), config: ty.conform(Value::from(config)) };
        let found = self.client.configure(request).await;
        assert!(!found.iter().any(|found| found.is_error()), "{found:?}");
    }
}

fn reply_to(request: &str) -> String {
    let known = REPLIES.iter().find(|(operation, _)| request.contains(operation));
    let (status, body) = known.map_or(("400 Bad Request", ""), |(_, body)| ("200 OK", *body));
    format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}", body.len())
}

async fn start_stub() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.expect("a free port");
    let url = format!("http://{}", listener.local_addr().expect("an address"));
    tokio::spawn(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            tokio::spawn(async move {
                let mut head = [0; 4096];
                let length = stream.read(&mut head).await?;
                stream.write_all(reply_to(&String::from_utf8_lossy(&head[..length])).as_bytes()).await?;
                // Closing with the request unread would reset the connection, which the peer would retry.
                tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
            });
        }
    });
    url
}
