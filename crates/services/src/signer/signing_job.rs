//! `aws_signer_signing_job`, and its data source.

use engine::{Context, Definition, Error, JsonExt, Result, Unique, call};

const IGNORES_FAILURE: &str = "ignore_signing_job_failure";

pub fn define() -> Definition {
    super::definition()
        .identified_by("jobId")
        .unlocated()
        .unique(Unique::ByToken)
        .create(call("StartSigningJob"))
        .after_create(&[], wait_for_signature)
        .read(call("DescribeSigningJob"))
        .only_forgotten()
        .members(&[
            ("source.s3.bucket", "bucketName"),
            ("destination.s3.bucket", "bucketName"),
            ("signed_object.s3.bucket", "bucketName"),
        ])
        .unreadable(&["destination"])
        .local(&[IGNORES_FAILURE])
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

async fn wait_for_signature(mut cx: Context) -> Result<()> {
    cx.wait_until("the job to end", |job| Ok(job["status"] != "InProgress")).await?;
    if cx.found["status"] == "Succeeded" || cx.get(IGNORES_FAILURE).is_true() {
        return Ok(());
    }
    Err(Error::Failed(format!("The signing failed. AWS's reason: {}", cx.found.text("statusReason"))))
}
