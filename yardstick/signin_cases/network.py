"""Certificates, proxies, retries and user agents."""

from .case import CONFIG, ONCE, PROBE, ZONES, Case, Variables, nested

# Proxies are never used for 127.0.0.1. They are for 0.0.0.0, which reaches the gateway directly too.
PLAIN: Variables = {"AWS_ENDPOINT_URL": "http://0.0.0.0:$PORT"}
SECURE: Variables = {"AWS_ENDPOINT_URL": "https://0.0.0.0:$PORT", "AWS_CA_BUNDLE": "$DIR/authority.pem"}
UNTRUSTED: Variables = {"AWS_ENDPOINT_URL": "https://127.0.0.1:$PORT", "AWS_MAX_ATTEMPTS": "1"}
FEW_RETRIES = "max_retries = 2\n"


def proxy(user: str, scheme: str = "http") -> str:
    return f"{scheme}://{user}:p%40ss@127.0.0.1:$PORT"


def through(user: str, via: str = "proxy") -> dict[str, object]:
    return {"via": via, "user": f"{user}:p@ss"}


def trusting(name: str) -> str:
    return f'{FEW_RETRIES}custom_ca_bundle = "~/{name}.pem"'


PROXIES: Variables = {"HTTP_PROXY": proxy("plain"), "HTTPS_PROXY": proxy("secure"), "http_proxy": proxy("lower")}
DIRECT = {"via": "direct"}
MODULE = "module/2.0 (a note)"
META = nested("terraform", nested('provider_meta "aws"', f'user_agent = ["{MODULE}"]'))

CASES = [
    Case("unknown_authority", FEW_RETRIES, UNTRUSTED, error="certificate"),
    Case("insecure", "insecure = true", UNTRUSTED, probe={"tls": True}),
    Case(
        "bundle_in_the_block",
        trusting("authority"),
        UNTRUSTED | {"AWS_CA_BUNDLE": "$DIR/stranger.pem"},
        probe={"tls": True},
    ),
    Case(
        "bundle_in_a_profile",
        "",
        UNTRUSTED,
        {CONFIG: "[default]\nca_bundle = $DIR/authority.pem\n"},
        probe={"tls": True},
    ),
    Case("system_roots", "", UNTRUSTED | {"SSL_CERT_FILE": "$DIR/authority.pem"}, probe={"tls": True}),
    Case(
        "bundle_replaces_the_system_roots",
        trusting("stranger"),
        UNTRUSTED | {"SSL_CERT_FILE": "$DIR/authority.pem"},
        error="certificate",
    ),
    Case("bundle_is_absent", trusting("gone"), error="gone.pem"),
    Case("self_signed_server", trusting("stranger"), UNTRUSTED, certificate="stranger", probe={"tls": True}),
    Case("self_signed_stranger", trusting("authority"), UNTRUSTED, certificate="stranger", error="certificate"),
    Case("self_signed_and_expired", trusting("expired"), UNTRUSTED, certificate="expired", error="expired"),
    Case(
        "self_signed_for_another_host",
        trusting("stranger"),
        {"AWS_ENDPOINT_URL": "https://other.localhost:$PORT"},
        certificate="stranger",
        error="certificate",
    ),
    Case("proxy_variable_for_http", env=PLAIN | PROXIES, probe=through("plain")),
    Case("proxy_variable_for_https", f'http_proxy = "{proxy("block")}"', SECURE | PROXIES, probe=through("secure")),
    Case("proxy_argument", f'https_proxy = "{proxy("block")}"', SECURE | PROXIES, probe=through("block")),
    Case(
        "http_proxy_serves_https",
        f'http_proxy = "{proxy("block")}"',
        SECURE | {"HTTPS_PROXY": None},
        probe=through("block"),
    ),
    Case("empty_proxy_argument", f'http_proxy = "{proxy("block")}"\nhttps_proxy = ""', SECURE | PROXIES, probe=DIRECT),
    Case(
        "proxy_without_a_scheme",
        env=SECURE | {"HTTPS_PROXY": None, "https_proxy": "127.0.0.1:$PORT"},
        probe={"via": "proxy"},
    ),
    Case(
        "proxy_over_tls", env=SECURE | PLAIN | {"HTTP_PROXY": proxy("me", "https")}, probe=through("me") | {"tls": True}
    ),
    Case("socks", env=SECURE | {"HTTPS_PROXY": proxy("me", "socks5")}, probe=through("me", "socks")),
    Case(
        "socks_resolves_names",
        'http_proxy = "socks5://127.0.0.1:$PORT"',
        {"AWS_ENDPOINT_URL": "http://aws.localhost:$PORT"},
        probe={"via": "socks"},
    ),
    Case("no_proxy_with_a_port", 'no_proxy = "other.localhost, 0.0.0.0:$PORT"', PLAIN, probe=DIRECT),
    Case("no_proxy_with_another_port", 'no_proxy = "0.0.0.0:1"', PLAIN | {"NO_PROXY": "*"}, probe={"via": "proxy"}),
    Case("no_proxy_with_a_network", env=PLAIN | {"NO_PROXY": None, "no_proxy": "0.0.0.0/8"}, probe=DIRECT),
    Case("no_proxy_at_all", env=PLAIN | {"NO_PROXY": "*"}, probe=DIRECT),
    # The peer counts the first attempt among the retries.
    Case(
        "max_retries",
        "max_retries = 2",
        {"AWS_MAX_ATTEMPTS": "1"},
        refuse={PROBE: 503},
        error="503|mock",
        counts={PROBE: range(2, 4)},
    ),
    Case(
        "max_attempts_variable",
        env={"AWS_MAX_ATTEMPTS": "1"},
        files={CONFIG: "[default]\nmax_attempts = 3\n"},
        refuse={PROBE: 503},
        error="503|mock",
        counts={PROBE: ONCE},
        peer_differs="It documents this variable, and does not read it.",
    ),
    Case("retry_mode_is_misspelt", 'retry_mode = "eager"', error="eager"),
    Case("retry_mode_of_the_aws_cli", files={CONFIG: "[default]\nretry_mode = legacy\n"}, error="legacy"),
    Case(
        "retry_quota",
        "token_bucket_rate_limiter_capacity = 7\nmax_retries = 4",
        refuse={PROBE: 503},
        error="retry quota exceeded",
        counts={PROBE: range(2, 3)},
    ),
    Case(
        "user_agents",
        'user_agent = ["block/1.0", "second"]',
        {"TF_APPEND_USER_AGENT": "ci/7 (build 1)", "AWS_SDK_UA_APP_ID": "shop"},
        probe={"agent": ["block/1.0", "second", "ci/7 (build 1)", "app/shop", "Terraform/1."]},
    ),
    Case(
        "user_agent_of_a_module",
        rest=ZONES + META,
        probe={"agent": [MODULE]},
        peer_differs="Its older data sources leave it out.",
    ),
]
