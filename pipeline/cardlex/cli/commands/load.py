from cardlex.cli.options import DEFAULT_DATA_DIR, AcceptOption, DataDirOption


def command(data_dir: DataDirOption = DEFAULT_DATA_DIR, accept: AcceptOption = False) -> None:
    """Build and check the database, then switch to it.

    Runs `normalise` and `annotate` first if they are out of date, and `report` before the switch, so that the
    database, the Parquet files and the dashboard always agree.

    Example: cardlex load --data-dir data
    """
    from cardlex.build.run.running import running

    with running(data_dir, accept=accept) as run:
        run.publish()
    print(run.summary())
