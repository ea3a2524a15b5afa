//! Launches a provider's binary and calls it, as the CLI does.

mod calls;
mod connection;

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use prost::Message;
use prost::bytes::Bytes;

use self::connection::Connection;
use crate::proto::nested_block::Nesting;
use crate::transport::{PROVIDER_SERVICE, tls};
use crate::{Diagnostic, Signature, Subject, Type, proto};

#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error("cannot run the provider: {0}")]
    Io(#[from] std::io::Error),
    #[error("the provider did not announce protocol 5; it printed {0:?}")]
    Handshake(String),
    #[error("cannot connect to the provider: {0}")]
    Connect(tls::Error),
    #[error("cannot get the provider's schema: {0}")]
    Schema(String),
}

/// A running provider, called through [`crate::Provider`]. Dropping it kills the process.
pub struct Client {
    binary: PathBuf,
    environment: Vec<(OsString, OsString)>,
    connection: Connection,
    schema: &'static [u8],
    identity_schemas: &'static [u8],
    types: Types,
}

impl Client {
    /// The summary of the error that a call gives when it gets no reply, as after a crash.
    pub const NO_REPLY: &str = "The provider did not reply";

    /// The process sees `environment` and the protocol's own variables, and nothing of ours.
    pub async fn launch(
        binary: &Path,
        environment: impl IntoIterator<Item = (impl AsRef<OsStr>, impl AsRef<OsStr>)>,
    ) -> Result<Self, LaunchError> {
        let environment: Vec<(OsString, OsString)> =
            environment.into_iter().map(|(name, value)| ((&name).into(), (&value).into())).collect();
        let connection = Connection::open(binary, &environment).await?;
        let schema: proto::SchemaReply = fetch(&connection, "GetSchema").await?;
        // An old provider lacks this call.
        let identities: proto::IdentitySchemasReply =
            fetch(&connection, "GetResourceIdentitySchemas").await.unwrap_or_default();
        if let Some(first) = schema.diagnostics.iter().chain(&identities.diagnostics).next() {
            return Err(LaunchError::Schema(format!("{}: {}", first.summary, first.detail)));
        }
        let unreadable = || LaunchError::Schema("an attribute's type cannot be read".to_owned());
        Ok(Self {
            binary: binary.to_owned(),
            environment,
            connection,
            types: Types::new(&schema, &identities).ok_or_else(unreadable)?,
            // Leaked to fit the trait. Encoding anew has dropped the descriptions, which are most of the
            // size.
            schema: schema.encode_to_vec().leak(),
            identity_schemas: identities.encode_to_vec().leak(),
        })
    }

    /// Replaces the process with a new, unconfigured one, as after a crash. The schema is not fetched again.
    pub async fn relaunch(&mut self) -> Result<(), LaunchError> {
        self.connection = Connection::open(&self.binary, &self.environment).await?;
        Ok(())
    }

    /// Asks the provider to exit, and waits until it has.
    pub async fn shut_down(self) -> std::io::Result<std::process::ExitStatus> {
        self.connection.close().await
    }

    pub fn process_id(&self) -> Option<u32> {
        self.connection.process_id()
    }

    /// Calls any method by its name in the protocol, such as `GetMetadata`.
    pub async fn call<Reply: Message + Default>(
        &self,
        method: &str,
        request: impl Message,
    ) -> Result<Reply, Diagnostic> {
        let reply = exchange(&self.connection, method, request.encode_to_vec().into()).await;
        reply.map_err(|reason| Diagnostic::error(Self::NO_REPLY, reason))
    }
}

async fn fetch<Reply: Message + Default>(
    connection: &Connection,
    method: &str,
) -> Result<Reply, LaunchError> {
    exchange(connection, method, Bytes::new()).await.map_err(LaunchError::Schema)
}

async fn exchange<Reply: Message + Default>(
    connection: &Connection,
    method: &str,
    request: Bytes,
) -> Result<Reply, String> {
    events(connection, method, request).await?.pop().ok_or_else(|| format!("{method}: no reply"))
}

