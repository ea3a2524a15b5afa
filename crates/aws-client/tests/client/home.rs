//! A home folder with AWS's shared files, and clients that sign in from it over a scripted server.

use std::fs;
use std::sync::Arc;

use aws_client::credentials::{Chain, InstanceMetadata, Surroundings};
use aws_client::{Api, Client, Environment, SharedFiles};
use tempfile::TempDir;

use crate::server::{Server, describe_vpcs};

type Variables<'a> = &'a [(&'a str, &'a str)];

/// The variable that turns on the metadata service, at this URL.
pub const METADATA: (&str, &str) = ("AWS_EC2_METADATA_SERVICE_ENDPOINT", "http://127.0.0.1:1");

pub struct Home(pub TempDir);

impl Home {
    pub fn new(config: &str) -> Self {
        let home = Self(TempDir::new().unwrap());
        home.write(".aws/config", config);
        home
    }

    pub fn write(&self, name: &str, content: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn client(&self, server: &Arc<Server>, variables: Variables) -> Result<Client, String> {
        self.client_for(None, server, variables)
    }

    pub fn client_for(
        &self,
        profile: Option<&str>,
        server: &Arc<Server>,
        variables: Variables,
    ) -> Result<Client, String> {
        let home = ("HOME", self.0.path().to_str().unwrap());
        let environment: &Environment = &variables.iter().copied().chain([home]).collect();
        let profiles = &SharedFiles::new(environment, &[], &[]).load(environment, profile)?;
        let client = &server.client().anonymous();
        let metadata = &InstanceMetadata::new(client, environment.get(METADATA.0), true);
        let (region, sts_region) = ("eu-west-1", "eu-west-1");
        let surroundings = Surroundings { client, region, sts_region, environment, profiles, metadata };
        Ok(client.signing_with(Chain::find(environment, profiles)?.source(surroundings)?))
    }

    /// Makes one call, and gives the key that signed it.
    pub async fn sign_in(&self, server: &Arc<Server>, variables: Variables<'_>) -> Result<String, String> {
        self.client(server, variables)?.call(&describe_vpcs()).await.map_err(|error| error.message)?;
        Ok(server.signer(server.count() - 1))
    }
}
