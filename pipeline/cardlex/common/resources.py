"""Where the grammar and SQL files are: inside an installed wheel, or at the top of a checkout."""

from pathlib import Path

PACKAGE_DIR = Path(__file__).resolve().parent.parent
_ROOT = PACKAGE_DIR if (PACKAGE_DIR / "grammar").is_dir() else PACKAGE_DIR.parent.parent

GRAMMAR_DIR = _ROOT / "grammar"
SQL_DIR = _ROOT / "sql"
