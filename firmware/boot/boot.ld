/* The boot ROM. Its stack borrows the RAM just above the largest firmware image. */
INCLUDE memory.ld
ENTRY(_start)

SECTIONS {
  .text : {
    KEEP(*(.text.start))
    *(.text .text.*)
    *(.rodata .rodata.* .srodata .srodata.*)
    . = ALIGN(4);
  } > boot_rom
  .variables (NOLOAD) : { *(.data .data.* .sdata .sdata.* .sbss .sbss.* .bss .bss.*) } > ram
  stack_top = ORIGIN(ram) + flash_firmware_bytes + 8K;
  /DISCARD/ : { *(.eh_frame .eh_frame_hdr) }
}

ASSERT(SIZEOF(.variables) == 0, "The boot ROM keeps its variables on the stack")
