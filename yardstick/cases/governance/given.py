"""A group in the identity store, and an outpost."""

from __future__ import annotations

from cloud import Cloud

STORE = "d-1234567890"


def given(cloud: Cloud) -> dict[str, str]:
    cloud.client("identitystore").create_group(IdentityStoreId=STORE, DisplayName="Admins", Description="They run it")
    place = {"AvailabilityZone": "eu-west-1a", "SiteId": "os-12345678901234567"}
    cloud.client("outposts").create_outpost(Name="rack", Tags={"Floor": "2"}, **place)
    return {"identity_store": STORE}
