"""What the corpus's examples expect of the account and of the machine."""

from __future__ import annotations

import os
from pathlib import Path

import issuers
from cloud import Cloud

PROGRAMS = Path(__file__).parent / "corpus/bin"


def is_example(folder: Path) -> bool:
    return folder.parent.name == "examples"


def environment(private: Path) -> dict[str, str]:
    """Stand-ins for programs come first, and the issuers that the emulator plays are trusted."""
    authority = private / "issuers.pem"
    authority.write_text(issuers.authority().pem)
    return {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}", "SSL_CERT_FILE": str(authority)}


def furnish(cloud: Cloud, text: str) -> None:
    """Makes each object that the example's text looks up."""
    if 'data "aws_organizations_organization"' in text:
        cloud.client("organizations").create_organization()
    if 'data "aws_identitystore_group"' in text:
        for region in ("eu-west-1", "us-west-2"):
            (instance,) = cloud.client("sso-admin", region).list_instances()["Instances"]
            store = cloud.client("identitystore", region)
            store.create_group(IdentityStoreId=instance["IdentityStoreId"], DisplayName="AWSAdministrator")
    if 'data "aws_outposts_outpost"' in text:
        place = {"AvailabilityZone": "eu-west-1a", "SiteId": "os-12345678901234567"}
        cloud.client("outposts").create_outpost(Name="SEA19.07", **place)
