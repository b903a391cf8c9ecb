# Each target first installs what it needs into .venv. ARGS goes to the command that it runs.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test quick lint weights

run: .venv/.has-run
	@$(BIN)/talus run $(ARGS)

test: .venv/.has-test
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

quick: .venv/.has-test
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not slow" $(ARGS)

weights: .venv/.has-run
	$(BIN)/python -m scripts.regenerate $(ARGS)

lint: .venv/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Set-up reports on standard error, so that `make run ARGS=--json` prints only JSON.
.venv/.has-run: pyproject.toml .venv/.created
	@echo "Installing Talus into .venv" >&2
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable . >&2
	@touch $@

.venv/.has-test .venv/.has-dev: .venv/.has-%: pyproject.toml .venv/.created
	@echo "Installing Talus and its $* tools into .venv" >&2
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]" >&2
	@touch $@ .venv/.has-run

.venv/.created:
	@"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		found=$$("$(PYTHON)" --version 2>&1) || found="not found"; \
		echo "Talus needs Python 3.11 or newer, and $(PYTHON) is $$found." >&2; \
		echo "Name another, e.g. make $(MAKECMDGOALS) PYTHON=python3.12" >&2; \
		exit 1; }
	@"$(PYTHON)" -m venv .venv >&2
	@touch $@
