$(call objects,$(wildcard tests/export/*.cpp)): OPTIMIZE := -O0

EXPORT_HELPERS := $(call objects,$(addprefix tests/import/,desk.cpp makers.cpp minecraft_makers.cpp))
$(eval $(call suite,export,$(EXPORT_HELPERS) $(HOST_LIB) $(ENGINE_LIB),\
    $(VOXBEAM) $(VENV)/test.installed))
