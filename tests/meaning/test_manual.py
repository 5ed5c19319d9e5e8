import re
import shlex
import shutil
import textwrap
from pathlib import Path

from cardlex.common import resources
from cardlex.meaning.passes import understand_text
from cardlex.syntax.context import Context
from cardlex.syntax.grammar import load_grammar

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "meaning.md").read_text(encoding="utf-8")


def test_the_worked_cards_print_as_shown(cli):
    examples = re.findall(r"^    \$ cardlex (.*)\n((?:    .*\n)+)", PAGE, re.MULTILINE)
    assert len(examples) == 3
    for command, shown in examples:
        assert cli(*shlex.split(command)).stdout == textwrap.dedent(shown)


def test_the_python_example_runs():
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    assert names["cards"] == 2


def test_teaching_a_verb_takes_only_the_edits_that_the_page_shows(tmp_path):
    section = (DOCS / "teaching.md").read_text(encoding="utf-8").partition("## Teaching it a verb")[2]
    folder = shutil.copytree(resources.GRAMMAR_DIR, tmp_path / "grammar")
    for name, after, added in re.findall(r"`grammar/([\w/.]+)`[^`]*```diff\n (.*)\n\+(.*)\n", section):
        text = (folder / name).read_text(encoding="utf-8")
        (folder / name).write_text(text.replace(f"{after}\n", f"{after}\n{added}\n", 1), encoding="utf-8")
    text = re.search(r"```text\n(.*?)```", section, re.DOTALL)[1]
    lines = understand_text(load_grammar(folder), text + "Submerge target spell.", Context())
    assert [line.is_understood for line in lines] == [True] * 5 + [False]
    assert '"to_zones":["library"]' in lines[0].meaning
