//! `aws_kms_custom_key_store` and its data source.

use engine::{Definition, Unique, call};

const NAME: &str = "custom_key_store_name";
const CREDENTIAL: &str = "xks_proxy_authentication_credential";
const SETTINGS: &[&str] = &[
    NAME,
    "key_store_password",
    CREDENTIAL,
    "xks_proxy_connectivity",
    "xks_proxy_uri_endpoint",
    "xks_proxy_uri_path",
    "xks_proxy_vpc_endpoint_service_name",
];

pub fn define() -> Definition {
    let describe = || call("DescribeCustomKeyStores").at("CustomKeyStores");
    Definition::new(super::service())
        .identified_by("CustomKeyStoreId")
        .unlocated()
        .unique(Unique::refused(&[NAME], "CustomKeyStoreNameInUseException", describe().sends(&[NAME])))
        .holds_data()
        .gone_on(&["CustomKeyStoreNotFoundException"])
        .create(call("CreateCustomKeyStore"))
        .read(describe())
        .update(
            call("UpdateCustomKeyStore")
                .sends_changed(SETTINGS)
                .member(NAME, "NewCustomKeyStoreName")
                .adjust(
                    &[],
                    // A move to a public endpoint drops the service by itself, and an empty name is refused.
                    |_, input| {
                        if input["XksProxyVpcEndpointServiceName"] == "" {
                            input["XksProxyVpcEndpointServiceName"].take();
                        }
                    },
                ),
        )
        .delete(call("DeleteCustomKeyStore"))
        .unreadable(&["key_store_password", CREDENTIAL])
        .member("xks_proxy_connectivity", "XksProxyConfiguration.Connectivity")
        .member("xks_proxy_uri_endpoint", "XksProxyConfiguration.UriEndpoint")
        .member("xks_proxy_uri_path", "XksProxyConfiguration.UriPath")
        .member("xks_proxy_vpc_endpoint_service_name", "XksProxyConfiguration.VpcEndpointServiceName")
}

pub fn lookup() -> Definition {
    define().as_data_source()
}
