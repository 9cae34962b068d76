"""Moves the pinned dependency versions in pyproject.toml to the newest that its bounds allow.

python -m scripts.update_pins

uv.lock holds download addresses and is not committed, so the pins are uv's `constraint-dependencies`.
"""

import json
import re
import subprocess
from pathlib import Path

PROJECT_FILE = Path(__file__).parent.parent / "pyproject.toml"
PINS = re.compile(r"^constraint-dependencies = \[\n.*?^\]\n", re.MULTILINE | re.DOTALL)
EXPORT_OPTIONS = ["--all-extras", "--no-hashes", "--no-header", "--no-annotate", "--no-emit-project"]


def replace_pins(project: str, requirements: list[str]) -> str:
    """Returns the text of `project` with `requirements` as its constraint dependencies."""
    rows = "".join(f"    {json.dumps(requirement)},\n" for requirement in requirements)
    return PINS.sub(lambda _: f"constraint-dependencies = [\n{rows}]\n", project)


def resolve_requirements() -> list[str]:
    command = ["uv", "export", "--quiet", "--upgrade", *EXPORT_OPTIONS]
    output = subprocess.check_output(command, cwd=PROJECT_FILE.parent, text=True)
    # A marker is kept only where it selects one of several versions of a package.
    lines = output.splitlines()
    names = [line.partition("==")[0] for line in lines]
    return [
        line if names.count(name) > 1 else line.partition(" ;")[0]
        for name, line in zip(names, lines, strict=True)
    ]


def update_pins() -> None:
    project = PROJECT_FILE.read_text(encoding="utf-8")
    try:
        PROJECT_FILE.write_text(replace_pins(project, []), encoding="utf-8")
        project = replace_pins(project, resolve_requirements())
    finally:
        PROJECT_FILE.write_text(project, encoding="utf-8")


if __name__ == "__main__":
    update_pins()
