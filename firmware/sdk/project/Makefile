# `make` builds build/main.elf from every source in this folder.
CXXFLAGS = -O2 -g -Wall -Wextra
CFLAGS = -O2 -g -Wall -Wextra

include sdk/voxbeam.mk

sdk/voxbeam.mk:
	$(error The link 'sdk' leads nowhere. Run 'voxbeam init .' to renew it)
