$(eval $(call suite,devices,$(HOST_LIB) $(ENGINE_LIB) $(RTL_MACHINE),$(VOXBEAM) $(DEVICE_EXAMPLES)))
