"""Speaks the Language Server Protocol. The other modules know nothing of it."""

import asyncio
import re
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from cardlex.cards.checker import Finding, Verdict
from cardlex.cards.editor.catalogue import Catalogue
from cardlex.cards.editor.completion import complete
from cardlex.cards.editor.document import Document
from cardlex.cards.editor.formatting import edits
from cardlex.cards.editor.highlights import KINDS, highlights
from cardlex.cards.editor.hover import hover
from cardlex.common.errors import CardlexError

_TYPING_PAUSE = 0.1  # seconds
_SEVERITIES = {
    Verdict.MALFORMED: lsp.DiagnosticSeverity.Error,
    Verdict.MISTAKE: lsp.DiagnosticSeverity.Error,
    Verdict.RETIRED: lsp.DiagnosticSeverity.Warning,
    Verdict.BEYOND: lsp.DiagnosticSeverity.Information,
}
_ITEM_KINDS = {
    "card": lsp.CompletionItemKind.Reference,
    "type": lsp.CompletionItemKind.Class,
    "subtype": lsp.CompletionItemKind.Class,
    "keyword": lsp.CompletionItemKind.Keyword,
    "ability word": lsp.CompletionItemKind.Keyword,
}


class CardServer(LanguageServer):
    def __init__(self, data_dir: Path) -> None:
        super().__init__("cardlex", version("cardlex"), lsp.TextDocumentSyncKind.Full)
        self.catalogue = Catalogue(data_dir)
        self.documents: dict[str, tuple[str, Document]] = {}

    def document(self, uri: str) -> Document:
        text = self.workspace.get_text_document(uri).source
        if uri not in self.documents or self.documents[uri][0] != text:
            try:
                self.documents[uri] = text, Document(text, self.catalogue.learnt)
            except CardlexError as error:
                self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, str(error)))
                self.documents[uri] = text, Document("")
        return self.documents[uri][1]

    def units(self, text: str) -> int:
        """The editor's measure of some text: most count an emoji as two."""
        return int(self.workspace.position_codec.client_num_units(text))

    def column(self, document: Document, position: lsp.Position) -> int:
        text = document.line(position.line)
        column = min(position.character, len(text))
        while self.units(text[:column]) > position.character:
            column -= 1
        return column

    def range(self, document: Document, line: int, start: int, end: int) -> lsp.Range:
        text = document.line(line)
        return lsp.Range(
            lsp.Position(line, self.units(text[:start])), lsp.Position(line, self.units(text[:end]))
        )

    def diagnostic(self, document: Document, finding: Finding) -> lsp.Diagnostic:
        line, start = finding.place.line - 1, finding.place.column - 1
        end = finding.end_column - 1 if finding.end_column else len(document.line(line))
        # Where something is missing, mark the character before the gap.
        marked = self.range(document, line, min(start, max(end - 1, 0)), end)
        severity = _SEVERITIES[finding.verdict]
        return lsp.Diagnostic(marked, finding.message, severity, code=str(finding.verdict), source="cardlex")

    def publish(self, uri: str) -> None:
        document = self.document(uri)
        diagnostics = [self.diagnostic(document, finding) for finding in document.findings]
        number = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, diagnostics, number))


def _did_open(ls: CardServer, params: lsp.DidOpenTextDocumentParams) -> None:
    ls.publish(params.text_document.uri)


async def _did_change(ls: CardServer, params: lsp.DidChangeTextDocumentParams) -> None:
    await asyncio.sleep(_TYPING_PAUSE)
    if params.text_document.uri in ls.documents:
        uri = params.text_document.uri
        if ls.workspace.get_text_document(uri).version == params.text_document.version:
            ls.publish(uri)


def _did_close(ls: CardServer, params: lsp.DidCloseTextDocumentParams) -> None:
    ls.documents.pop(params.text_document.uri, None)
    ls.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(params.text_document.uri, []))


