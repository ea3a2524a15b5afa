"""Draws the times in the JSON files of `run speed --json` as an SVG, on standard output."""

from __future__ import annotations

import argparse
import json
from html import escape
from pathlib import Path

WIDTH, LABELS, BARS, ROW = 760, 190, 440, 44
COLOURS = {"peer": "#9aa0a6", "ours": "#1a73e8"}
NAMES = {"peer": "peer", "ours": "tfaws"}


def row(top: int, name: str, seconds: dict[str, float]) -> list[str]:
    """Each row has its own scale, since the peer's times run from seconds to minutes."""
    parts = [f'<text x="{LABELS - 10}" y="{top + 21}" text-anchor="end">{escape(name)}</text>']
    for line, who in enumerate(COLOURS):
        y, length = top + 17 * line, BARS * seconds[who] / max(seconds.values())
        ratio = f", {seconds['peer'] / seconds['ours']:.1f}x" if who == "ours" else ""
        parts += [
            f'<rect x="{LABELS}" y="{y}" width="{length:.0f}" height="15" fill="{COLOURS[who]}"/>',
            f'<text x="{LABELS + length + 6:.0f}" y="{y + 12}">{NAMES[who]} {seconds[who]:.2f} s{ratio}</text>',
        ]
    return parts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="FILE[=SUFFIX]", help="the suffix follows each workload's name")
    rows = {}
    for argument in parser.parse_args().files:
        file, _, suffix = argument.partition("=")
        for name, figures in json.loads(Path(file).read_text()).items():
            rows[f"{name} {suffix}".strip()] = {who: figures[who]["seconds"] for who in COLOURS}
    height = ROW * len(rows) + 10
    print(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif"')
    print(' font-size="13"><rect width="100%" height="100%" fill="white"/>')
    for index, (name, seconds) in enumerate(rows.items()):
        print("\n".join(row(10 + ROW * index, name, seconds)))
    print("</svg>")


if __name__ == "__main__":
    main()
