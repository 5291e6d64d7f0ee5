# Calls handle_trap(mcause, mepc, mtval) and goes on at the address that it returns, with every
# register as it was. The handler has a stack of its own, since sp may be what is broken.

#define CALLER_SAVED ra, t0, t1, t2, t3, t4, t5, t6, a0, a1, a2, a3, a4, a5, a6, a7

  .macro for_caller_saved access
  .set offset, 0
  .irp register, CALLER_SAVED
  \access \register, offset(sp)
  .set offset, offset + 4
  .endr
  .endm

  .text
  .globl set_trap_vector
set_trap_vector:
  la t0, saved_registers
  csrw mscratch, t0
  la t0, trap_entry
  csrw mtvec, t0
  ret

trap_entry:
  csrrw sp, mscratch, sp
  for_caller_saved sw
  csrr a0, mcause
  csrr a1, mepc
  csrr a2, mtval
  call handle_trap
  csrw mepc, a0
  for_caller_saved lw
  csrrw sp, mscratch, sp
  mret

# Sleeps for good, and changes no register.
  .globl stay_stopped
stay_stopped:
  csrw mie, zero
  wfi
  j stay_stopped

  .bss
  .balign 16
  .space 1024  # the handler's stack
saved_registers:
  .space 64
