# What the other fragments share: messages, generated sources and the Python tools.

PYTHON ?= python3
# `make V=1` shows each command in full.
Q := $(if $(V),,@)
say = @printf '%s  %-9s %s\n' '$(progress)' '$1' '$(or $2,$@)'; mkdir -p $(@D)
SETUP := tools/setup.sh

# `$(MAKE) $(call counted,TARGETS)` numbers the steps as [3/120]. A dry run finds how many there are.
counted = $1 STEPS=$$($(MAKE) -n -i COUNTING=1 $1 2>/dev/null | grep -c "^printf '%s  ")
STEPS_BEGUN :=
progress = $(if $(STEPS),$(eval STEPS_BEGUN += 1)[$(words $(STEPS_BEGUN))/$(STEPS)])

# A user's path as one word for the shell. Not every shell expands the ~ in NAME=~/path.
quoted = '$(subst ','\'',$(if $(filter ~/%,$(firstword $1)),$(HOME)$(patsubst ~/%,/%,$1),$1))'

# Writes $(SETTING) to the target if it differs, so that a setting counts as a source.
write_setting = $(call write_output,echo '$(SETTING)')
# The same for what a command prints. It runs while steps are counted too, or all that follows from
# the target would count.
write_output = $(if $(COUNTING),+)@mkdir -p $(@D); $1 | cmp -s - $@ || $1 >$@

# Sources include these as "gen/NAME". A fragment adds its own to GENERATED_HEADERS.
GENERATED_HEADERS := $(GEN)/regs.hpp $(GEN)/devices.hpp

$(addprefix $(GEN)/,regs.hpp regs_pkg.sv devices.hpp standalone_devices.sv watched_registers.txt \
    memory.ld registers.md): rtl/soc/memory_map.toml tools/memory_map.py
	$(call say,GENERATE)
	$(Q)$(PYTHON) tools/memory_map.py $< $@

.PHONY: docs
docs: $(GEN)/registers.md ## Bring docs/reference/registers.md up to date with the memory map
	cp $< docs/reference/registers.md

# tools/requirements-NAME.txt is installed on first use; depend on $(VENV)/NAME.installed.
VENV ?= $(BUILD)/venv

$(VENV)/bin/python:
	$(call say,VENV,$(VENV))
	$(Q)$(PYTHON) -m venv $(VENV)

$(VENV)/%.installed: tools/requirements-%.txt | $(VENV)/bin/python
	$(call say,PIP,$<)
	$(Q)$(VENV)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	$(Q)touch $@
