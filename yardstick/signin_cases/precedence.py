"""The block outranks the environment, which outranks the credentials file, which outranks the config file."""

from gateway.signatures import secret_of

from .case import CONFIG, CREDENTIALS, NO_KEYS, NO_REGION, Case, block_keys, keys

FILES = {
    CONFIG: f"[default]\nregion = us-west-1\n{keys('CONFIG')}[profile work]\nregion = us-west-2\n{keys('WORK')}"
    f"[profile play]\n{keys('PLAY')}",
    CREDENTIALS: f"[default]\n{keys('FILE')}",
}
BARE = NO_KEYS | NO_REGION

CASES = [
    Case(
        "block_first",
        block_keys("BLOCK") + 'token = "block"\nregion = "eu-north-1"\nprofile = "work"',
        {"AWS_SESSION_TOKEN": "env"},
        FILES,
        probe={"key": "BLOCK", "token": "block", "region": "eu-north-1"},
    ),
    Case("block_keys_take_no_other_token", block_keys("BLOCK"), {"AWS_SESSION_TOKEN": "env"}, probe={"token": ""}),
    Case(
        "environment_second",
        'access_key = ""\nregion = ""\nprofile = ""',
        {"AWS_SESSION_TOKEN": "env", "AWS_DEFAULT_REGION": "eu-west-3", "AWS_PROFILE": "work"},
        FILES,
        probe={"key": "ENV", "token": "env", "region": "eu-west-1"},
    ),
    Case(
        "older_variables",
        env=BARE | {"AWS_ACCESS_KEY": "OLD", "AWS_SECRET_KEY": secret_of("OLD"), "AWS_DEFAULT_REGION": "eu-west-3"},
        files=FILES,
        probe={"key": "OLD", "region": "eu-west-3"},
    ),
    Case("files_last", env=BARE, files=FILES, probe={"key": "FILE", "region": "us-west-1"}),
    Case("half_a_pair_in_the_environment", env={"AWS_SECRET_ACCESS_KEY": None}, files=FILES, probe={"key": "FILE"}),
    Case("half_a_pair_in_the_block", 'access_key = "BLOCK"', error="credentials"),
    Case(
        "profile_argument_outranks_keys_but_not_region",
        'profile = "work"',
        {"AWS_PROFILE": "play"},
        FILES,
        probe={"key": "WORK", "region": "eu-west-1"},
    ),
    Case(
        "profile_variable",
        env=BARE | {"AWS_PROFILE": "work", "AWS_DEFAULT_PROFILE": "play"},
        files=FILES,
        probe={"key": "WORK", "region": "us-west-2"},
    ),
    Case("default_profile_variable", env=NO_KEYS | {"AWS_DEFAULT_PROFILE": "play"}, files=FILES, probe={"key": "PLAY"}),
    Case("no_region_from_the_default_profile", 'profile = "play"', BARE, FILES, error="region"),
    Case("absent_profile_argument", block_keys("BLOCK") + 'profile = "gone"', files=FILES, error="gone"),
    Case("absent_profile_named_default", 'profile = "default"', error="profile"),
    Case("absent_profile_variable", env={"AWS_PROFILE": "gone"}, files=FILES, error="gone"),
    Case("absent_default_profile_variable", env={"AWS_DEFAULT_PROFILE": "gone"}, files=FILES, probe={"key": "ENV"}),
    Case(
        "empty_profile_argument_hides_keys",
        'profile = "empty"',
        files={CONFIG: "[profile empty]\nregion = us-west-2\n"},
        error="credential",
    ),
    Case(
        "files_by_variable",
        env=BARE | {"AWS_CONFIG_FILE": "$DIR/one", "AWS_SHARED_CREDENTIALS_FILE": "$DIR/two"},
        files=FILES | {"one": "[default]\nregion = sa-east-1\n", "two": f"[default]\n{keys('TWO')}"},
        probe={"key": "TWO", "region": "sa-east-1"},
    ),
    Case(
        "later_files_win",
        'shared_config_files = ["~/a", "$HOME/b", "~/absent"]\nshared_credentials_files = ["~/c", "~/d"]',
        BARE | {"AWS_CONFIG_FILE": "$DIR/.aws/config", "AWS_SHARED_CREDENTIALS_FILE": "$DIR/.aws/credentials"},
        FILES
        | {"a": "[default]\nregion = sa-east-1\n", "b": "[default]\nregion = ca-central-1\n"}
        | {"c": f"[default]\n{keys('C')}", "d": f"[default]\n{keys('D')}"},
        probe={"key": "D", "region": "ca-central-1"},
    ),
    Case(
        "settings_in_the_credentials_file",
        env=BARE,
        files=FILES | {CREDENTIALS: f"[default]\nregion = sa-east-1\n{keys('FILE')}aws_session_token = file\n"},
        probe={"key": "FILE", "token": "file", "region": "sa-east-1"},
    ),
    Case(
        "halves_of_a_pair_in_two_files",
        env=NO_KEYS,
        files=FILES | {CREDENTIALS: "[default]\naws_access_key_id = HALF\n"},
        error="credentials",
    ),
]
