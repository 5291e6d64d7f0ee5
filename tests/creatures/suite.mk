creatures_helpers := $(call objects,tests/physics/rig.cpp tests/import/makers.cpp)
$(eval $(call suite,creatures,$(creatures_helpers) $(HOST_LIB) $(ENGINE_LIB),$(VOXBEAM)))
