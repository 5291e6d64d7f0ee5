# Puts a known value in a register, and never ends.
  .option norvc  # so that only the header says what it was built for
  .globl _start
_start:
  li a0, 0xc0ffee42
spin:
  j spin
