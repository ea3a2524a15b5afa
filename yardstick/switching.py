"""tfaws check, compare, enable and disable, on folders as people have them.

The first scenario runs the peer. The others are about the CLI, so tfaws stands in for the peer, which is quicker.
"""

from __future__ import annotations

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from werkzeug.wrappers import Response

from calls import Call
from cloud import Cloud
from laptop import LOCK, OLDER_VERSION, Laptop, expect_same, expect_words, snapshot
from scenarios import Scenarios
from tools import PEER
from workspace import Workspace, expect

SCENARIOS = Scenarios()
scenario = SCENARIOS.add
SECRET = "correct-horse-battery"
APPLY = ("apply", "-auto-approve")
REQUIRED = 'terraform {\n required_providers {\n  aws = { source = "hashicorp/aws", version = "%s" }\n }\n}\n'
PARAMETER = f"""
variable "secret" {{
  default   = "{SECRET}"
  sensitive = true
}}
variable "stage" {{ default = "one" }}
resource "aws_ssm_parameter" "key" {{
  name  = "/app/key"
  type  = "SecureString"
  value = var.secret
  tags  = {{ Stage = var.stage }}
}}
"""
STACK = {
    "main.tf": REQUIRED % "~> 6.0"
    + PARAMETER
    + 'resource "random_id" "name" { byte_length = 4 }\n'
    + 'module "alerts" {\n source = "./alerts"\n name = random_id.name.hex\n}\n',
    "alerts/main.tf": 'variable "name" {}\ndata "aws_region" "here" {}\n'
    + 'resource "aws_sns_topic" "all" { name = "${var.name}-${data.aws_region.here.region}" }\n',
}


def applied(space: Workspace, text: str = PARAMETER) -> tuple[Laptop, Path]:
    laptop = Laptop(space, "me", space.provider)
    folder = laptop.project("app", {"main.tf": text})
    laptop.terraform(folder, "init")
    laptop.terraform(folder, *APPLY)
    return laptop, folder


def expect_teammate_on_peer(space: Workspace, laptop: Laptop, folder: Path) -> None:
    teammate = Laptop(space, "teammate", PEER)
    clone = laptop.commit_and_clone(folder, teammate)
    expect(not list(clone.glob("*tfaws")), "the record was committed")
    teammate.terraform(clone, "init", "-lockfile=readonly")
    expect(list(teammate.cache.glob("*/hashicorp/aws/*/*/*_x5")), "the teammate did not get the peer")


@scenario
def there_and_back(cloud: Cloud, space: Workspace) -> None:
    me = Laptop(space, "me", PEER)
    folder = me.project("réseau de prod", STACK)
    me.terraform(folder, "init")
    expect(me.is_on_peer(folder, *APPLY), "the peer did not apply")
    before, cache, settings = snapshot(folder), snapshot(me.cache), me.settings.read_text()

    cloud.calls.clear()
    expect_words(me.tfaws("check", folder), "3 types", "Nothing stands in the way")
    expect(not cloud.calls, "check called AWS")
    compared = me.tfaws("compare", folder, "--", "-var=stage=two")
    expect_words(compared, "No differences in 3 refreshed objects and 1 planned change", "6.46.0 planned in")
    expect(all(call.is_read for call in cloud.calls), "compare wrote to AWS")
    expect_same(before, folder, "check or compare")

    me.tfaws("enable", folder)
    enabled = snapshot(folder)
    expect_words(me.tfaws("enable", folder), "already")
    me.terraform(folder, "init")
    expect_same(enabled, folder, "a second enable, or init,")
    expect(not me.is_on_peer(folder), "the peer planned")
    (folder / "terraform.tfvars").write_text('stage = "two"\n')
    expect(not me.is_on_peer(folder, *APPLY), "the peer applied")
    expect(any(not call.is_read for call in cloud.calls), "the apply changed nothing")
    expect_teammate_on_peer(space, me, folder)
    expect_same(cache, me.cache, "enable or init")
    expect(me.settings.read_text() == settings, "the CLI configuration changed")

    me.tfaws("disable", folder)
    expect_words(me.tfaws("disable", folder), "Nothing was changed")
    expect_same(before, folder, "enable and disable", but="terraform.tf")
    expect(me.is_on_peer(folder), "the peer did not plan")


