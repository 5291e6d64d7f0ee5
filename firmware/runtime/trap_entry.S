# Calls trap_handler(mcause, mepc, mtval) and goes on at the address that it returns, with every
# register as it was. The handler has a stack of its own and sets gp afresh, since either may be
# what is broken.

#define CALLER_SAVED 1, 5, 6, 7, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29, 30, 31
#define OTHERS 3, 4, 8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27

  .macro for_each access, numbers:vararg
  .irp number, \numbers
  \access x\number, 4 * \number(sp)
  .endr
  .endm

  .text
  .globl set_trap_vector
set_trap_vector:
  la t0, interrupted_registers
  csrw mscratch, t0
  la t0, trap_entry
  csrw mtvec, t0
  ret

trap_entry:
  csrrw sp, mscratch, sp
  for_each sw, CALLER_SAVED, OTHERS
  csrr a0, mscratch
  sw a0, 4 * 2(sp)
  csrr a0, mcause
  csrr a1, mepc
  sw a1, 0(sp)
  csrr a2, mtval
  .option push
  .option norelax
  la gp, __global_pointer$
  .option pop
  lw t1, trap_handler
  jalr t1
  csrw mepc, a0
  for_each lw, CALLER_SAVED, 3
  csrrw sp, mscratch, sp
  mret

  .bss
  .balign 16
  .space 4096  # the handler's stack
  .globl interrupted_registers
interrupted_registers:  # pc, then x1-x31
  .space 128
  .globl trap_handler
trap_handler:
  .space 4
