# Records of 16 bytes: an instruction word, then the assembler's own name for it.

  .macro named name, operands:vararg
  .balign 16, 0
1:
  \name \operands
  .asciz "\name"
  .endm

  .option norelax
  .data
  .balign 16
  .globl main, records_end
main:
  .irp name, lb, lh, lw, lbu, lhu, sb, sh, sw, jalr
  named \name, a0, -4(a1)
  .endr
  .irp name, beq, bne, blt, bge, bltu, bgeu
  named \name, a0, a1, 1b
  .endr
  .irp name, addi, slti, sltiu, xori, ori, andi
  named \name, a0, a1, -1
  .endr
  .irp name, slli, srli, srai
  named \name, a0, a1, 3
  .endr
  .irp name, add, sub, sll, slt, sltu, xor, srl, sra, or, and
  named \name, a0, a1, a2
  .endr
  .irp name, mul, mulh, mulhsu, mulhu, div, divu, rem, remu
  named \name, a0, a1, a2
  .endr
  .irp name, csrrw, csrrs, csrrc
  named \name, a0, mepc, a1
  .endr
  .irp name, csrrwi, csrrsi, csrrci
  named \name, a0, mepc, 1
  .endr
  named lui, a0, 0xfffff
  named auipc, a0, 0xfffff
  named jal, a0, 1b
  .irp name, fence, fence.i, ecall, ebreak, mret, wfi
  named \name
  .endr
  .irp word, 0, 0xffffffff, 0x00003003, 0x7ff01073
  .balign 16, 0
  .word \word
  .asciz "illegal"
  .endr
  .balign 16, 0
records_end:
