from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption


def command(data_dir: DataDirOption = DEFAULT_DATA_DIR) -> None:
    """Parse the rules text into Parquet tables of lines, abilities and effects.

    Runs `normalise` first if that is out of date. The tables are published by the next `load`.

    Example: cardlex annotate --data-dir data
    """
    from cardlex.build.run.running import running

    with running(data_dir) as run:
        run.annotate()
