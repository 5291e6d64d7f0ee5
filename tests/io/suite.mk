$(eval $(call verilate,peripherals,rtl/soc/peripherals.sv,--assert -GLanes=3 -GUsbSockets=2))
$(eval $(call suite,io,$(call verilated,peripherals) $(ENGINE_LIB),$(GAME_IMAGE) $(BOOT_BINARY)))
