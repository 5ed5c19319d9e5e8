import re
import runpy
from pathlib import Path

import pytest

from cardlex.cli import commands

ROOT = Path(__file__).parent.parent
PAGES = runpy.run_path(str(ROOT / "tools/generate_docs.py"))["PAGES"]
COMMANDS = sorted(path.stem for path in Path(commands.__file__).parent.glob("[a-z]*.py"))
DOCS = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


@pytest.mark.parametrize("name", PAGES)
def test_generated_page_is_current(name):
    assert (ROOT / "docs" / name).read_text(encoding="utf-8") == PAGES[name](), "run `make docs`"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(cli, command):
    assert re.search(rf"Examples?:.*cardlex\s+{command}", cli(command, "--help").stdout, re.DOTALL)


@pytest.mark.parametrize("page", DOCS, ids=lambda path: path.name)
def test_page_names_only_real_commands_and_flags(cli, page):
    uses = re.findall(
        r"(?:`|^    |^\$ |bin/)cardlex ([a-z]+)([^`\n|]*)", page.read_text(encoding="utf-8"), re.M
    )
    for command, rest in set(uses):
        assert command in COMMANDS
        flags = re.findall(r" (--[a-z-]+)", re.sub(r"\".*?\"|'.*?'", "", rest))
        assert all(flag in cli(command, "--help").stdout for flag in flags), f"cardlex {command}{rest}"
