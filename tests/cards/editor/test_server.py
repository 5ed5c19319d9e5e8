"""The real server, in its own process, with a real client on its standard input and output."""

import asyncio
import sys

import pytest
import pytest_asyncio
from lsprotocol import types as lsp
from pytest_lsp import ClientServerConfig, client_capabilities

from invented import card

pytestmark = pytest.mark.asyncio(loop_scope="module")

URI = "file:///cards/set.txt"
SERVER = [sys.executable, "-m", "cardlex", "lsp"]
HEAD = "Reef Warden {1}{U}\nCreature — Merfolk Tidecaller\n1/3\n"  # so that the line under test is line 3


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def client(build_data_dir):
    cards = [card("Gull of the Shoals", "Flying"), card("Flash", "Scry 1. ```", "Instant")]
    client = await start(build_data_dir(cards))
    yield client
    await stop(client)


async def start(data_dir):
    client = await ClientServerConfig(server_command=[*SERVER, "--data-dir", str(data_dir)]).start()
    result = await client.initialize_session(lsp.InitializeParams(client_capabilities("visual-studio-code")))
    client.legend = result.capabilities.semantic_tokens_provider.legend.token_types
    return client


async def stop(client):
    await client.shutdown_session()
    await client.stop()


async def show(client, text):
    """Opens the text, and gives its diagnostics."""
    client.text_document_did_open(
        lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(URI, "cardlex", 1, text))
    )
    await client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    return list(client.diagnostics[URI])


async def at_cursor(client, text):
    """Opens a text in which | marks the cursor."""
    before = text.partition("|")[0].split("\n")
    await show(client, text.replace("|", ""))
    return lsp.TextDocumentIdentifier(URI), lsp.Position(len(before) - 1, len(before[-1]))


async def test_findings_follow_the_typing(client):
    (found,) = await show(client, HEAD + "{T}: Target Crab gains +1/+1 until end of turn.")
    assert (found.code, found.severity) == ("mistake", lsp.DiagnosticSeverity.Error)
    assert found.range == lsp.Range(lsp.Position(3, 17), lsp.Position(3, 22))
    assert '"gets +1/+1"' in found.message

    for version, line in enumerate(["{T}: Scr", "{T}: Scry 1."], 2):
        change = lsp.TextDocumentContentChangeWholeDocument(HEAD + line)
        client.text_document_did_change(
            lsp.DidChangeTextDocumentParams(lsp.VersionedTextDocumentIdentifier(version, URI), [change])
        )
    while client.diagnostics[URI]:
        await asyncio.wait_for(client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS), 30)


async def test_each_verdict_has_its_severity(client):
    found = await show(
        client, HEAD + "When ~ comes into play, scry 1.\r\nJuggle three eels.\r\n\r\nHalf a Card"
    )
    assert [(each.range.start.line, each.code, each.severity.name) for each in found] == [
        (3, "retired wording", "Warning"),
        (4, "beyond our grammar", "Information"),
        (6, "malformed", "Error"),
    ]


async def test_closing_clears_the_findings(client):
    assert await show(client, HEAD + "Flying.")
    client.text_document_did_close(lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(URI)))
    await client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert not client.diagnostics[URI]


async def test_a_quick_fix_changes_only_the_fault_even_after_an_emoji(client):
    line = "Ward {1} (🦀) , vigilence"
    (found,) = await show(client, HEAD + line)
    params = lsp.CodeActionParams(
        lsp.TextDocumentIdentifier(URI), found.range, lsp.CodeActionContext([found])
    )
    (action,) = await client.text_document_code_action_async(params)
    (edit,) = action.edit.changes[URI]
    units = line.encode("utf-16-le")
    before, after = units[: 2 * edit.range.start.character], units[2 * edit.range.end.character :]
    assert (
        before.decode("utf-16-le") + edit.new_text + after.decode("utf-16-le") == "Ward {1} (🦀) , vigilance"
    )


async def test_formatting_rewords_only_rules_text(client):
    text = "Mira  {U}{1}\nLegendary Creature - Merfolk\n  When ~ comes into play, tap a artifact. \n"
    text += "Juggle three eels.\nflying\n1/3"
    await show(client, text)
    document, options = lsp.TextDocumentIdentifier(URI), lsp.FormattingOptions(4, True)

    def applied(edits):
        lines = text.split("\n")
        for edit in edits:
            at, start, end = edit.range.start.line, edit.range.start.character, edit.range.end.character
            lines[at] = lines[at][:start] + edit.new_text + lines[at][end:]
        return lines

    assert applied(
        await client.text_document_formatting_async(lsp.DocumentFormattingParams(document, options))
    ) == [
        "Mira  {1}{U}",
        "Legendary Creature - Merfolk",
        "  When ~ enters, tap an artifact. ",
        "Juggle three eels.",
        "Flying",
        "1/3",
    ]
    line = lsp.Range(lsp.Position(4, 0), lsp.Position(5, 0))
    edits = await client.text_document_range_formatting_async(
        lsp.DocumentRangeFormattingParams(document, line, options)
    )
    assert [each.new_text for each in edits] == ["Flying"]


