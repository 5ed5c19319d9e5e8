from pathlib import Path

import pytest

import cardlex


def cases():
    type_line = ""
    for line in Path(__file__).with_name("lines.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("[") and line.endswith("]"):
            type_line = line[1:-1]
        elif line and not line.startswith("#"):
            yield pytest.param(type_line, line.replace("\\n", "\n"), id=line[:60])


@pytest.mark.parametrize(("type_line", "text"), list(cases()))
def test_a_text_comes_back_word_for_word(type_line, text):
    lines = cardlex.parse_text(text, type_line=type_line)
    assert lines["is_understood"].all()
    written = cardlex.write_text(lines["meaning"].drop_nulls(), type_line=type_line)
    assert written["reason"].drop_nulls().to_list() == []
    assert "\n".join(written["text"]) == text