async fn events<Event: Message + Default>(
    connection: &Connection,
    method: &str,
    request: Bytes,
) -> Result<Vec<Event>, String> {
    let events = connection.send(&format!("{PROVIDER_SERVICE}{method}"), request).await;
    let events = events.map_err(|status| format!("{method}: {status}"))?;
    events
        .into_iter()
        .map(|event| Event::decode(event).map_err(|error| format!("{method}: {error}")))
        .collect()
}

struct Types {
    provider: Option<Type>,
    provider_meta: Option<Type>,
    resources: BTreeMap<String, Type>,
    identities: BTreeMap<String, Type>,
    data_sources: BTreeMap<String, Type>,
    ephemerals: BTreeMap<String, Type>,
    lists: BTreeMap<String, Type>,
    actions: BTreeMap<String, Type>,
    functions: BTreeMap<String, Signature>,
}

impl Types {
    fn new(schema: &proto::SchemaReply, identities: &proto::IdentitySchemasReply) -> Option<Self> {
        Some(Self {
            provider: schema.provider.as_ref().and_then(schema_type),
            provider_meta: schema.provider_meta.as_ref().and_then(schema_type),
            resources: each(&schema.resources, schema_type)?,
            identities: each(&identities.identities, identity_type)?,
            data_sources: each(&schema.data_sources, schema_type)?,
            ephemerals: each(&schema.ephemerals, schema_type)?,
            actions: each(&schema.actions, |action| schema_type(action.schema.as_ref()?))?,
            lists: each(&schema.lists, schema_type)?,
            functions: each(&schema.functions, Signature::of)?,
        })
    }

    fn of(&self, subject: Subject) -> Option<&Type> {
        match subject {
            Subject::Provider => self.provider.as_ref(),
            Subject::ProviderMeta => self.provider_meta.as_ref(),
            Subject::Resource(name) => self.resources.get(name),
            Subject::Identity(name) => self.identities.get(name),
            Subject::Data(name) => self.data_sources.get(name),
            Subject::Ephemeral(name) => self.ephemerals.get(name),
            Subject::Action(name) => self.actions.get(name),
            Subject::List(name) => self.lists.get(name),
            Subject::Parameter(name, position) => self.functions.get(name)?.parameters.get(position),
            Subject::Returned(name) => Some(&self.functions.get(name)?.returns),
        }
    }
}

fn each<T, U>(schemas: &BTreeMap<String, T>, type_of: fn(&T) -> Option<U>) -> Option<BTreeMap<String, U>> {
    schemas.iter().map(|(name, schema)| Some((name.clone(), type_of(schema)?))).collect()
}

fn attribute(name: &str, ty: &[u8]) -> Option<(String, Type)> {
    Some((name.to_owned(), Type::parse(ty)?))
}

fn identity_type(identity: &proto::IdentitySchema) -> Option<Type> {
    let attributes = identity.attributes.iter().map(|each| attribute(&each.name, &each.r#type));
    attributes.collect::<Option<_>>().map(Type::Object)
}

fn schema_type(schema: &proto::Schema) -> Option<Type> {
    block_type(schema.block.as_ref()?)
}

fn block_type(block: &proto::Block) -> Option<Type> {
    let attributes = block.attributes.iter().map(|each| attribute(&each.name, &each.r#type));
    let blocks = block.blocks.iter().map(|nested| {
        let object = block_type(nested.block.as_ref()?)?;
        let ty = match nested.nesting() {
            Nesting::List => Type::List(object.into()),
            Nesting::Set => Type::Set(object.into()),
            Nesting::Map => Type::Map(object.into()),
            Nesting::Single | Nesting::Group | Nesting::Invalid => object,
        };
        Some((nested.name.clone(), ty))
    });
    attributes.chain(blocks).collect::<Option<_>>().map(Type::Object)
}
