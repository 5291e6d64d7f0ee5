# What the other fragments share: generated sources, the C++ rules and the Python tools.

PYTHON ?= python3
# `make V=1` shows each command in full.
Q := $(if $(V),,@)
say = @printf '  %-9s %s\n' '$1' '$(or $2,$@)'; mkdir -p $(@D)
SETUP := tools/setup.sh
# A user's path as one word for the shell. Not every shell expands the ~ in NAME=~/path.
quoted = '$(subst ','\'',$(if $(filter ~/%,$(firstword $1)),$(HOME)$(patsubst ~/%,/%,$1),$1))'

# Sources include these as "gen/NAME". A fragment adds its own to GENERATED_HEADERS.
GENERATED_HEADERS := $(GEN)/regs.hpp

$(GEN)/regs.hpp $(GEN)/regs_pkg.sv $(GEN)/memory.ld $(GEN)/registers.md: \
    rtl/soc/memory_map.toml tools/memory_map.py
	$(call say,GENERATE)
	$(Q)$(PYTHON) tools/memory_map.py $< $@

.PHONY: docs
docs: $(GEN)/registers.md ## Bring docs/registers.md up to date with the memory map
	cp $< docs/registers.md

# Set CCACHE= to build without it.
CCACHE ?= $(shell command -v ccache)
WARNINGS := -Wall -Wextra -Wshadow -Werror
OPTIMIZE ?= -O2
# Debian 12 builds SystemC as C++17, and the library checks that its users agree.
HOST_CPPFLAGS = -std=c++20 -I. -I$(BUILD) -Ifirmware -DSC_CPLUSPLUS=201703L $(VERILATOR_CPPFLAGS)

objects = $(patsubst %.cpp,$(BUILD)/obj/%.o,$1)
sources_in = $(sort $(shell find $1 -name '*.cpp' 2>/dev/null))

$(BUILD)/obj/%.o: %.cpp | $$(GENERATED_HEADERS)
	$(call say,CXX,$<)
	$(Q)$(CCACHE) $(CXX) $(HOST_CPPFLAGS) $(WARNINGS) $(OPTIMIZE) $(CXXFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/lib/%.a:
	$(call say,AR)
	$(Q)rm -f $@ && $(AR) rcs $@ $^

# tools/requirements-NAME.txt is installed on first use; depend on $(VENV)/NAME.installed.
VENV ?= $(BUILD)/venv

$(VENV)/bin/python:
	$(call say,VENV,$(VENV))
	$(Q)$(PYTHON) -m venv $(VENV)

$(VENV)/%.installed: tools/requirements-%.txt | $(VENV)/bin/python
	$(call say,PIP,$<)
	$(Q)$(VENV)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	$(Q)touch $@
