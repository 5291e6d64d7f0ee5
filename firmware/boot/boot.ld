/* The boot ROM. Its loader and its stack borrow the RAM just above the largest firmware image. */
INCLUDE memory.ld
ENTRY(_start)

SECTIONS {
  .text : {
    KEEP(*(.text.start))
    EXCLUDE_FILE(*loader.o) *(.text .text.*)
    *(.rodata .rodata.* .srodata .srodata.*)
    . = ALIGN(4);
  } > boot_rom
  .loader ORIGIN(ram) + flash_firmware_bytes : {
    loader_start = .;
    *loader.o(.text .text.*)
    loader_end = .;
  } > ram AT > boot_rom
  loader_in_rom = LOADADDR(.loader);
  .variables (NOLOAD) : { *(.data .data.* .sdata .sdata.* .sbss .sbss.* .bss .bss.*) } > ram
  stack_top = ALIGN(loader_end + 4K, 16);
  /DISCARD/ : { *(.eh_frame .eh_frame_hdr) }
}

ASSERT(SIZEOF(.variables) == 0, "The boot ROM keeps its variables on the stack")
