//! The data sources of IPAMs and their pools.

use engine::{Context, Definition, JsonExt, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::manager::MANAGERS;
use super::pool::{POOLS, scope_id};

pub fn manager() -> Definition {
    super::manager::define().as_data_source()
}

pub fn managers() -> Definition {
    Definition::new(crate::ec2::service())
        .search(call(MANAGERS.operation))
        .members(&[("ipams.arn", "IpamArn"), ("ipams.id", "IpamId")])
}

pub fn pool() -> Definition {
    super::pool::define()
        .as_data_source()
        .search(POOLS.call())
        .unreadable(&["ipam_pool_id"])
        .read_only(&["allocation_resource_tags"])
}

pub fn pools() -> Definition {
    Definition::new(crate::ec2::service())
        .search(call(POOLS.operation))
        .members(&[("ipam_pools.arn", "IpamPoolArn"), ("ipam_pools.id", "IpamPoolId")])
        .derive("ipam_pools", with_scopes)
        .derive("id", |cx| Value::from(&*cx.region))
}

pub fn pool_cidrs() -> Definition {
    let block = |held: &Json| json!({"cidr": held["Cidr"], "state": held["State"]});
    Definition::new(crate::ec2::service())
        .search_all(call("GetIpamPoolCidrs").at("IpamPoolCidrs"))
        .derive_several(&["ipam_pool_cidrs"], move |cx| {
            Value::object([("ipam_pool_cidrs", cx.found.all("").into_iter().map(block).collect())])
        })
        .derive("id", |cx| cx.get("ipam_pool_id").clone())
}

fn with_scopes(cx: &Context) -> Value {
    let with_scope = |pool: &Value| {
        let mut held = cx.found.all("IpamPools").into_iter();
        let mut pool = pool.clone();
        pool.insert(
            "ipam_scope_id",
            held.find(|held| held["IpamPoolId"] == pool.get("id").text()).map(scope_id),
        );
        pool
    };
    cx.get("ipam_pools").items().iter().map(with_scope).collect()
}
