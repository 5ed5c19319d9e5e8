"""A few small sets of invented cards, in MTGJSON's shape."""

from pathlib import Path

DEMO_FILE = Path(__file__).with_name("invented-cards.json")
DEMO_SOURCE = "demo"  # what `runs.source` calls it
