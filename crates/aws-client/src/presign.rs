//! Turns a call into a signed URL. Only for the query protocol, whose form is also a query string.

use std::time::Duration;

use aws_smithy_runtime_api::box_error::BoxError;

use crate::exchange::build_request;
use crate::{Call, Client, model};

pub(crate) async fn url(
    client: &Client,
    call: &Call,
    headers: &[(&str, &str)],
    lifetime: Duration,
) -> Result<String, BoxError> {
    let operation = model::service(call.service).and_then(|service| service.operation(call.operation));
    let (form, signer) = build_request(client, call, operation.ok_or("the models have no such operation")?)?;
    let query = str::from_utf8(form.body()).ok().filter(|body| body.starts_with("Action="));
    let mut request =
        http::Request::get(format!("{}?{}", form.uri(), query.ok_or("it has no form as a URL")?));
    for (name, value) in headers {
        request = request.header(*name, *value);
    }
    let mut request = request.body(Default::default())?;
    let credentials = client.credential_cache()?.get().await?;
    signer.ok_or("it takes no signature")?.in_url(lifetime).sign(
        &mut request,
        &credentials,
        client.clock.now(),
    )?;
    Ok(request.uri().to_string())
}
