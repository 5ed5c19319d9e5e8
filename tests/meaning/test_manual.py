import re
import shlex
import textwrap
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/meaning.md").read_text(encoding="utf-8")


def test_the_worked_cards_print_as_shown(cli):
    examples = re.findall(r"^    \$ cardlex (.*)\n((?:    .*\n)+)", PAGE, re.MULTILINE)
    assert len(examples) == 3
    for command, shown in examples:
        assert cli(*shlex.split(command)).stdout == textwrap.dedent(shown)


def test_the_python_example_runs():
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    assert names["cards"] == 2
