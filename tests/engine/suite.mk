$(eval $(call suite,engine,$(ENGINE_LIB)))
