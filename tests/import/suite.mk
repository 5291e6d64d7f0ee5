# The library as a user would install it, and the C example built against that.
STAGED := $(BUILD)/staged
$(STAGED)/lib/pkgconfig/voxbeam.pc: $(LIBRARY) host/volume/voxbeam.h host/volume/voxbeam.pc.in
	$(call say,INSTALL,$(STAGED))
	$(Q)$(MAKE) -s install-library DESTDIR= PREFIX=$(STAGED)

$(STAGED)/heightmap: examples/formats/heightmap.c
$(STAGED)/c_api_check: tests/import/c_api_check.c
$(STAGED)/heightmap $(STAGED)/c_api_check: $(STAGED)/lib/pkgconfig/voxbeam.pc
	$(call say,CC)
	$(Q)$(CC) -std=c99 -pedantic $(WARNINGS) $(filter %.c,$^) -o $@ \
	    $$(PKG_CONFIG_PATH=$(abspath $(STAGED))/lib/pkgconfig pkg-config --cflags --libs voxbeam)

IMPORT_MAKERS := $(addprefix tests/import/,makers.cpp minecraft_makers.cpp)
$(call objects,$(wildcard tests/import/*_test.cpp)): OPTIMIZE := -O0

$(eval $(call suite,import,$(call objects,examples/formats/points.cpp) $(HOST_LIB) $(ENGINE_LIB),\
    $(VOXBEAM) $(STAGED)/heightmap $(STAGED)/c_api_check))

$(BUILD)/tests/bench-import: $(call objects,tests/import/bench/main.cpp tests/import/bad_files.cpp \
    $(IMPORT_MAKERS) tests/support/process.cpp)
	$(call say,LINK)
	$(Q)$(CXX) $(LDFLAGS) $^ -llz4 -lz -lfmt -o $@

.PHONY: bench-import
bench-import: $(BUILD)/tests/bench-import $(VOXBEAM) ## Time the conversion of Minecraft regions
	$(Q)tools/setup.sh test
	$< $(VOXBEAM) $(ARGS)

# The pipeline under the sanitizers. Its readers also tell the fuzzer which paths they take.
IMPORT_FUZZ := $(BUILD)/obj/fuzz-import
IMPORT_SANITIZE := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
    -D_GLIBCXX_ASSERTIONS
IMPORT_FUZZED := $(patsubst %.cpp,$(IMPORT_FUZZ)/%.o,$(filter-out %/c_api.cpp,$(VOLUME_SOURCES)))
$(IMPORT_FUZZ)/host/volume/formats/%.o: TRACE_PATHS := -fsanitize-coverage=trace-pc

$(IMPORT_FUZZ)/%.o: %.cpp | $$(GENERATED_HEADERS)
	$(call say,CXX,$< with sanitizers)
	$(Q)$(CCACHE) $(CXX) $(HOST_CPPFLAGS) -Og -g1 $(IMPORT_SANITIZE) $(TRACE_PATHS) -MMD -MP -c $< -o $@

$(BUILD)/tests/fuzz-import: $(IMPORT_FUZZED) $(call objects,$(VOLUME_HELPERS) $(IMPORT_MAKERS) \
    $(addprefix tests/import/,fuzz_test.cpp desk.cpp mesh_makers.cpp)) $(TEST_SUPPORT) $(ENGINE_LIB) \
    $(call embedded,minecraft_blocks)
	$(call say,LINK)
	$(Q)$(CXX) $(IMPORT_SANITIZE) $^ $(VOLUME_LDLIBS) -o $@

.PHONY: fuzz-import
fuzz-import: $(BUILD)/tests/fuzz-import ## Fuzz the importers under the sanitizers
	$< '[fuzz]' $(ARGS)
