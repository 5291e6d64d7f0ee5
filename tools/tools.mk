# What the other fragments share: generated sources, the C++ rules and the Python tools.

PYTHON ?= python3
# `make V=1` shows each command in full.
Q := $(if $(V),,@)
say = @printf '  %-9s %s\n' '$1' '$(or $2,$@)'; mkdir -p $(@D)
SETUP := tools/setup.sh
# A user's path as one word for the shell. Not every shell expands the ~ in NAME=~/path.
quoted = '$(subst ','\'',$(if $(filter ~/%,$(firstword $1)),$(HOME)$(patsubst ~/%,/%,$1),$1))'

# Writes $(SETTING) to the target if it differs, so that a setting counts as a source.
write_setting = @mkdir -p $(@D); echo '$(SETTING)' | cmp -s - $@ || echo '$(SETTING)' >$@

# Sources include these as "gen/NAME". A fragment adds its own to GENERATED_HEADERS.
GENERATED_HEADERS := $(GEN)/regs.hpp $(GEN)/devices.hpp

$(addprefix $(GEN)/,regs.hpp regs_pkg.sv devices.hpp standalone_devices.sv watched_registers.txt \
    memory.ld registers.md): rtl/soc/memory_map.toml tools/memory_map.py
	$(call say,GENERATE)
	$(Q)$(PYTHON) tools/memory_map.py $< $@

.PHONY: docs
docs: $(GEN)/registers.md ## Bring docs/reference/registers.md up to date with the memory map
	cp $< docs/reference/registers.md

# Set CCACHE= to build without it.
CCACHE ?= $(shell command -v ccache)
WARNINGS := -Wall -Wextra -Wshadow -Werror
OPTIMIZE ?= -O2
# Debian 12 builds SystemC as C++17, and the library checks that its users agree.
HOST_CPPFLAGS = $(LANGUAGE) -I$(BUILD) -Ifirmware -DSC_CPLUSPLUS=201703L $(VERILATOR_CPPFLAGS)
# A precompiled header must agree in these. Some objects go into a shared library too.
LANGUAGE := -std=c++20 -I. -fPIC -fno-semantic-interposition

objects = $(patsubst %.cpp,$(BUILD)/obj/%.o,$1)
sources_in = $(sort $(shell find $1 -name '*.cpp' 2>/dev/null))

# $(call precompiled_for,SOURCE) is the header that goes before it. The engine has none, because
# it must build with its own includes for the soft CPU, and Catch2's main() configures Catch2.
precompiled_for = $(strip $(if $(filter firmware/% tests/support/main.cpp,$1),,\
    $(if $(filter tests/%,$1),tests/support,tools)/precompiled.hpp))
export CCACHE_SLOPPINESS := pch_defines,time_macros

# GCC 12 crashes on a header that was compiled at another level of optimisation.
usual_level = $(if $(filter tests/%,$1),-O1,$(USUAL_OPTIMIZE))
USUAL_OPTIMIZE := $(OPTIMIZE)
precompiled_flags = $(if $(filter $(call usual_level,$1),$(OPTIMIZE)),\
    $(patsubst %,-include $(BUILD)/pch/%,$(call precompiled_for,$1)))

# A compiler that cannot use the .gch file reads the copy beside it.
.PRECIOUS: $(BUILD)/pch/%.hpp.gch
$(BUILD)/pch/%.hpp.gch: %.hpp tools/precompiled.hpp
	$(call say,CXX,$<)
	$(Q)cp $< $(basename $@)
	$(Q)$(CXX) $(LANGUAGE) $(call usual_level,$<) $(CXXFLAGS) -x c++-header $< -o $@

define compile
$(call say,CXX,$<)
$(Q)$(CCACHE) $(CXX) $(HOST_CPPFLAGS) $(WARNINGS) $(OPTIMIZE) $(CXXFLAGS) -MMD -MP \
    $(call precompiled_flags,$<) -c $< -o $@
endef

$(BUILD)/obj/%.o: %.cpp | $$(GENERATED_HEADERS) \
    $$(addprefix $(BUILD)/pch/,$$(addsuffix .gch,$$(call precompiled_for,$$*.cpp)))
	$(compile)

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
