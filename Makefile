# Each target first installs what it needs into .venv. ARGS goes to the command that it runs.
PYTHON ?= python3
BIN := .venv/bin
OLDEST := build/oldest

.PHONY: run test quick thorough installed oldest lint weights fairness results

run: .venv/.has-run
	@$(BIN)/talus run $(ARGS)

test: .venv/.has-test
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

thorough: .venv/.has-test
	$(BIN)/python -m pytest -n auto --dist worksteal -m thorough $(ARGS)

quick: .venv/.has-test
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not slow and not thorough" $(ARGS)

# The build that users get: from a wheel, outside the checkout, and without bounds checks.
installed: .venv/.has-test
	$(BIN)/python -m pytest tests/test_install.py -m "" $(ARGS)

# The tests again, in an environment of their own with exactly the lower bounds of pyproject.toml.
oldest: $(OLDEST)/.has-test
	$(OLDEST)/bin/python -m pytest -n auto --dist worksteal $(ARGS)

weights: .venv/.has-run
	$(BIN)/python -m scripts.regenerate $(ARGS)

fairness: .venv/.has-run
	$(BIN)/python -m scripts.fairness $(ARGS)

results: .venv/.has-run
	$(BIN)/python -m scripts.publish $(ARGS)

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

$(OLDEST)/.has-test: pyproject.toml scripts/lower_bounds.py .venv/.created
	@echo "Installing Talus and the oldest versions of its dependencies into $(OLDEST)" >&2
	@$(BIN)/python -m venv --clear $(OLDEST) >&2
	@$(BIN)/python scripts/lower_bounds.py >$(OLDEST)/constraints.txt
	@$(OLDEST)/bin/python -m pip install --quiet --disable-pip-version-check \
		--constraint $(OLDEST)/constraints.txt --editable ".[test]" >&2
	@touch $@

.venv/.created:
	@"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		found=$$("$(PYTHON)" --version 2>&1) || found="not found"; \
		echo "Talus needs Python 3.11 or newer, and $(PYTHON) is $$found." >&2; \
		echo "Name another, e.g. make $(MAKECMDGOALS) PYTHON=python3.12" >&2; \
		exit 1; }
	@"$(PYTHON)" -m venv .venv >&2
	@touch $@
