$(eval $(call suite,storage,$(HOST_LIB) $(ENGINE_LIB),$(VOXBEAM)))
