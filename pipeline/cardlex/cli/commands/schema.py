import json


def command() -> None:
    """Print the JSON Schema of `abilities.meaning`, with its version.

    Needs no data.

    Example: cardlex schema > meaning.schema.json
    """
    from cardlex.meaning.schema import json_schema

    print(json.dumps(json_schema(), indent=2))