async def test_highlights_come_from_the_parse(client):
    text = HEAD + 'Flying (It soars.)\n{T}: ~ deals 2 damage to target Crab.\nJuggle flying {U}.\n"Hush."'
    await show(client, text)
    tokens = await client.text_document_semantic_tokens_full_async(
        lsp.SemanticTokensParams(lsp.TextDocumentIdentifier(URI))
    )
    painted, line, column = [], 0, 0
    for at in range(0, len(tokens.data), 5):
        down, along, length, kind, _ = tokens.data[at : at + 5]
        line, column = line + down, along + (0 if down else column)
        painted.append((text.split("\n")[line][column : column + length], client.legend[kind]))
    assert painted == [
        ("Reef Warden", "class"),
        ("{1}{U}", "macro"),
        ("Creature — Merfolk Tidecaller", "type"),
        ("1/3", "number"),
        ("Flying", "keyword"),
        ("(It soars.)", "comment"),
        ("{T}", "macro"),
        ("~", "variable"),
        ("deals", "function"),
        ("2", "number"),
        ("Crab", "type"),
        ("{U}", "macro"),  # and nothing else on the line that does not parse
        ('"Hush."', "string"),
    ]


@pytest.mark.parametrize(
    ("text", "wanted", "start", "unwanted"),
    [
        ("Gull of t|", "Gull of the Shoals", 0, "Flash"),
        ("Eel {U}\nLegendary Cre|", "Creature", 10, "Crew"),
        ("Eel\n{U}\nCreature - Mer|", "Merfolk", 11, "Menace"),
        (HEAD + "\nEel {U}\nCreature — Tidec|", "Tidecaller", 11, "Tiered"),
        (HEAD + "Fl|", "Flying", 0, "flying"),
        (HEAD + "{U}: ~ gains first str|", "first strike", 13, "First strike"),
        (HEAD + "Search your library for a card named |", "Gull of the Shoals", 37, "flying"),
        (HEAD + "Destroy target creature named Reef W|", "Reef Warden", 30, "Wall"),
    ],
)
async def test_completion(client, text, wanted, start, unwanted):
    result = await client.text_document_completion_async(lsp.CompletionParams(*await at_cursor(client, text)))
    starts = {item.label: item.text_edit.range.start.character for item in result.items}
    assert starts[wanted] == start
    assert unwanted not in starts


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (HEAD + "Tap target creature named Gull of |the Shoals.", "Gull of the Shoals {1}\nCreature — Wall"),
        (HEAD + "\nEel {U}\nInstant\nTap target creature named Reef |Warden.", "Merfolk Tidecaller"),
        (HEAD + "Exile target card named Fl|ash from a graveyard.", "``````\nFlash {1}"),
        (HEAD + "Fl|ash", "keyword(name: flash)"),
        (HEAD + "{T}: Reef |Warden deals 1 damage to any target.", "deal_damage"),
        (HEAD + "Juggle |three eels.", "unknown word 'Juggle'; expected"),
        (HEAD + "Flyi|gn", "Should be: Flying"),
    ],
)
async def test_hover(client, text, shown):
    result = await client.text_document_hover_async(lsp.HoverParams(*await at_cursor(client, text)))
    assert shown in result.contents.value


async def test_no_hover_on_nothing(client):
    document, _ = await at_cursor(client, "|")
    assert await client.text_document_hover_async(lsp.HoverParams(document, lsp.Position(7, 7))) is None


@pytest.mark.slow
async def test_it_starts_without_data_and_learns_of_a_later_run(tmp_path, build_data_dir):
    client = await start(tmp_path / "data")

    async def names():
        params = lsp.CompletionParams(*await at_cursor(client, "Gu|"))
        return [item.label for item in (await client.text_document_completion_async(params)).items]

    try:
        assert await names() == []
        build_data_dir([card("Gull")], tmp_path / "data")
        assert await names() == ["Gull"]
        build_data_dir([card("Gull"), card("Guppy")], tmp_path / "data")
        assert await names() == ["Gull", "Guppy"]
    finally:
        await stop(client)
