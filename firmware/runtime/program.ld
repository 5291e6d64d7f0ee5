/* A program that runs in RAM: code and data, its stack, and then the heap or whatever it lays out. */
INCLUDE memory.ld
ENTRY(_start)
EXTERN(_start unpacker memset)  /* so that memory.cpp is found before the C library */

SECTIONS {
  /* The instruction cache is direct-mapped, so code that runs by turns lies together: what spreads a
     signal, the library's std::countr_zero and its prologues, [[gnu::hot]] functions, what moves the game's free
     blocks, what patches the window, what samples the landscape, what carves caves, what spreads
     light, and what bounces it. */
  .text : {
    KEEP(*(.text.start))
    *(.text.wires)
    *:_ctzsi2.o(.text) *:save-restore.o(.text) *(.text.hot .text.hot.*)
    *(.text.bodies)
    *(.text.patches)
    *(.text.land)
    *(.text.caves)
    *(.text.light)
    *(.text.bounce)
    *(.text .text.*)
    KEEP(*(.unpacker))
  } > ram
  .rodata : { *(.rodata .rodata.*) } > ram
  /* Newer versions of picolibc take the first two lists as one, and add to the third. */
  .init_array : ALIGN(4) {
    __bothinit_array_start = .;
    __preinit_array_start = .;
    KEEP(*(.preinit_array))
    __preinit_array_end = .;
    __init_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
    KEEP(*(.init_array))
    __init_array_end = .;
    __bothinit_array_end = .;
    __fini_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*)))
    KEEP(*(.fini_array))
    KEEP(*(.fini_array_*))
    __fini_array_end = .;
  } > ram
  .data : ALIGN(16) {
    *(.data .data.*)
    __global_pointer$ = . + 0x800;
    *(.srodata .srodata.* .sdata .sdata.*)
    . = ALIGN(16);
  } > ram
  /* There is one thread, which uses the image's own copy. */
  .tdata : ALIGN(16) { *(.tdata .tdata.* .tbss .tbss.* .tcommon) } > ram
  tls_start = ADDR(.tdata);
  .bss (NOLOAD) : ALIGN(16) {
    bss_start = .;
    *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN(16);
    bss_end = .;
  } > ram
  .stack (NOLOAD) : ALIGN(16) {
    . += DEFINED(stack_bytes) ? ALIGN(stack_bytes, 16) : 64K;
    stack_top = .;
  } > ram
  free_ram_start = .;
  /DISCARD/ : { *(.eh_frame .eh_frame_hdr) }
}
