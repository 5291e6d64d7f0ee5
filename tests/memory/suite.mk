$(eval $(call verilate,memory16,rtl/memory/memory_system.sv,--assert))
$(eval $(call verilate,memory32,rtl/memory/memory_system.sv,--assert \
    -GRowBits=11 -GColumnBits=8 -GDataBits=32))
$(eval $(call verilate,queues,tests/memory/queues.sv,--assert))
$(eval $(call suite,memory,$(call verilated,memory16 memory32 queues)))
