import os
import select
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cardlex.query.search.completion import name_completions, query_completions


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("trig", ["trigger:"]),
        ("t:elf -(abil", ["t:elf -(ability("]),
        ("t:GO", ["t:goat", "t:goblin", "t:golem", "t:gorgon"]),
        ("*elf,dr", ["*elf,druid"]),
        ("t:elf|kw:fir", ["t:elf|kw:firststrike"]),
        ("@@fl", ["@@flying"]),
        ("ability(trigger:die", ["ability(trigger:dies"]),
        ("does:gain_l", ["does:gain_life"]),
        ("id<=esp", ["id<=esper"]),
        ("is:swe", ["is:sweeper"]),
        ("$$$t", ["$$$tsp"]),
        ("~", ["~bounce"]),
        (".name,loya", [".name,loyalty"]),
        ("name:moss", ["name:MossgateElves"]),
        ("o:dr", []),
        ("nokey:a", []),
    ],
)
def test_query(connection, typed, offers):
    assert query_completions(connection, typed) == offers


def test_names_forgive_case_and_accents_and_include_faces(connection):
    assert name_completions(connection, "lim") == ["Lîm-Vor's Spark"]
    assert name_completions(connection, "marsh h") == ["Marsh Horror"]


def test_keys_complete_without_a_database(cli, tmp_path):
    words = f"cardlex search --data-dir {tmp_path} trig"
    result = cli(env={"_CARDLEX_COMPLETE": "complete_bash", "COMP_WORDS": words, "COMP_CWORD": "4"})
    assert result.stdout.split() == ["trigger:"]


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_tab_in_a_real_bash(data_dir):
    pty = pytest.importorskip("pty")
    typed_and_meant = {
        "card lim\t": "card|Lîm-Vor's Spark|",
        "card marsh h\t": "card|marsh|Horror|",
        "card 'lim\t": "card|Lîm-Vor’s Spark|",
        "search t:gob\t": "search|t:goblin|",
        "search list:\t": "search|list:bounce|",
        "search '*elf kw:fl\t": "search|*elf kw:flying|",
        "saved swe\t": "saved|sweeper|",
    }
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "CARDLEX_DATA_DIR": str(data_dir),
        "HISTFILE": "",
        "TERM": "dumb",
        "LC_ALL": "C.UTF-8",
    }
    keys = [
        'eval "$(_CARDLEX_COMPLETE=source_bash cardlex)"',
        # Completion runs the program through `env`, so this stands in only when a line is entered.
        "cardlex() { printf '%s|' \"$@\"; }",
        *(f"cardlex {typed}" for typed in typed_and_meant),
        "echo the' 'end",
    ]
    ours, theirs = pty.openpty()
    shell = subprocess.Popen(
        ["bash", "--norc", "-i"],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=environment,
        start_new_session=True,
    )
    shown = b""
    try:
        os.write(ours, "\n".join([*keys, ""]).encode())
        while b"the end" not in shown and select.select([ours], [], [], 60)[0]:
            shown += os.read(ours, 4096)
    finally:
        shell.kill()
        shell.wait()
        os.close(ours)
        os.close(theirs)
    assert [meant for meant in typed_and_meant.values() if meant not in shown.decode()] == [], shown.decode()
