from cardlex.build.download import MTGJSON_URL
from cardlex.cli.options import DEFAULT_DATA_DIR, AcceptOption, DataDirOption, SourceOption


def command(
    source: SourceOption = MTGJSON_URL,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    accept: AcceptOption = False,
) -> None:
    """Run every stage: download, normalise, annotate, load and report.

    A stage is skipped if nothing that it depends on has changed.

    Example: cardlex all --source AllPrintings.json.xz
    """
    from cardlex.build.run.running import running

    with running(data_dir, accept=accept) as run:
        run.download(source)
        run.publish()
    print(run.summary())
