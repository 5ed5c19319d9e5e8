from cardlex.build.download import MTGJSON_URL
from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption, SourceOption


def command(source: SourceOption = MTGJSON_URL, data_dir: DataDirOption = DEFAULT_DATA_DIR) -> None:
    """Fetch the source into the data folder, and check it against its checksum.

    Example: cardlex download --source https://mtgjson.com/api/v5/ISD.json.gz
    """
    from cardlex.build.run.running import running

    with running(data_dir) as run:
        run.download(source)
