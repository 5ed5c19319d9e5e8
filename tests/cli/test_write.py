import json

FLYING = '{"node":"keyword","name":"flying"}'


def test_a_row_for_each_meaning_in_order(cli, tmp_path):
    path = tmp_path / "meanings.jsonl"
    path.write_text(
        f'{FLYING}\r\n\r\nnonsense\r\n[{FLYING},{{"node":"keyword","name":"haste"}}]\r\n', "utf-16"
    )
    result = cli("write", path, "--format", "json")
    rows = json.loads(result.stdout)
    assert [(row["line_no"], row["text"]) for row in rows] == [(1, "Flying"), (3, None), (4, "Flying, haste")]
    assert [row["reason"] is None for row in rows] == [True, False, True]
    assert result.exit_code == 1


def test_it_reads_what_parse_prints(cli):
    parsed = cli("parse", "--meaning", "--format", "json", "reach\\nWhen ~ comes into play, scry 4.").stdout
    result = cli("write", "-", "--type", "Land", input=parsed)
    assert (result.stdout, result.exit_code) == ("Reach\nWhen this land enters, scry 4.\n", 0)


def test_a_reason_goes_to_standard_error(cli):
    result = cli("write", "-", input=f"{{}}\n{FLYING}")
    assert result.stdout == "\nFlying\n"
    assert result.stderr.startswith("line 1: This is not a meaning")


def test_a_missing_file(cli, tmp_path):
    result = cli("write", tmp_path / "none.jsonl")
    assert (result.exit_code, "cannot be read" in result.stderr) == (1, True)
