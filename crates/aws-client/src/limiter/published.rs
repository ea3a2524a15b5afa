//! The request rates that AWS publishes, for an account in one region.

/// A token bucket on AWS's side.
#[derive(Clone, Copy)]
pub(super) struct Rate {
    /// Calls of one service that have the same name here share the bucket.
    pub name: &'static str,
    pub burst: f64,
    pub per_second: f64,
}

const fn rate(name: &'static str, burst: f64, per_second: f64) -> Rate {
    Rate { name, burst, per_second }
}

/// Route 53 counts for the whole account.
pub(super) fn is_global(service: &str) -> bool {
    service == "route53"
}

/// The buckets that a call draws on, the narrowest first. None where AWS publishes no rate.
pub(super) fn rates(service: &str, operation: &'static str, is_read: bool) -> Vec<Rate> {
    let (own, shared) = match service {
        "dynamodb" => (dynamodb(operation), None),
        "ec2" => (Some(ec2(operation, is_read)), None),
        "ecs" => (ecs(operation), None),
        "elbv2" => (elbv2(operation, is_read), Some(rate("all", 40.0, 10.0))),
        "lambda" => (lambda(operation), None),
        "route53" => (route53(operation), Some(rate("all", 50.0, 10.0))),
        _ => (None, None),
    };
    own.into_iter().chain(shared).collect()
}

fn dynamodb(operation: &'static str) -> Option<Rate> {
    match operation {
        "TagResource" | "UntagResource" => Some(rate(operation, 5.0, 5.0)),
        "ListTagsOfResource" => Some(rate(operation, 10.0, 10.0)),
        _ => None,
    }
}

/// Each action has a bucket of its own.
fn ec2(operation: &'static str, is_read: bool) -> Rate {
    match operation {
        "CreateTags" => rate(operation, 100.0, 10.0),
        "RunInstances" => rate(operation, 5.0, 2.0),
        "CreateNatGateway" | "DeleteNatGateway" => rate(operation, 10.0, 1.0),
        "CreateVpcEndpoint" | "ModifyVpcEndpoint" | "DeleteVpcEndpoints" => rate(operation, 4.0, 0.3),
        _ if is_read => rate(operation, 100.0, 20.0),
        _ => rate(operation, 50.0, 5.0),
    }
}

fn ecs(operation: &str) -> Option<Rate> {
    Some(match operation {
        "DescribeServices" | "ListServices" => rate("service reads", 100.0, 20.0),
        "CreateService" | "UpdateService" | "DeleteService" => rate("service writes", 50.0, 5.0),
        "DescribeClusters" | "ListClusters" => rate("cluster reads", 50.0, 20.0),
        "CreateCluster" | "UpdateCluster" | "DeleteCluster" => rate("cluster writes", 20.0, 1.0),
        "DescribeTaskDefinition" | "ListTaskDefinitions" => rate("definition reads", 50.0, 20.0),
        "RegisterTaskDefinition" | "DeregisterTaskDefinition" => rate("definition writes", 20.0, 1.0),
        _ => return None,
    })
}

fn elbv2(operation: &str, is_read: bool) -> Option<Rate> {
    match operation {
        "CreateLoadBalancer" | "SetSubnets" => Some(rate("costly writes", 10.0, 0.2)),
        "RegisterTargets" | "DeregisterTargets" => Some(rate("targets", 20.0, 4.0)),
        _ if is_read => None,
        _ => Some(rate("writes", 20.0, 3.0)),
    }
}

fn lambda(operation: &'static str) -> Option<Rate> {
    match operation {
        "Invoke" => None,
        "GetFunction" => Some(rate(operation, 100.0, 100.0)),
        "GetPolicy" => Some(rate(operation, 15.0, 15.0)),
        _ => Some(rate("control", 15.0, 15.0)),
    }
}

fn route53(operation: &'static str) -> Option<Rate> {
    match operation {
        "CreateHostedZone" => Some(rate(operation, 40.0, 2.0)),
        "CreateHealthCheck" => Some(rate(operation, 50.0, 0.5)),
        _ => None,
    }
}
