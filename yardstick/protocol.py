"""What the CLI can ask of a provider besides plan and apply. The peer passes every scenario too."""

from __future__ import annotations

import sys

from protocol_cases import SCENARIOS, actions, objects, queries, values  # noqa: F401 - adds the scenarios

if __name__ == "__main__":
    sys.exit(SCENARIOS.run(__doc__))
