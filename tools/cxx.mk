# How C++ is compiled for the host.

# Set CCACHE= to build without it.
CCACHE ?= $(shell command -v ccache)
WARNINGS := -Wall -Wextra -Wshadow -Werror
OPTIMIZE ?= -O2
# The engine takes its zlib decoder from stb, which is one portable header.
ENGINE_CPPFLAGS = -Ifirmware $(STB_CPPFLAGS)
STB_CPPFLAGS = $(eval STB_CPPFLAGS := \
    $$(patsubst -I%,-isystem %,$$(shell pkg-config --cflags-only-I stb)))$(STB_CPPFLAGS)
# Debian 12 builds SystemC as C++17, and the library checks that its users agree.
HOST_CPPFLAGS = $(LANGUAGE) -I$(BUILD) $(ENGINE_CPPFLAGS) -DSC_CPLUSPLUS=201703L $(VERILATOR_CPPFLAGS)
# A precompiled header must agree in these. Some objects go into a shared library too.
LANGUAGE := -std=c++20 -I. -fPIC -fno-semantic-interposition

objects = $(patsubst %.cpp,$(BUILD)/obj/%.o,$1)
sources_in = $(sort $(shell find $1 -name '*.cpp' 2>/dev/null))

# The tests share a precompiled header, but for Catch2's main(), which configures Catch2. GCC 12
# crashes on one that was compiled at another level of optimisation.
TESTS_HEADER := $(BUILD)/pch/tests/support/precompiled.hpp
uses_tests_header = $(filter-out tests/support/main.cpp,$(filter tests/%,$1))
precompiled_flags = $(and $(call uses_tests_header,$1),$(filter -O1,$(OPTIMIZE)),-include $(TESTS_HEADER))
export CCACHE_SLOPPINESS := pch_defines,time_macros

# A compiler that cannot use the .gch file reads the copy beside it.
$(TESTS_HEADER).gch: tests/support/precompiled.hpp tools/precompiled.hpp
	$(call say,CXX,$<)
	$(Q)cp $< $(TESTS_HEADER)
	$(Q)$(CXX) $(LANGUAGE) -O1 $(CXXFLAGS) -x c++-header $< -o $@

# GCC spends a fifth of its time on collecting its garbage, unless it may keep this many KiB.
FEW_COLLECTIONS := --param ggc-min-heapsize=1000000

define compile
$(Q)$(CCACHE) $(CXX) $(HOST_CPPFLAGS) $(WARNINGS) $(OPTIMIZE) $(FEW_COLLECTIONS) $(CXXFLAGS) -MMD -MP \
    $(call precompiled_flags,$<) -c $< -o $@
endef

$(BUILD)/obj/%.o: %.cpp | $$(GENERATED_HEADERS) $$(if $$(call uses_tests_header,$$*.cpp),$(TESTS_HEADER).gch)
	$(call say,CXX,$<)
	$(compile)

$(BUILD)/lib/%.a:
	$(call say,AR)
	$(Q)rm -f $@ && $(AR) rcs $@ $^

# $(call joined,SOURCES) is like `objects`, but the sources of each folder are compiled as one. That
# takes a third of the time, since they share their headers and templates. No two files in a folder
# may then have private things of the same name. Those in COMPILED_APART stay out.
COMPILED_APART :=
joined = $(call objects,$(filter $(COMPILED_APART),$1)) \
    $(patsubst %,$(BUILD)/obj/%joined.o,$(sort $(foreach folder,\
        $(dir $(filter-out $(COMPILED_APART),$1)),$(or $($(folder)JOINS),$(folder)))))

# $(call join_folders,FIRST,OTHERS) makes one group of several small folders, since each group costs
# two or three seconds whatever it holds. It must come before `joined` is expanded.
join_folders = $(foreach folder,$2,$(eval $(folder)/JOINS := $1/))$(eval $1/JOINED_BY := $2)
joined_patterns = $(patsubst %,%/*.cpp,$1 $($1/JOINED_BY))

# GCC would take each included source for a header, where private types are suspect.
JOINED_FLAGS := -Wno-subobject-linkage

.PRECIOUS: $(GEN)/%/joined.cpp
print_includes = printf '\#include "%s"\n' \
    $(filter-out $(COMPILED_APART),$(sort $(wildcard $(call joined_patterns,$*))))
$(GEN)/%/joined.cpp: always
	$(call write_output,$(print_includes))

$(BUILD)/obj/%/joined.o: $(GEN)/%/joined.cpp | $$(GENERATED_HEADERS)
	$(call say,CXX,$(call joined_patterns,$*))
	$(compile) $(JOINED_FLAGS)
