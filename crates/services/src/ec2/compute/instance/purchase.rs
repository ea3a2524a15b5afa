//! How an instance is paid for: CPU credits and spot requests.

use engine::{Bulk, Context, Definition, Error, JsonExt, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub fn declare(instance: Definition) -> Definition {
    instance
        .side_read_with(&["credit_specification"], read_credits)
        .in_bulk(Bulk::kept("DescribeInstanceTypes"))
        .in_bulk(Bulk::by_ids(
            "DescribeInstanceCreditSpecifications",
            "InstanceCreditSpecifications.InstanceId",
        ))
        .update_with(&["credit_specification"], set_credits)
        .side_read_with(&["instance_market_options"], read_market)
        .before_delete(cancel_spot_request)
}

async fn is_burstable(cx: &Context, instance_type: &str) -> Result<bool> {
    let reply = cx.call("DescribeInstanceTypes", json!({"InstanceTypes": [instance_type]})).await?;
    Ok(reply.at("InstanceTypes.BurstablePerformanceSupported") == true)
}

/// Modules set credits for every instance type, and AWS refuses them for most.
pub async fn fit_credits(cx: &Context, input: &mut Json) -> Result<()> {
    let (instance_type, credits) = (cx.text("instance_type"), cx.text("credit_specification.cpu_credits"));
    input["CreditSpecification"] = match credits {
        // As with the peer, whatever the account's or the template's default is.
        "" if instance_type.starts_with("t3") => json!({"CpuCredits": "unlimited"}),
        "" => Json::Null,
        _ if !instance_type.is_empty() && !is_burstable(cx, instance_type).await? => Json::Null,
        _ => json!({"CpuCredits": credits}),
    };
    Ok(())
}

async fn read_credits(cx: Context) -> Result<Value> {
    if !is_burstable(&cx, cx.text("instance_type")).await? {
        return Ok(Value::Null);
    }
    let describe = call("DescribeInstanceCreditSpecifications").tolerate("UnsupportedOperation");
    let reply = cx.send(&describe, json!({"InstanceIds": [cx.id()]})).await?;
    Ok(match reply.text("InstanceCreditSpecifications.CpuCredits") {
        "" => Value::Null,
        credits => json!({"credit_specification": [{"cpu_credits": credits}]}).into(),
    })
}

async fn set_credits(cx: Context) -> Result<()> {
    let credits = cx.text("credit_specification.cpu_credits");
    if credits.is_empty() || !is_burstable(&cx, cx.text("instance_type")).await? {
        return Ok(());
    }
    let input = json!({"InstanceCreditSpecifications": [{"InstanceId": cx.id(), "CpuCredits": credits}]});
    let reply = cx.call("ModifyInstanceCreditSpecification", input).await?;
    match reply.at("UnsuccessfulInstanceCreditSpecifications.Error") {
        Json::Null => Ok(()),
        error => {
            let (code, message) = (error.text("Code"), error.text("Message"));
            Err(Error::Failed(format!("AWS refused the credits: {code}: {message}")))
        }
    }
}

async fn read_market(cx: Context) -> Result<Value> {
    let options = match cx.text("instance_lifecycle") {
        "spot" => return read_spot_request(&cx).await,
        market @ ("capacity-block" | "interruptible-capacity-reservation") => {
            json!([{"market_type": market}])
        }
        _ => json!([]),
    };
    Ok(json!({"instance_market_options": options}).into())
}

async fn read_spot_request(cx: &Context) -> Result<Value> {
    let id = cx.text("spot_instance_request_id");
    if id.is_empty() {
        return Ok(Value::Null);
    }
    let describe = call("DescribeSpotInstanceRequests").tolerate("InvalidSpotInstanceRequestID.NotFound");
    let reply = cx.send(&describe, json!({"SpotInstanceRequestIds": [id]})).await?;
    // A request that AWS no longer lists is no reason to replace its instance.
    let Some(request) = reply.all("SpotInstanceRequests").pop() else { return Ok(Value::Null) };
    let spot_options = json!({
        "instance_interruption_behavior": request["InstanceInterruptionBehavior"],
        "max_price": request["SpotPrice"],
        "spot_instance_type": request["Type"],
        "valid_until": request["ValidUntil"],
    });
    let options = json!({"market_type": "spot", "spot_options": [spot_options]});
    Ok(json!({"instance_market_options": [options]}).into())
}

/// A persistent request would launch another instance in this one's place.
async fn cancel_spot_request(cx: Context) -> Result<()> {
    if cx.get("spot_instance_request_id").is_set() {
        let cancel = call("CancelSpotInstanceRequests").tolerate("InvalidSpotInstanceRequestID.NotFound");
        cx.send(&cancel, json!({"SpotInstanceRequestIds": [cx.text("spot_instance_request_id")]})).await?;
    }
    Ok(())
}
