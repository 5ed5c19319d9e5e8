import signal
import sys
from typing import Annotated

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption
from cardlex.common.terminal import log


def command(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port to listen on; 0 for any free one.")
    ] = 8093,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
) -> None:
    """Search cards, check your own and read the dashboard in a browser.

    Only this computer can reach the server. It runs until you press Ctrl-C, and shows a refresh of the data
    without a restart. See docs/serve.md.

    Example: cardlex serve --port 8080
    """
    from cardlex.query.server.app import check_data_dir, listen, serve

    check_data_dir(data_dir)
    with listen(port) as listener:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the worker process is ended too
        address = "http://{}:{}/".format(*listener.getsockname())
        print(f"Dashboard: {address}\nSearch:    {address}search", flush=True)
        log("Press Ctrl-C to stop.")
        serve(data_dir, listener)
