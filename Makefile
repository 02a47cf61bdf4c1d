# `make run` and `make test` need only Python 3.14 or later, a C compiler and make.

# An interpreter that is named, as in `make test PYTHON=python3.15`, gets an environment of its own.
VENV   ?= .venv$(if $(filter command line,$(origin PYTHON)),-$(notdir $(PYTHON)))
# Otherwise it is the python3 of this directory, or the usual one if pyenv lacks .python-version's.
LOCATE := 'import sys; assert sys.version_info >= (3, 14); print(sys.executable)'
PYTHON ?= $(shell for d in . /; do cd $$d; python3 -c $(LOCATE) 2>/dev/null && break; done)
BIN    := $(VENV)/bin

C_FILES   := $(shell find csrc tests examples -name "*.[ch]")
EXTENSION := $(filter csrc/%,$(C_FILES)) setup.py pyproject.toml

.PHONY: run play test test-c test-python test-slow test-integration test-packaging test-lib
.PHONY: lib docs benchmark sanitize lint lint-python lint-c format clean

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

# Short real runs of each integration and example. Ray is kept in a network namespace, which takes
# `unshare` and `ip`.
test-integration: $(VENV)/.extra-integration
	$(BIN)/python -m pytest -q tests/integration
	$(BIN)/python -m pytest -q -m 'torch or jax'

# Installs the committed tree in each way that users can. PYTHONS lists further interpreters to try.
test-packaging:
	bash tests/installed/run.sh $(PYTHON) $(PYTHONS)

docs: $(VENV)/.extra-docs
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env docs build/docs
	@echo "The site is in build/docs/index.html"

# Rewrites the figures of docs/performance.md. TABLES='sizes limit' measures only those again.
benchmark: $(VENV)/.extra-benchmark
	$(BIN)/python -m benchmarks $(if $(TABLES),--tables $(TABLES))

# --- The virtual environment ---

$(BIN)/python:
	$(if $(PYTHON),,$(error pacenv needs Python 3.14 or later: name one, as in PYTHON=python3.15))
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

# --- The C suite, which needs no Python ---

BUILD  ?= build/c
CFLAGS ?= -O2 -g
C_BASE := -std=gnu11 -Wall -Wextra -Werror -ffp-contract=off -pthread -Icsrc
LIBRARY := $(filter-out csrc/python/%,$(filter csrc/%.c,$(C_FILES)))
CORE   := $(LIBRARY) $(wildcard tests/support/*.c)
SUITE  := $(patsubst %.c,$(BUILD)/%.o,$(CORE) $(wildcard tests/c/*.c))

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@$(CC) $(C_BASE) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/suite: $(SUITE)
	@$(CC) $(C_BASE) $(CFLAGS) $^ -o $@ -lm

# ONLY=text runs the tests whose names hold that text.
test-c: $(BUILD)/suite
	$(EMULATOR) $< $(ONLY)

sanitize:
	$(MAKE) test-c CC=clang BUILD=build/asan \
		CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

# --- The library for C programs (docs/c-library.md) ---

LIB         := build/lib
LIB_CFLAGS  ?= -O3
LIB_OBJECTS := $(LIBRARY:%.c=$(LIB)/%.o)
OBJCOPY     ?= objcopy
MACOS       := $(filter Darwin,$(shell uname))
SHARED      := $(LIB)/libpacenv.$(if $(MACOS),dylib,so)

lib: $(LIB)/libpacenv.a $(SHARED)

# Warnings are no errors here, so that a user's newer compiler can still build it.
$(LIB)/%.o: %.c
	@mkdir -p $(@D)
	@$(CC) $(filter-out -Werror,$(C_BASE)) $(LIB_CFLAGS) -fPIC -fvisibility=hidden -MMD -MP -c $< -o $@

# Joined into one object, the hidden symbols can become local, and so never clash with a program's.
# Apple's linker makes them local by itself.
$(LIB)/libpacenv.a: $(LIB_OBJECTS)
	@$(CC) -r -nostdlib $^ -o $(LIB)/pacenv.o
	$(if $(MACOS),,$(OBJCOPY) --localize-hidden $(LIB)/pacenv.o)
	$(AR) rcs $@ $(LIB)/pacenv.o

$(SHARED): $(LIB_OBJECTS)
	@$(CC) -shared -pthread $^ -o $@ -lm

$(LIB)/batch: examples/batch.c $(LIB)/libpacenv.a
	$(CC) -O2 $^ -Icsrc -pthread -lm -o $@

test-lib: lib $(LIB)/batch
	CC='$(CC)' bash tests/installed/library.sh $(LIB)

-include $(SUITE:.o=.d) $(LIB_OBJECTS:.o=.d)
include tests/checks.mk

# --- Style ---

PYTHON_HEADERS = $(shell $(BIN)/python -c 'import numpy, sysconfig; \
	print("-isystem", numpy.get_include(), "-isystem", sysconfig.get_path("include"))')

lint: lint-python lint-c

lint-python: $(VENV)/.extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-c: $(VENV)/.extra-lint
	clang-format --dry-run --Werror $(C_FILES)
	echo $(filter %.c,$(C_FILES)) | xargs -n 1 | \
		xargs -P 2 -I {} clang-tidy --quiet {} -- $(C_BASE) $(PYTHON_HEADERS)

format: $(VENV)/.extra-lint
	$(BIN)/ruff format .
	clang-format -i $(C_FILES)

clean:
	rm -rf build dist *.egg-info pacenv/*.so $(VENV)
