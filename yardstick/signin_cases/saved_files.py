"""AWS's shared files as people really save them. Each must give what the clean one gives."""

from gateway.signatures import secret_of

from .case import CONFIG, CREDENTIALS, NO_KEYS, NO_REGION, Case, keys

CLEAN = f"[profile work]\nregion = us-west-2\n{keys('WORK')}"
SECRET = secret_of("WORK")
MISSES_THE_START = "It does not see the first section."


def same(name: str, config: str | bytes, profile: str = "work", peer_differs: str = "") -> Case:
    probe = {"key": "WORK", "region": "us-west-2"}
    return Case(name, f'profile = "{profile}"', NO_REGION, {CONFIG: config}, probe=probe, peer_differs=peer_differs)


CASES = [
    same("crlf_and_no_last_line_end", CLEAN.replace("\n", "\r\n").rstrip()),
    same("byte_order_mark", CLEAN.encode("utf-8-sig"), peer_differs=MISSES_THE_START),
    same("utf_16", CLEAN.encode("utf-16"), peer_differs="It reads nothing from the file."),
    same("latin_1_comment", f"# café\n{CLEAN}".encode("latin-1")),
    same(
        "comments", f"; a\n[profile work] # b\n  # c\nregion = us-west-2 ; d\n#region = x\n{keys('WORK')[:-1]}\t# e\n"
    ),
    same(
        "odd_spacing",
        f"\n [ profile \t work ] \n\n\tregion=us-west-2  \n  aws_access_key_id\t=\tWORK\n"
        f"  aws_secret_access_key ={SECRET}",
    ),
    same(
        "quotes_colons_and_capitals",
        f'[profile work]\nRegion: "us-west-2"\nAWS_ACCESS_KEY_ID = \'WORK\'\nAWS_Secret_Access_Key = "{SECRET}"\n',
    ),
    same("stray_lines", f"output = json\nnotes\n[profile other]\nexport\n[unclosed\n{CLEAN}a line of prose\n"),
    same("nested_settings", f"[profile work]\nregion = us-west-2\ns3 =\n  region = eu-west-3\n{keys('WORK')}"),
    same(
        "repeated_section",
        f"[profile work]\nregion = eu-west-3\n{keys('WORK')}[default]\n[profile work]\nregion = us-west-2\n",
    ),
    same("odd_name", CLEAN.replace("work", "mon café@a/b+c"), "mon café@a/b+c"),
    same("quoted_name", CLEAN.replace("work", '"my work"'), "my work", "It keeps the quotes, which AWS's CLI writes."),
    same("both_spellings_of_default", f"{CLEAN.replace('work', 'default')}[default]\nregion = eu-west-3\n", "default"),
    Case(
        "config_section_lacks_its_prefix",
        'profile = "work"',
        files={CONFIG: CLEAN.replace("profile ", "")},
        error="work",
    ),
    Case("credentials_section_has_a_prefix", 'profile = "work"', files={CREDENTIALS: CLEAN}, error="work"),
    Case(
        "paths_with_spaces_and_accents",
        'shared_config_files = ["~/Mes Données/my config"]',
        NO_KEYS | NO_REGION | {"AWS_SHARED_CREDENTIALS_FILE": "$DIR/Mes Données/clés"},
        {"Mes Données/my config": "[default]\nregion = us-west-2\n", "Mes Données/clés": f"[default]\n{keys('WORK')}"},
        probe={"key": "WORK", "region": "us-west-2"},
    ),
    Case("folder_in_place_of_a_file", files={f"{CONFIG}/inside": ""}, error="is a directory"),
]
