$(eval $(call suite,physics,$(ENGINE_LIB)))
