"""The policies that CloudFront manages in every account: the commonest, with their published ids."""

from __future__ import annotations

from datetime import UTC, datetime

from .modelled import Document


def counted(*items: str) -> Document:
    return {"Quantity": len(items), "Items": list(items)}


def policy(noun: str, policy_id: str, name: str, config: Document) -> Document:
    held = {"Id": policy_id, "Type": "managed", "ETag": "E23ZP02F085DFQ"}
    held_since = {"LastModifiedTime": datetime(1970, 1, 1, tzinfo=UTC)}
    return held | held_since | {f"{noun}Config": {"Name": f"Managed-{name}", "Comment": name} | config}


def forwarding(headers: str, others: str, *names: str) -> Document:
    return {
        "HeadersConfig": {"HeaderBehavior": headers} | ({"Headers": counted(*names)} if names else {}),
        "CookiesConfig": {"CookieBehavior": others},
        "QueryStringsConfig": {"QueryStringBehavior": others},
    }


def cache(policy_id: str, name: str, lifetimes: tuple[int, int, int], compresses: bool) -> Document:
    encodings = {"EnableAcceptEncodingGzip": compresses, "EnableAcceptEncodingBrotli": compresses}
    config: Document = dict(zip(("MinTTL", "DefaultTTL", "MaxTTL"), lifetimes, strict=True))
    config["ParametersInCacheKeyAndForwardedToOrigin"] = encodings | forwarding("none", "none")
    return policy("CachePolicy", policy_id, name, config)


def request(policy_id: str, name: str, headers: str, others: str, *names: str) -> Document:
    return policy("OriginRequestPolicy", policy_id, name, forwarding(headers, others, *names))


def response(policy_id: str, name: str, config: Document) -> Document:
    return policy("ResponseHeadersPolicy", policy_id, name, config)


YEAR = 31536000
CORS = {
    "CorsConfig": {
        "AccessControlAllowOrigins": counted("*"),
        "AccessControlAllowHeaders": counted(),
        "AccessControlAllowMethods": counted(),
        "AccessControlAllowCredentials": False,
        "AccessControlExposeHeaders": counted(),
        "OriginOverride": False,
    }
}
METHODS = counted("DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT")
PREFLIGHT = {
    "CorsConfig": CORS["CorsConfig"]
    | {"AccessControlAllowMethods": METHODS, "AccessControlExposeHeaders": counted("*")}
}
SECURITY = {
    "SecurityHeadersConfig": {
        "XSSProtection": {"Override": False, "Protection": True, "ModeBlock": True},
        "FrameOptions": {"Override": False, "FrameOption": "SAMEORIGIN"},
        "ReferrerPolicy": {"Override": False, "ReferrerPolicy": "strict-origin-when-cross-origin"},
        "ContentTypeOptions": {"Override": True},
        "StrictTransportSecurity": {"Override": False, "AccessControlMaxAgeSec": YEAR},
    }
}
S3_CORS = ("origin", "access-control-request-headers", "access-control-request-method")

MANAGED: dict[str, list[Document]] = {
    "CachePolicy": [
        cache("658327ea-f89d-4fab-a63d-7e88639e58f6", "CachingOptimized", (1, 86400, YEAR), True),
        cache(
            "b2884449-e4de-46a7-ac36-70bc7f1ddd6d", "CachingOptimizedForUncompressedObjects", (1, 86400, YEAR), False
        ),
        cache("4135ea2d-6df8-44a3-9df3-4b5a84be39ad", "CachingDisabled", (0, 0, 0), False),
    ],
    "OriginRequestPolicy": [
        request("216adef6-5c7f-47e4-b989-5492eafa07d3", "AllViewer", "allViewer", "all"),
        request("b689b0a8-53d0-40ab-baf2-68738e2966ac", "AllViewerExceptHostHeader", "allExcept", "all", "host"),
        request("59781a5b-3903-41f3-afcb-af62929ccde1", "CORS-CustomOrigin", "whitelist", "none", "origin"),
        request("88a5eaf4-2fd4-4709-b370-b4c650ea3fcf", "CORS-S3Origin", "whitelist", "none", *S3_CORS),
        request(
            "acba4595-bd28-49b8-b9fe-13317c0390fa",
            "UserAgentRefererHeaders",
            "whitelist",
            "none",
            "referer",
            "user-agent",
        ),
    ],
    "ResponseHeadersPolicy": [
        response("60669652-455b-4ae9-85a4-c4c02393f86c", "SimpleCORS", CORS),
        response("5cc3b908-e619-4b99-88e5-2cf7f45965bd", "CORS-With-Preflight", PREFLIGHT),
        response("67f7725c-6f97-4210-82d7-5512b31e9d03", "SecurityHeadersPolicy", SECURITY),
        response("e61eb60c-9c35-4d20-a928-2b84e02af89c", "CORS-and-SecurityHeadersPolicy", CORS | SECURITY),
    ],
}
