# `make install` and `make dist`. Both lay out one tree, which works wherever it is put.

PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
DIST_BOARDS ?= $(BOARDS)
DIST_NAME = voxbeam-$(VERSION)-linux-$(shell uname -m)
DIST_TREE = $(BUILD)/dist/$(DIST_NAME)
INSTALL_ROOT = $(call quoted,$(DESTDIR))$(call quoted,$(PREFIX))
BUILT_BOARDS = $(foreach board,$(BOARDS),$(if $(wildcard $(BUILD)/$(board)/voxbeam.*),$(board)))

# $(call lay_out,ROOT,BOARDS). The program finds the bitstreams from its own place.
define lay_out
$(Q)install -D -s $(VOXBEAM) $1/bin/voxbeam
$(Q)install -D -m 644 -t $1/share/voxbeam/firmware $(GAME_ELF) $(GAME_IMAGE)
$(Q)install -D -m 644 -t $1/share/voxbeam/scenes scenes/*
$(Q)rm -rf $1/share/voxbeam/sdk && cp -R $(SDK) $1/share/voxbeam/sdk && chmod -R a+rX $1/share/voxbeam/sdk
$(call install_library,$1)
$(Q)for board in $2; do \
    install -D -m 644 -t $1/share/voxbeam/$$board $(BUILD)/$$board/voxbeam.* || exit; done
$(Q)find README.md LICENSE docs -type f -exec install -D -m 644 {} $1/share/doc/voxbeam/{} ';'
endef

.PHONY: install uninstall dist

install: ## Install the program, the SDK and the bitstreams that are built, under PREFIX
	$(Q)$(SETUP) build
	$(Q)$(MAKE) $(call counted,all $(LIBRARY))
	$(call lay_out,$(INSTALL_ROOT),$(BUILT_BOARDS))
	$(Q)echo Installed $(INSTALL_ROOT)/bin/voxbeam. Bitstreams: $(or $(strip $(BUILT_BOARDS)),none)

uninstall: ## Remove them again
	$(Q)for part in bin/voxbeam share/voxbeam share/doc/voxbeam include/voxbeam.h lib/libvoxbeam.so \
	    lib/$(LIBRARY_NAME) lib/pkgconfig/voxbeam.pc; do rm -rf $(INSTALL_ROOT)/$$part; done

dist: ## Pack the program, the firmware and every board's bitstream, in build/dist
	$(Q)$(SETUP) build
	$(Q)$(MAKE) $(call counted,all $(LIBRARY))
	$(Q)for board in $(DIST_BOARDS); do $(MAKE) bitstream BOARD=$$board || exit; done
	$(Q)rm -rf $(DIST_TREE)
	$(call lay_out,$(DIST_TREE),$(DIST_BOARDS))
	$(Q)tools/archive_note.sh $(VOXBEAM) >$(DIST_TREE)/README.txt
	$(Q)tar -C $(BUILD)/dist --sort=name --owner=0 --group=0 -czf $(DIST_TREE).tar.gz $(DIST_NAME)
	$(Q)rm -rf $(DIST_TREE)
	$(Q)echo The archive is $(DIST_TREE).tar.gz
