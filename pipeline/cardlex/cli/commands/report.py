from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption


def command(data_dir: DataDirOption = DEFAULT_DATA_DIR) -> None:
    """Write the dashboard, if it is out of date, and print where it is.

    Runs `normalise`, `annotate` and `load` first if they are out of date.

    Example: cardlex report --data-dir data
    """
    from cardlex.build.run.running import running

    with running(data_dir) as run:
        run.publish()
    print(run.folder.dashboard)
