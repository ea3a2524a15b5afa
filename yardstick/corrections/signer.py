"""Signer's profiles, of which moto drops settings, and its jobs, which moto lacks."""

from __future__ import annotations

from .kept import Kept
from .modelled import Document, Exchange

PROFILES = Kept(
    "signer",
    ("profileName",),
    "PutSigningProfile",
    "ResourceNotFoundException",
    reads=("GetSigningProfile",),
    delete="CancelSigningProfile",
    ended={"status": "Canceled"},
    adds={
        "arn": "arn:aws:signer:{region}:{account}:/signing-profiles/{profileName}",
        "platformDisplayName": "Platform {platformId}",
        "profileVersion": "a1B2c3D4e5",
        "profileVersionArn": "{arn}/{profileVersion}",
        "signatureValidityPeriod": {"type": "MONTHS", "value": 135},
        "status": "Active",
    },
    tagged_by="arn",
)


def _sign(call: Exchange, job: Document) -> None:
    profile = PROFILES.find(call)
    job.update({name: profile[name] for name in ("platformDisplayName", "platformId", "profileVersion")})
    target = job["destination"]["s3"]
    signed = {"bucketName": target["bucketName"], "key": f"{target.get('prefix', '')}{job['jobId']}.zip"}
    job["signedObject"] = {"s3": signed}


Kept(
    "signer",
    ("jobId",),
    "StartSigningJob",
    "ResourceNotFoundException",
    reads=("DescribeSigningJob",),
    adds={
        "jobId": "{hex}",
        "completedAt": "{now}",
        "createdAt": "{now}",
        "jobInvoker": "{account}",
        "jobOwner": "{account}",
        "requestedBy": "arn:aws:iam::{account}:root",
        "signatureExpiresAt": "2099-01-01T00:00:00Z",
        "status": "Succeeded",
        "statusReason": "Signing Succeeded",
    },
    finish=_sign,
)
