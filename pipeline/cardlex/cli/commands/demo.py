from pathlib import Path
from typing import Annotated

import typer

from cardlex.build.demo import DEMO_FILE, DEMO_SOURCE
from cardlex.common.errors import CardlexError


def command(
    data_dir: Annotated[Path, typer.Option(metavar="DIR", help="A folder for the demo.")] = Path("demo-data"),
) -> None:
    """Run every stage on a few invented cards, with no network.

    Example: cardlex demo
    """
    from cardlex.build.run.running import running

    with running(data_dir) as run:
        if run.state.download and run.state.download.source != DEMO_SOURCE:
            raise CardlexError(f"{data_dir} holds other data. Give the demo a folder of its own.")
        run.download(str(DEMO_FILE))
        run.publish()
    print(run.summary())
