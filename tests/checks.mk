# The checks beyond `make test`, which docs/testing.md describes. The Makefile includes this file.

.PHONY: compare recordings

PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/tools/*.c))

$(PROGRAMS): %: %.o $(CORE:%.c=$(BUILD)/%.o)
	@$(CC) $(C_BASE) $(CFLAGS) $^ -o $@ -lm

-include $(PROGRAMS:=.d)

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
