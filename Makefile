# make all SOURCE=URL|PATH DATA=DIR    Build the database. Without SOURCE, it downloads from MTGJSON.
# Every target installs what it needs into .venv, at the versions in constraints.txt.

PYTHON ?= python3
DATA ?= $(or $(CARDLEX_DATA_DIR),data)
DEMO_DATA ?= demo-data
BIN := .venv/bin
OLD_DUCKDB := .venv/old-duckdb
OLDEST := .venv/oldest

.PHONY: all demo serve setup test test-slow test-oldest lint docs notebook bench audit weights pins

all: .venv/installed-base
	$(BIN)/cardlex all --data-dir "$(DATA)" $(if $(SOURCE),--source "$(SOURCE)") $(FLAGS)

demo: .venv/installed-base
	$(BIN)/cardlex demo --data-dir "$(DEMO_DATA)"

serve: .venv/installed-base
	$(BIN)/cardlex serve --data-dir "$(DATA)" $(FLAGS)

setup: .venv/installed-dev

# In the order of the folders, which has the slowest files first.
ON_ALL_CORES := --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

test: .venv/installed-dev $(OLD_DUCKDB)/duckdb
	CARDLEX_OLD_DUCKDB_DIR=$(OLD_DUCKDB) $(BIN)/pytest $(or $(FLAGS),$(ON_ALL_CORES) -m "not slow")

test-slow:
	$(MAKE) test FLAGS="$(ON_ALL_CORES) -m slow"

# The tests, with each dependency at its lower bound. The one that is left out is about speed: DuckDB 1 looks
# for pandas on every query.
test-oldest: $(OLDEST)/installed $(OLD_DUCKDB)/duckdb
	CARDLEX_OLD_DUCKDB_DIR=$(OLD_DUCKDB) $(OLDEST)/bin/pytest $(FLAGS) \
		--deselect tests/query/search/test_commands.py::test_search_imports_nothing_slow

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

# Rewrites docs/commands.md and docs/data-dictionary.md from the code.
docs: .venv/installed-base
	$(BIN)/python tools/generate_docs.py

notebook: .venv/installed-notebooks
	CARDLEX_DATA_DIR="$(abspath $(DATA))" $(BIN)/marimo edit notebooks/

bench: .venv/installed-bench
	$(BIN)/python benchmarks/run.py $(if $(SOURCE),--source "$(SOURCE)") $(FLAGS)

audit: .venv/installed-base
	$(BIN)/cardlex audit --data-dir "$(DATA)" $(FLAGS)

# Counts again how often real cards use each alternative of the grammar, for `cardlex write`.
weights: .venv/installed-base
	$(BIN)/python tools/count_wordings.py "$(DATA)"
	$(BIN)/python tools/count_chances.py "$(DATA)"

# Needs uv.
pins:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --upgrade --quiet \
		--no-annotate --custom-compile-command "make pins" --output-file constraints.txt

EXTRAS_dev := [dev,editor,notebooks]
EXTRAS_notebooks := [notebooks]
EXTRAS_bench := [bench]

# pip makes no bytecode for an editable install. Where Python may not write any, each command would compile anew.
.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable ".$(EXTRAS_$*)"
	@$(BIN)/python -m compileall -q pipeline
	@touch $@ .venv/installed-base

# Without the linters and marimo, which need newer versions of some of them.
$(OLDEST)/installed: pyproject.toml
	$(PYTHON) -m venv --clear $(OLDEST)
	sed -n '/^dependencies/,/^]/s/^ *"\(.*\)>=\([0-9.]*\).*/\1==\2/p' pyproject.toml > $(OLDEST)/bounds.txt
	$(OLDEST)/bin/pip install --quiet --disable-pip-version-check --constraint $(OLDEST)/bounds.txt \
		--editable ".[editor]" build hatchling hypothesis jsonschema playwright pytest pytest-lsp pytest-xdist selenium
	@touch $@

# People open the database with older clients too, so some tests do.
$(OLD_DUCKDB)/duckdb: | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --target $(OLD_DUCKDB) duckdb==1.4.5

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "cardlex needs Python 3.11 or later: name one with PYTHON=")'
	$(PYTHON) -m venv .venv
