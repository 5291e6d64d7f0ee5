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

# $(call precompiled_for,SOURCE) is the header that goes before it. The engine has none, because
# it must build with its own includes for the soft CPU, and Catch2's main() configures Catch2.
precompiled_for = $(strip $(if $(filter firmware/% tests/support/main.cpp,$1),,\
    $(if $(filter tests/%,$1),tests/support,tools)/precompiled.hpp))
precompiled_file = $(patsubst %,$(BUILD)/pch/%.gch,$(call precompiled_for,$1))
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
$(Q)$(CCACHE) $(CXX) $(HOST_CPPFLAGS) $(WARNINGS) $(OPTIMIZE) $(CXXFLAGS) -MMD -MP \
    $(call precompiled_flags,$(<:$(GEN)/%=%)) -c $< -o $@
endef

$(BUILD)/obj/%.o: %.cpp | $$(GENERATED_HEADERS) $$(call precompiled_file,$$*.cpp)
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

$(BUILD)/obj/%/joined.o: $(GEN)/%/joined.cpp | $$(GENERATED_HEADERS) $$(call precompiled_file,$$*/)
	$(call say,CXX,$(call joined_patterns,$*))
	$(compile) $(JOINED_FLAGS)
