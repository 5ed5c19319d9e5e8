import json

from invented import card


def test_it_reports_size_coverage_garbling_and_rare_rules(cli, build_data_dir):
    texts = [
        "Flying, reach, haste, menace",
        "{T}: Mill a card.",
        "{T}: Exile the top card of your library.",
        "Blorf.",
    ]
    data_dir = build_data_dir([card(f"Crab {n}", text) for n, text in enumerate(texts)])
    result = cli("audit", "--data-dir", data_dir, "--format", "json", "--details")
    rows = {(row["section"], row["item"].partition(" (")[0]): row for row in json.loads(result.stdout)}
    assert rows["size", "rules"]["count"] > 100
    assert rows["coverage", "all lines"]["percent"] == 75
    assert (
        rows["still parsed", "a nonsense word put in"]["count"],
        rows["still parsed", "words shuffled"]["out_of"],
    ) == (0, 3)
    assert rows["still parsed", 'cut off after "the" or "of"']["out_of"] == 1
    written = [row for (section, _), row in rows.items() if section == "written from its meaning"]
    assert [(row["count"], row["out_of"]) for row in written] == [(3, 3), (2, 2)]
    assert ("used by no line", "rule dice") in rows
    assert ("used by one line", "rule library_cards") in rows
    assert ("used by one line", "rule costs") not in rows
