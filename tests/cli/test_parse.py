import json


def test_it_prints_the_tree(cli):
    result = cli("parse", "When Orla enters, draw a card.", "--name", "Orla, Reef Speaker")
    assert result.exit_code == 0
    assert result.stdout == "triggered(event: enter(subject: self), effect: draw(subject: you, amount: 1))\n"


def test_a_failure_has_a_caret_and_what_was_expected(cli):
    result = cli("parse", "Draw a blorf card.")
    line, caret, message = result.stdout.splitlines()
    assert result.exit_code == 1
    assert line[caret.index("^") :].startswith("blorf")
    assert message.startswith("unknown word 'blorf'; expected ")
    assert '"card"' in message


def test_json_has_an_object_for_each_line(cli):
    result = cli("parse", "-", "--type", "Instant", "--format", "json", input="Choose one —\n• Scry 1.\n")
    assert [(row["kind"], row["tree"]["ability"]["node"]) for row in json.loads(result.stdout)] == [
        ("spell", "spell"),
        ("spell", "mode"),
    ]


def test_a_loyalty_cost_is_not_an_option(cli):
    assert "change_loyalty(amount: -3)" in cli("parse", "-3: Scry 1.").stdout


def test_no_text_is_an_error_and_escape_codes_stay_text(cli):
    assert cli("parse", " ").exit_code == 1
    assert "\x1b" not in cli("parse", "Draw \x1b[31m.").stdout
