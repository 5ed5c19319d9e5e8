from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption


def command(data_dir: DataDirOption = DEFAULT_DATA_DIR) -> None:
    """Turn the last download into Parquet tables of sets, cards, faces and printings.

    They are published by the next `load`.

    Example: cardlex normalise --data-dir data
    """
    from cardlex.build.run.running import running

    with running(data_dir) as run:
        run.normalise()
