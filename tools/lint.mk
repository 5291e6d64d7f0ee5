# Every linter. clang-tidy is slow, so it checks again only the files that a change reaches.

SOURCE_FOLDERS := $(wildcard examples firmware host rtl sim tests tools)
files_named = $(sort $(shell find $(SOURCE_FOLDERS) $(patsubst %,-name '%' -o,$1) -false))

CXX_FILES = $(call files_named,*.cpp *.hpp *.c *.h)
PYTHON_FILES = $(call files_named,*.py)
# Built for the soft CPU alone; the engine is checked as the host builds it.
TARGET_SOURCES = $(filter-out firmware/engine/%,$(call sources_in,firmware)) \
    $(call sources_in,$(wildcard tests/*/programs) examples/crash examples/devices examples/ray)
HOST_SOURCES = $(filter-out $(TARGET_SOURCES) $(UNTIDIED_SOURCES),$(call files_named,*.cpp))

# Debian 12 and 13 both have this one. Other versions lay code out otherwise, and an older clang-tidy
# takes three times as long.
LLVM_VERSION := $(if $(shell command -v clang-tidy-22),-22)

.PHONY: lint lint-rtl lint-format lint-layers lint-tidy lint-scripts lint-docs format

lint: ## Run every linter
	$(Q)tools/setup.sh build lint
	$(Q)$(MAKE) lint-rtl lint-format lint-layers lint-scripts lint-docs lint-tidy

format: $(VENV)/lint.installed ## Lay out the C++ and Python sources
	$(Q)clang-format$(LLVM_VERSION) -i $(CXX_FILES)
	$(Q)$(VENV)/bin/ruff format --quiet $(PYTHON_FILES)

# Each board is linted whole, with its own parameters.
lint-rtl: $(BOARDS:%=lint-board-%) lint-tv

.PHONY: lint-tv
lint-tv: $$(RTL_PACKAGES) $$(RTL_MODULES)
	$(Q)$(MAKE) BOARD=icepi-zero RASTER=tv lint-this-board

lint-board-%: $$(RTL_PACKAGES) $$(RTL_MODULES)
	$(Q)$(MAKE) BOARD=$* lint-this-board

# A check of parameters is a generate block that holds only an $error, and needs no name. Verilator
# asks for one from 5.014 on, and before that refuses the waiver.
UNNAMED_CHECKS = $(if $(filter 5.00% 5.010 5.012,$(word 2,$(shell $(VERILATOR) --version))),,-Wno-GENUNNAMED)

.PHONY: lint-this-board
lint-this-board:
	$(call say,VERILATOR,$(TOP) for $(BOARD))
	$(Q)$(VERILATOR) --lint-only -Wall $(UNNAMED_CHECKS) $(LINT_FLAGS) --top-module $(TOP) \
	    $(TOP_PARAMETERS:%=-G%) $(BOARD_FOLDERS:%=-y %) $(TECH_MACROS) \
	    $(addprefix -y ,$(filter-out $(UNLINTED_FOLDERS),$(TECH_FOLDERS))) $(VERILATOR_SOURCES) \
	    $(TOP_SOURCES) $(PRIMITIVES:%=-v %)

lint-format:
	$(call say,FORMAT,C++)
	$(Q)clang-format$(LLVM_VERSION) --dry-run -Werror $(CXX_FILES)

lint-layers:
	$(call say,LINT,layers)
	$(Q)$(PYTHON) tools/check_layers.py

lint-scripts: $(VENV)/lint.installed
	$(call say,LINT,scripts)
	$(Q)shellcheck .ci/run $(call files_named,*.sh)
	$(Q)$(VENV)/bin/ruff check --quiet $(PYTHON_FILES)
	$(Q)$(VENV)/bin/ruff format --quiet --check $(PYTHON_FILES)
	$(Q)for folder in $(sort $(dir $(filter-out tests/%,$(PYTHON_FILES)))); do \
	    $(VENV)/bin/mypy --no-error-summary $$folder*.py || exit; done

lint-docs: $(GEN)/registers.md
	$(Q)cmp -s $< docs/reference/registers.md || { echo "docs/reference/registers.md is stale: run 'make docs'"; exit 1; }

# GCC judges the warnings. The second flag silences clang's count of those in system headers.
TIDY_FLAGS := -w -fno-caret-diagnostics
TIDY := clang-tidy$(LLVM_VERSION) --quiet

# $(call precompiled_for,SOURCE) is the header that goes before it. The engine has none, because it
# must build with its own includes for the soft CPU.
precompiled_for = $(if $(call uses_tests_header,$1),tests/support/precompiled.hpp,$(if \
    $(filter firmware/% tests/%,$1),,tools/precompiled.hpp))

.PRECIOUS: $(BUILD)/lint/%.hpp.pch
$(BUILD)/lint/%.hpp.pch: %.hpp tools/precompiled.hpp
	$(call say,CLANG,$<)
	$(Q)clang++$(LLVM_VERSION) $(LANGUAGE) -w -fpch-instantiate-templates -x c++-header $< -o $@

lint-tidy: $$(patsubst %.cpp,$(BUILD)/lint/host/%.ok,$$(HOST_SOURCES)) \
    $$(patsubst %.cpp,$(BUILD)/lint/rv32/%.ok,$$(TARGET_SOURCES))

# The build joins these folders' sources, so here each is checked alone and lists its own headers.
is_joined = $(filter-out sim/rtl/%,$(filter firmware/% host/% sim/%,$1))
list_headers = -MM -MP -MT $@ -MF $(@:.ok=.d) $<
$(BUILD)/lint/host/%.ok: $$(if $$(call is_joined,$$*),$$*.cpp,$(BUILD)/obj/$$*.o) .clang-tidy \
    $$(addprefix $(BUILD)/lint/,$$(addsuffix .pch,$$(call precompiled_for,$$*.cpp))) \
    | $$(GENERATED_HEADERS)
	$(call say,TIDY,$*.cpp)
	$(Q)$(if $(call is_joined,$*),$(CXX) $(HOST_CPPFLAGS) $(list_headers))
	$(Q)$(TIDY) $*.cpp -- $(HOST_CPPFLAGS) $(TIDY_FLAGS) \
	    $(patsubst %,-include-pch %,$(filter %.pch,$^))
	$(Q)touch $@

$(BUILD)/lint/rv32/%.ok: %.cpp .clang-tidy | $$(GENERATED_HEADERS)
	$(call say,TIDY,$*.cpp)
	$(Q)$(RV_CXX) $(RV_ARCH) -std=gnu++20 $(RV_CPPFLAGS) $(list_headers)
	$(Q)$(TIDY) $*.cpp -- --target=riscv32 -march=rv32im -std=gnu++20 -fno-exceptions \
	    $(TIDY_FLAGS) $(RV_CPPFLAGS) -isystem /usr/lib/picolibc/riscv64-unknown-elf/include
	$(Q)touch $@
