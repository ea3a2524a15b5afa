//! Finds the answer to each gRPC call by its path.

use std::convert::Infallible;
use std::sync::Arc;

use hyper::body::Incoming;
use prost::Message;
use prost::bytes::Bytes;
use tokio_util::sync::CancellationToken;
use tonic::Status;
use tonic::body::Body;
use tonic::server::Grpc;

use super::calls::{self, Reply};
use super::{actions, panics, queries};
use crate::transport::{MAX_MESSAGE_BYTES, PROVIDER_SERVICE, SHUTDOWN, Verbatim};
use crate::{Diagnostic, Provider, proto};

#[derive(Clone)]
pub struct Router {
    pub provider: Arc<dyn Provider>,
    pub shutdown: CancellationToken,
}

impl Router {
    pub async fn respond(
        self,
        request: hyper::Request<Incoming>,
    ) -> Result<hyper::Response<Body>, Infallible> {
        let path = request.uri().path().to_owned();
        match path.as_str() {
            // We send nothing on this stream, but the CLI holds it open for as long as it lives.
            "/plugin.GRPCStdio/StreamStdio" => {
                let _shut_down_when_the_cli_hangs_up = self.shutdown.drop_guard();
                return std::future::pending().await;
            }
            // Providers broker no further connections. The CLI sends no first message to wait for.
            "/plugin.GRPCBroker/StartStream" => return Ok(Status::unimplemented(path).into_http()),
            _ => {}
        }
        let service = tower::service_fn(|request: tonic::Request<Bytes>| {
            // In a task of its own, a call runs to its end even if the CLI stops listening.
            let events = tokio::spawn(self.clone().events(path.clone(), request.into_inner()));
            async {
                let events = events.await.map_err(|_| Status::internal("the call panicked"))??;
                Ok::<_, Status>(tonic::Response::new(futures::stream::iter(events.into_iter().map(Ok))))
            }
        });
        let mut grpc = Grpc::new(Verbatim).max_decoding_message_size(MAX_MESSAGE_BYTES);
        Ok(grpc.server_streaming(service, request).await)
    }

    /// A single reply looks the same on the wire as a stream of one event.
    async fn events(self, path: String, request: Bytes) -> Result<Vec<Bytes>, Status> {
        let provider = &*self.provider;
        match path.strip_prefix(PROVIDER_SERVICE) {
            Some("ListResource") => Call { provider, request }.stream(queries::list).await,
            Some("InvokeAction") => Call { provider, request }.stream(actions::invoke).await,
            _ => Ok(vec![self.answer(path, request).await?]),
        }
    }

    async fn answer(self, path: String, request: Bytes) -> Result<Bytes, Status> {
        match path.as_str() {
            SHUTDOWN => {
                self.shutdown.cancel();
                Ok(Bytes::new())
            }
            "/grpc.health.v1.Health/Check" => Ok(proto::HealthReply { status: 1 }.encode_to_vec().into()),
            _ => match path.strip_prefix(PROVIDER_SERVICE) {
                Some(method) => answer_provider(&*self.provider, method, request).await,
                None => Err(Status::unimplemented(path)),
            },
        }
    }
}

async fn answer_provider(provider: &dyn Provider, method: &str, request: Bytes) -> Result<Bytes, Status> {
    log::trace!("answering {method}");
    let call = Call { provider, request };
    match method {
        "GetSchema" => Ok(Bytes::from_static(provider.schema())),
        "GetResourceIdentitySchemas" => Ok(Bytes::from_static(provider.identity_schemas())),
        "GetMetadata" => call.run(calls::metadata).await,
        "GetFunctions" => call.run(calls::functions).await,
        "PrepareProviderConfig" => call.run(calls::validate_provider).await,
        "Configure" => call.run(calls::configure).await,
        "ValidateResourceTypeConfig" => call.run(calls::validate_resource).await,
        "ValidateDataSourceConfig" => call.run(calls::validate_data).await,
        "ValidateEphemeralResourceConfig" => call.run(calls::validate_ephemeral).await,
        "UpgradeResourceState" => call.run(calls::upgrade_state).await,
        "UpgradeResourceIdentity" => call.run(calls::upgrade_identity).await,
        "ReadResource" => call.run(calls::read).await,
        "PlanResourceChange" => call.run(calls::plan).await,
        "ApplyResourceChange" => call.run(calls::apply).await,
        "ImportResourceState" => call.run(calls::import).await,
        "MoveResourceState" => call.run(calls::move_state).await,
        "ReadDataSource" => call.run(calls::read_data).await,
        "ValidateListResourceConfig" => call.run(queries::validate_list).await,
        "GenerateResourceConfig" => call.run(queries::generate_config).await,
        "CallFunction" => call.run(queries::call_function).await,
        "OpenEphemeralResource" => call.run(queries::open_ephemeral).await,
        "RenewEphemeralResource" | "CloseEphemeralResource" => Ok(Bytes::new()),
        "ValidateActionConfig" => call.run(actions::validate).await,
        "PlanAction" => call.run(actions::plan).await,
        "Stop" => {
            provider.stop().await;
            Ok(Bytes::new())
        }
        _ => Err(Status::unimplemented(method)),
    }
}

struct Call<'a> {
    provider: &'a dyn Provider,
    request: Bytes,
}

impl<'a> Call<'a> {
    fn decode<Request: Message + Default>(self) -> Result<Request, Status> {
        Request::decode(self.request).map_err(|error| Status::invalid_argument(error.to_string()))
    }

    async fn run<Request, Answer, Work>(
        self,
        handler: impl FnOnce(&'a dyn Provider, Request) -> Work,
    ) -> Result<Bytes, Status>
    where
        Request: Message + Default,
        Answer: Reply,
        Work: Future<Output = Result<Answer, Diagnostic>>,
    {
        let outcome = panics::contain(handler(self.provider, self.decode()?)).await.flatten();
        Ok(outcome.unwrap_or_else(Answer::failed).encode_to_vec().into())
    }

    /// Like [`Self::run`], for a call whose answer is several events.
    async fn stream<Request, Event, Work>(
        self,
        handler: impl FnOnce(&'a dyn Provider, Request) -> Work,
    ) -> Result<Vec<Bytes>, Status>
    where
        Request: Message + Default,
        Event: Reply,
        Work: Future<Output = Result<Vec<Event>, Diagnostic>>,
    {
        let outcome = panics::contain(handler(self.provider, self.decode()?)).await.flatten();
        let events = outcome.unwrap_or_else(|error| vec![Event::failed(error)]);
        Ok(events.iter().map(|event| event.encode_to_vec().into()).collect())
    }
}
