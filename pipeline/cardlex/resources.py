"""Where the grammar and SQL files are: inside an installed wheel, or at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent.parent

GRAMMAR_DIR = _ROOT / "grammar"
SQL_DIR = _ROOT / "sql"
