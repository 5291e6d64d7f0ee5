/* A program that runs in RAM: code and data, its stack, and then memory that is its own to lay out. */
INCLUDE memory.ld
ENTRY(_start)

SECTIONS {
  /* The instruction cache is direct-mapped, so code that runs by turns lies together: [[gnu::hot]]
     functions with the library's std::countr_zero, what moves the game's free blocks, and what
     samples the landscape. */
  .text : {
    KEEP(*(.text.start))
    *(.text.hot .text.hot.*) *:_ctzsi2.o(.text)
    *(.text.bodies)
    *(.text.land)
    *(.text .text.*)
  } > ram
  .rodata : { *(.rodata .rodata.*) } > ram
  .init_array : { KEEP(*(.init_array .init_array.* .ctors .ctors.*)) } > ram
  .data : ALIGN(16) {
    *(.data .data.*)
    __global_pointer$ = . + 0x800;
    *(.srodata .srodata.* .sdata .sdata.*)
    . = ALIGN(16);
  } > ram
  .bss (NOLOAD) : ALIGN(16) {
    bss_start = .;
    *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN(16);
    bss_end = .;
  } > ram
  .stack (NOLOAD) : ALIGN(16) {
    . += 64K;
    stack_top = .;
  } > ram
  free_ram_start = .;
  /DISCARD/ : { *(.eh_frame .eh_frame_hdr) }
}

ASSERT(SIZEOF(.init_array) == 0, "No constructor runs before main: make the object constinit")
