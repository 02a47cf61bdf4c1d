# `make run` and `make test` need only Python 3.11+, a C compiler and make.

PYTHON ?= python3
VENV   ?= .venv
BIN    := $(VENV)/bin

C_FILES   := $(shell find csrc tests examples -name "*.[ch]")
EXTENSION := $(filter csrc/%,$(C_FILES)) setup.py pyproject.toml

.PHONY: run play test test-c test-python test-slow test-integration test-packaging
.PHONY: benchmark sanitize lint format clean

run: $(VENV)/.installed
	$(BIN)/python examples/random_agent.py

play: $(VENV)/.extra-viewer
	$(BIN)/pacenv play

test: test-c
	$(MAKE) test-python

test-python: $(VENV)/.extra-test
	$(BIN)/python -m pytest -q

test-slow: $(VENV)/.extra-test
	$(BIN)/python -m pytest -q -m slow

# Short real runs of each integration and example. TORCH is installed first, to choose its build.
# Ray is kept in a network namespace, which takes `unshare` and `ip`.
TORCH ?= torch

test-integration: $(VENV)/.installed
	$(BIN)/python -m pip install -q $(TORCH)
	$(BIN)/python -m pip install -q -e '.[test,train,sb3,torchrl,ray]'
	$(BIN)/python -m pytest -q tests/integration
	$(BIN)/python -m pytest -q -m torch

# Installs the committed tree in each way that users can. PYTHONS lists further interpreters to try.
test-packaging:
	bash tests/installed/run.sh $(PYTHON) $(PYTHONS)

# Rewrites the figures of docs/performance.md. TABLES='sizes limit' measures only those again.
benchmark: $(VENV)/.installed
	$(BIN)/python -m pip install -q $(TORCH)
	$(BIN)/python -m pip install -q -e '.[benchmark]'
	$(BIN)/python -m benchmarks $(if $(TABLES),--tables $(TABLES))

# --- The virtual environment ---

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: $(EXTENSION) | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

# Installing an extra builds the extension too.
$(VENV)/.extra-%: $(EXTENSION) | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[$*]'
	touch $@ $(VENV)/.installed

# The linters need no new build after each edit.
$(VENV)/.extra-lint: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[lint]'
	touch $@ $(VENV)/.installed

# --- The C suite, which needs no Python. ONLY=text runs the tests whose names hold that text. ---

BUILD  ?= build/c
CFLAGS ?= -O2 -g
C_BASE := -std=gnu11 -Wall -Wextra -Werror -ffp-contract=off -pthread -Icsrc
LIBRARY := $(filter-out csrc/python/%,$(filter csrc/%.c,$(C_FILES)))
CORE   := $(LIBRARY) $(wildcard tests/support/*.c)
SUITE  := $(patsubst %.c,$(BUILD)/%.o,$(CORE) $(wildcard tests/c/*.c))

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@$(CC) $(C_BASE) $(CFLAGS) -MMD -c $< -o $@

$(BUILD)/suite: $(SUITE)
	@$(CC) $(C_BASE) $(CFLAGS) $^ -o $@ -lm

test-c: $(BUILD)/suite
	$(EMULATOR) $< $(ONLY)

sanitize:
	$(MAKE) test-c CC=clang BUILD=build/asan \
		CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

-include $(SUITE:.o=.d)
include tests/checks.mk

# --- Style ---

PYTHON_HEADERS = $(shell $(BIN)/python -c 'import numpy, sysconfig; \
	print("-isystem", numpy.get_include(), "-isystem", sysconfig.get_path("include"))')

lint: $(VENV)/.extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	clang-format --dry-run --Werror $(C_FILES)
	echo $(filter %.c,$(C_FILES)) | xargs -n 1 | \
		xargs -P 2 -I {} clang-tidy --quiet {} -- $(C_BASE) $(PYTHON_HEADERS)

format: $(VENV)/.extra-lint
	$(BIN)/ruff format .
	clang-format -i $(C_FILES)

clean:
	rm -rf build dist *.egg-info pacenv/*.so $(VENV)