@scenario
def another_version_stays_pinned(cloud: Cloud, space: Workspace) -> None:
    """With a lock file from Windows, and the cache named by a variable."""
    me, folder = applied(space, REQUIRED % OLDER_VERSION + PARAMETER)
    me.settings.write_text(me.settings.read_text().partition("\n")[2])
    me.env |= {"TF_PLUGIN_CACHE_DIR": str(me.cache), "TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE": "1"}
    expect_words(me.tfaws("check", folder, code=1), "main.tf:3", "does not allow")
    expect_words(me.tfaws("enable", folder, code=2), "main.tf:3", "does not allow")

    (folder / "main.tf").write_text(REQUIRED % ">= 6.0" + PARAMETER)
    (folder / LOCK).write_bytes((folder / LOCK).read_bytes().replace(b"\n", b"\r\n"))
    before, cache = snapshot(folder), snapshot(me.cache)
    expect_words(me.tfaws("enable", folder), f"pins hashicorp/aws {OLDER_VERSION}")
    me.terraform(folder, "init")
    expect(not me.is_on_peer(folder), "the peer planned")
    expect_words(me.tfaws("compare", folder), f"{OLDER_VERSION} planned in", "No differences")
    expect_teammate_on_peer(space, me, folder)
    expect_same(cache, me.cache, "enable or init")
    me.tfaws("disable", folder)
    expect_same(before, folder, "enable and disable")

    me.tfaws("enable", folder)
    me.terraform(folder, "init", "-upgrade")
    upgraded = (folder / LOCK).read_text()
    expect(me.is_on_peer(folder, "validate"), "tfaws passed for a release that init chose")
    me.tfaws("disable", folder)
    expect((folder / LOCK).read_text() == upgraded and not list(folder.rglob("*tfaws*")), "disable went wrong")


@scenario
def other_projects_keep_the_peer(cloud: Cloud, space: Workspace) -> None:
    """Even with a lock file that accepts tfaws. And whatever undoes enable leads to the peer."""
    me, folder = applied(space)
    original = (folder / LOCK).read_text()
    me.tfaws("enable", folder)
    other = me.project("other", {"main.tf": PARAMETER, LOCK: (folder / LOCK).read_text()})
    me.terraform(other, "init")
    expect(me.is_on_peer(other, "validate"), "another project ran tfaws")

    mishaps: list[Callable[[], object]] = [
        lambda: shutil.rmtree(folder / ".terraform"),
        lambda: (folder / LOCK).write_text(original),
    ]
    for mishap in mishaps:
        mishap()
        me.terraform(folder, "init")
        expect(me.is_on_peer(folder), "tfaws planned")
        expect_words(me.tfaws("check", folder), "Run `tfaws enable` again")
        me.tfaws("enable", folder)
        expect(not me.is_on_peer(folder), "the peer planned")
    me.tfaws("disable", folder)
    expect((folder / LOCK).read_text() == original and me.is_on_peer(folder), "disable did not restore the peer")


@scenario
def a_new_folder_locks_the_peer_too(cloud: Cloud, space: Workspace) -> None:
    me = Laptop(space, "me", space.provider)
    folder = me.project("new", STACK)
    me.tfaws("enable", folder, "--cli", me.cli.name)
    me.terraform(folder, "init")
    expect(not me.is_on_peer(folder, *APPLY), "the peer applied")
    expect_words(me.tfaws("compare", folder), "Fetching hashicorp/aws", "No differences")
    expect_teammate_on_peer(space, me, folder)
    me.tfaws("disable", folder)
    me.terraform(folder, "init", "-lockfile=readonly")
    expect(me.is_on_peer(folder), "the peer did not plan")


@scenario
def a_new_folder_needs_no_registry(cloud: Cloud, space: Workspace) -> None:
    me = Laptop(space, "me", space.provider)
    me.settings.write_text(f'plugin_cache_dir = "{me.cache}"\n')
    folder = me.project("new", {"main.tf": PARAMETER})
    before = snapshot(folder)
    expect_words(me.tfaws("enable", folder, "--cli", me.cli.name), "Do not commit the lock file")
    me.terraform(folder, "init")
    expect_words(me.terraform(folder, "plan"), "1 to add")
    me.tfaws("disable", folder)
    expect_same(before, folder, "enable and disable")
    expect(not any(path.is_file() for path in me.cache.rglob("terraform-provider*")), "tfaws reached the cache")


@scenario
def a_difference_is_shown_without_secrets(cloud: Cloud, space: Workspace) -> None:
    me, folder = applied(space, PARAMETER.replace("Stage = var.stage", "Stage = var.stage, Key = var.secret"))
    me.env["PEER_ONLY"] = f"TF_AWS_DEFAULT_TAGS_Copy=is-{SECRET}"
    compared = me.tfaws("compare", folder, code=1)
    expect_words(compared, "aws_ssm_parameter.key", "planned action hashicorp/aws: update tfaws: no-op", "(sensitive")
    expect(SECRET not in compared.output, "the secret was shown")

    (folder / "aws.tf").write_text('\nprovider "aws" {\n  recreate_in_place = []\n}\n')
    expect_words(me.tfaws("compare", folder, code=2), "aws.tf:3", "TFAWS_RECREATE_IN_PLACE")
    expect_words(me.tfaws("disable", folder), "aws.tf:3", "TFAWS_RECREATE_IN_PLACE")