def _semantic_tokens(ls: CardServer, params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
    document = ls.document(params.text_document.uri)
    data: list[int] = []
    last = lsp.Position(0, 0)
    for line, start, end, kind in highlights(document):
        span = ls.range(document, line, start, end)
        column = span.start.character - (last.character if line == last.line else 0)
        data += [line - last.line, column, span.end.character - span.start.character, KINDS.index(kind), 0]
        last = span.start
    return lsp.SemanticTokens(data)


def _completion(ls: CardServer, params: lsp.CompletionParams) -> lsp.CompletionList:
    document, line = ls.document(params.text_document.uri), params.position.line
    column = ls.column(document, params.position)
    ls.catalogue.refresh()
    items = [
        lsp.CompletionItem(
            each.text,
            kind=_ITEM_KINDS[each.kind],
            detail=each.kind,
            text_edit=lsp.TextEdit(ls.range(document, line, each.start, column), each.text),
        )
        for each in complete(document, ls.catalogue, line, column)
    ]
    # Never complete: names are cut short, and the next letter may bring more in.
    return lsp.CompletionList(is_incomplete=True, items=items)


def _hover(ls: CardServer, params: lsp.HoverParams) -> lsp.Hover | None:
    document, line = ls.document(params.text_document.uri), params.position.line
    ls.catalogue.refresh()
    if not (found := hover(document, ls.catalogue, line, ls.column(document, params.position))):
        return None
    contents = lsp.MarkupContent(lsp.MarkupKind.PlainText, found.text)
    wishes = ls.client_capabilities.text_document
    if wishes and wishes.hover and lsp.MarkupKind.Markdown in (wishes.hover.content_format or ()):
        # Longer than any run of backticks in the card, so that its text stays text.
        fence = "```" + max(re.findall("`+", found.text), default="")
        contents = lsp.MarkupContent(lsp.MarkupKind.Markdown, f"{fence}\n{found.text}\n{fence}")
    return lsp.Hover(contents, ls.range(document, line, found.start, found.end))


def _code_actions(ls: CardServer, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    uri = params.text_document.uri
    document = ls.document(uri)
    actions = []
    for finding in document.findings:
        line = finding.place.line - 1
        if finding.edit and params.range.start.line <= line <= params.range.end.line:
            start, end, text = finding.edit
            edit = lsp.WorkspaceEdit({uri: [lsp.TextEdit(ls.range(document, line, start, end), text)]})
            diagnostics = [ls.diagnostic(document, finding)]
            actions.append(
                lsp.CodeAction(
                    f"Repair: {finding.message}", lsp.CodeActionKind.QuickFix, diagnostics, edit=edit
                )
            )
    return actions


def _formatting(ls: CardServer, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
    document = ls.document(params.text_document.uri)
    return _text_edits(ls, document, range(len(document.lines)))


def _range_formatting(ls: CardServer, params: lsp.DocumentRangeFormattingParams) -> list[lsp.TextEdit]:
    start, end = params.range.start, params.range.end
    lines = range(start.line, max(start.line + 1, end.line + (end.character > 0)))
    return _text_edits(ls, ls.document(params.text_document.uri), lines)


def _text_edits(ls: CardServer, document: Document, lines: range) -> list[lsp.TextEdit]:
    return [
        lsp.TextEdit(ls.range(document, line, start, end), text)
        for line, start, end, text in edits(document, lines)
    ]


def serve(data_dir: Path) -> None:
    """Until the editor says to stop, over standard input and output."""
    server = CardServer(data_dir)
    server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)(_did_open)
    server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)(_did_change)
    server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)(_did_close)
    legend = lsp.SemanticTokensLegend(list(KINDS), [])
    server.feature(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, legend)(_semantic_tokens)
    server.feature(lsp.TEXT_DOCUMENT_COMPLETION)(_completion)
    server.feature(lsp.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))(
        _code_actions
    )
    server.feature(lsp.TEXT_DOCUMENT_FORMATTING)(_formatting)
    server.feature(lsp.TEXT_DOCUMENT_RANGE_FORMATTING)(_range_formatting)
    server.start_io()
