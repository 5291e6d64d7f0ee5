$(eval $(call verilate,dvi_serialiser,rtl/board/ulx3s/dvi_serialiser.sv,--assert))
$(eval $(call suite,board,$(call verilated,dvi_serialiser)))