@scenario
def a_killed_compare_leaves_no_secret(cloud: Cloud, space: Workspace) -> None:
    """It is killed during the second plan, when the first has been saved."""
    me, folder = applied(space)
    me.settings.write_text(f'credentials "example.com" {{ token = "{SECRET}" }}\n{me.settings.read_text()}')
    (me.home / "launches").unlink()
    before, reached, released = snapshot(folder), threading.Event(), threading.Event()

    def hold(call: Call, forward: Callable[[], Response]) -> Response:
        if (me.home / "launches").exists():
            reached.set()
            released.wait()
        return forward()

    cloud.fault = hold
    command = [str(me.program), "compare"]
    with subprocess.Popen(command, cwd=folder, env=me.env, stderr=subprocess.DEVNULL, start_new_session=True) as run:
        in_time = reached.wait(120)
        os.killpg(run.pid, signal.SIGKILL)
    released.set()
    expect(in_time, "the second plan never began")
    left = [path for path in me.temporary.rglob("*") if path.is_file() and not path.is_symlink()]
    expect(not left, f"compare left {left}")
    expect_same(before, folder, "compare")


@scenario
def remote_state_is_read_and_left_alone(cloud: Cloud, space: Workspace) -> None:
    cloud.client("s3", "us-east-1").create_bucket(Bucket="states")
    settings = 'bucket = "states"\n key = "app"\n region = "us-east-1"\n use_path_style = true\n use_lockfile = true'
    me = Laptop(space, "me", space.provider)
    folder = me.project("app", {"main.tf": PARAMETER + f'terraform {{\n backend "s3" {{\n {settings}\n }}\n}}\n'})
    expect_words(me.tfaws("check", folder, "--strict", code=1), "The backend is not set up")
    for command in (("init",), ("workspace", "new", "blue"), APPLY):
        me.terraform(folder, *command)

    cloud.calls.clear()
    expect_words(me.tfaws("compare", folder), "No differences in 1 refreshed object")
    report = json.loads(me.tfaws("check", folder, "--json").output)
    expect(report["ok"] and report["states"] == ["workspace blue"], f"check says {report}")
    expect(all(call.is_read for call in cloud.calls), "the state was locked or written")
    cloud.fault = lambda call, forward: Response(status=403)
    expect_words(me.tfaws("check", folder), "A state was not checked")


@scenario
def check_names_what_is_in_the_way(cloud: Cloud, space: Workspace) -> None:
    """In an installed module, and in the state of a workspace that is not selected."""
    me, folder = applied(space)
    state = json.loads((folder / "terraform.tfstate").read_text())
    state["resources"][0]["instances"][0]["schema_version"] = 99
    library = me.project("library", {"vault.tf": '\nresource "aws_glacier_vault" "old" { name = "old" }\n'})
    archive = shutil.make_archive(str(library), "zip", library)
    call = f'module "backup" {{ source = "{archive}" }}\n'
    me.project("app", {"backup.tf": call, "terraform.tfstate.d/next/terraform.tfstate": json.dumps(state)})
    expect_words(me.tfaws("check", folder, code=1), "The module backup is not installed", "backup.tf:1")
    me.terraform(folder, "get")
    checked = me.tfaws("check", folder, code=1)
    expect_words(checked, "aws_glacier_vault", ".terraform/modules/backup/vault.tf:2")
    expect_words(checked, "later release", "aws_ssm_parameter.key in terraform.tfstate.d/next")
    expect(SECRET not in checked.output and "\x1b" not in checked.output, "a secret or a colour was printed")


@scenario
def enable_refuses_a_later_releases_values(cloud: Cloud, space: Workspace) -> None:
    me, folder = applied(space)
    state = json.loads((folder / "terraform.tfstate").read_text())
    state["resources"][0]["instances"][0]["attributes"]["added_later"] = "kept"
    (folder / "terraform.tfstate").write_text(json.dumps(state))
    before = snapshot(folder)
    expect_words(me.tfaws("enable", folder, code=2), "aws_ssm_parameter.key", "added_later")
    expect_same(before, folder, "a refused enable")


@scenario
def a_variable_sets_recreate_in_place(cloud: Cloud, space: Workspace) -> None:
    group = 'resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }\nvariable "port" { default = 80 }\n'
    group += 'resource "aws_lb_target_group" "web" {\n name = "web"\n port = var.port\n protocol = "HTTP"\n'
    me, folder = applied(space, group + " vpc_id = aws_vpc.main.id\n}\n")
    me.env["TFAWS_RECREATE_IN_PLACE"] = "aws_eks_fargate_profile, aws_lb_target_group"
    expect_words(me.terraform(folder, "plan", "-var=port=81"), "0 to add, 1 to change, 0 to destroy")
    me.env["TFAWS_RECREATE_IN_PLACE"] += " aws_s3_bucket"
    expect_words(me.terraform(folder, "plan", code=1), "Invalid TFAWS_RECREATE_IN_PLACE", "aws_s3_bucket")
    (folder / "aws.tf").write_text('provider "aws" { recreate_in_place = [] }\n')
    expect_words(me.terraform(folder, "plan", "-var=port=81"), "1 to add, 0 to change, 1 to destroy")


if __name__ == "__main__":
    sys.exit(SCENARIOS.run(__doc__))
