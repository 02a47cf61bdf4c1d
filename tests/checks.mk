# The checks beyond `make test`, which docs/testing.md describes. The Makefile includes this file.

.PHONY: test-clang test-arm test-avx512 sanitize-threads soak fuzz fuzz-replays compare recordings

PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/tools/*.c))

$(PROGRAMS): %: %.o $(CORE:%.c=$(BUILD)/%.o)
	@$(CC) $(C_BASE) $(CFLAGS) $^ -o $@ -lm

-include $(PROGRAMS:=.d)

# --- The C suite, built in other ways ---

test-clang:
	$(MAKE) test-c CC=clang BUILD=build/clang

test-arm:
	NO_THREADS_AFTER_FORK=1 $(MAKE) test-c CC=aarch64-linux-gnu-gcc BUILD=build/arm \
		EMULATOR='qemu-aarch64 -L /usr/aarch64-linux-gnu'

# AVX-512 on a processor that has only AVX2. It needs SIMDe's headers (Debian: libsimde-dev).
test-avx512:
	$(MAKE) test-c BUILD=build/avx512 CFLAGS='-O1 -mavx2 -Wno-psabi'

build/avx512/%avx512.o build/avx512/%instruction_sets.o: \
	C_BASE += -include tests/support/emulated_avx512.h

# Only the pool's tests and the agreement tests start threads.
sanitize-threads:
	for only in pool_ agreement_; do \
		NO_THREADS_AFTER_FORK=1 TSAN_OPTIONS=halt_on_error=1 $(MAKE) test-c ONLY=$$only \
			CC=clang BUILD=build/tsan CFLAGS='-O1 -g -fsanitize=thread' || exit; \
	done

# --- Long runs ---

FRAMES ?= 1e10
SEED   ?= 0

soak:
	$(MAKE) build/soak/tests/tools/soak BUILD=build/soak CFLAGS='-O3 -g'
	build/soak/tests/tools/soak $(FRAMES) $(SEED)

READERS      ?= snapshot position arcade-maze munchkin-maze
FUZZ_SECONDS ?= 300
FUZZ_CFLAGS  := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/fuzz.o $(CORE:%.c=$(BUILD)/%.o)
	@$(CC) $(C_BASE) $(CFLAGS) -fsanitize=fuzzer $^ -o $@ -lm

# A finding lands where the suite will replay it.
fuzz:
	$(MAKE) build/fuzz/fuzzer CC=clang BUILD=build/fuzz CFLAGS='$(FUZZ_CFLAGS)'
	for reader in $(READERS); do \
		mkdir -p build/fuzz/$$reader && \
		READER=$$reader build/fuzz/fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=4096 \
			-timeout=20 -artifact_prefix=tests/fuzz/findings/$$reader- build/fuzz/$$reader || exit; \
	done

# Replays are read in Python, so this fuzzes a copy of the package whose extension is sanitized.
fuzz-replays: $(VENV)/.extra-test
	$(BIN)/python -m pip install -q atheris
	CC=clang CFLAGS='$(FUZZ_CFLAGS)' $(BIN)/python -m pip install -q --no-deps --upgrade \
		--config-settings=--build-option='build --build-base build/fuzz/python' \
		--target build/fuzz/package .
	mkdir -p build/fuzz/replay
	LD_PRELOAD="$$($(BIN)/python -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so" \
		ASAN_OPTIONS=detect_leaks=0 PYTHONPATH=build/fuzz/package:tests:tests/replay \
		$(BIN)/python tests/fuzz/replays.py -max_total_time=$(FUZZ_SECONDS) -max_len=4096 \
			-timeout=20 -artifact_prefix=build/fuzz/replay- build/fuzz/replay

# --- Full recordings, which are too large for the repository ---

compare: $(BUILD)/tests/tools/recording
	$(if $(RECORDING),,$(error name a full recording: make compare RECORDING=NAME.csv.gz))
	@gzip -dcf < '$(RECORDING)' | $< compare

recordings: $(BUILD)/tests/tools/recording
	$(if $(wildcard $(FROM)/*.csv.gz),,$(error name their directory: make recordings FROM=DIR))
	@for full in '$(FROM)'/*.csv.gz; do \
		gzip -dc "$$full" | $< compact > $(BUILD)/compact.txt || exit; \
		mv $(BUILD)/compact.txt "tests/recordings/$$(basename "$$full" .csv.gz).txt"; \
	done
