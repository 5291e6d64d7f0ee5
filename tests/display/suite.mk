$(eval $(call verilate,display_svga,rtl/display/display.sv,--assert))
$(eval $(call verilate,display_lcd33,rtl/display/display.sv,--assert -GRaster=1))
$(eval $(call verilate,display_lcd25,rtl/display/display.sv,--assert -GRaster=2))
$(eval $(call verilate,dvi_encoder,rtl/display/dvi_encoder.sv,--assert))
$(eval $(call verilate,tv,tests/display/tv_harness.sv,\
    --assert -y rtl/board/ecp5 -y rtl/board/common -v tests/netlist/ODDRX1F.sv))
$(call verilated,tv): $$(call board_modules,ecp5)
$(eval $(call suite,display,$(call verilated,display_svga display_lcd33 display_lcd25 dvi_encoder tv)))
