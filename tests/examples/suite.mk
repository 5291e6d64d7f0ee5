$(eval $(call suite,examples,$(call verilated,counter_screen)))
