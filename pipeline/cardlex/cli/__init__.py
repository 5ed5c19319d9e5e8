"""The command line. Each module of `commands` is a command, and is imported only when it is needed."""

import atexit
import gc
import importlib
import io
import os
import pkgutil
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from cardlex.cli import commands
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import log


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        names = self.list_commands(ctx)
        # An unknown name loads them all, so that typer can suggest the nearest.
        for name in [cmd_name] if cmd_name in names else names:
            module = importlib.import_module(f"{commands.__name__}.{name}")
            single = typer.Typer(add_completion=False, rich_markup_mode=None)
            single.command(name, **getattr(module, "SETTINGS", {}))(module.command)
            self.add_command(typer.main.get_command(single))
        return self.commands.get(cmd_name)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except CardlexError as error:
            log(f"error: {error}")
            raise typer.Exit(1) from error


app = typer.Typer(cls=_Commands, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"cardlex {version('cardlex')}")
        raise typer.Exit


@app.callback()
def _cardlex(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Magic: The Gathering rules text as rows that SQL can ask about."""


def main() -> None:
    # Most of a short command's time is imports, and collecting garbage during them or at exit is wasted.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Arrow's own allocator reserves 1 GB at once, which a cap such as `ulimit -d` counts as used.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    sys.setswitchinterval(0.0005)  # the thread that unpacks needs the interpreter often, but only briefly
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe's own encoding may lack the dash of a type line
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    app(prog_name="cardlex")
