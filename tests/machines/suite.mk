$(eval $(call suite,machines,$(call objects,tests/physics/rig.cpp) $(HOST_LIB) $(ENGINE_LIB)))
