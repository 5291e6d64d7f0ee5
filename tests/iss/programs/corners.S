// The corners of RV32IM and Zicsr, with results worked out from the specification. Returns 0, or the
// line of the first check that fails. It goes round twice, since a simulator may treat an
// instruction differently once it has seen it.

#define EXPECT(reg, value) li a0, __LINE__; li t6, value; bne reg, t6, done
#define SAME(left, right) li a0, __LINE__; bne left, right, done
#define RR(op, a, b, result) li t0, a; li t1, b; op t2, t0, t1; EXPECT(t2, result)
#define RI(op, a, b, result) li t0, a; op t2, t0, b; EXPECT(t2, result)
#define BRANCH(op, a, b, taken) \
  li t0, a; li t1, b; li t2, 1; op t0, t1, 1f; li t2, 0; 1: EXPECT(t2, taken)
#define LOAD(op, offset, result) op t2, offset(a1); EXPECT(t2, result)
#define TRAPS(cause, ...) li a2, -1; la t5, 1f; 1: __VA_ARGS__; EXPECT(a2, cause); SAME(a3, t5)

  .text
  .globl main
main:
  la t0, handler
  csrw mtvec, t0
  la a1, scratch
  li a7, 2
again:
  RR(add, 0x7fffffff, 1, 0x80000000)
  RR(sub, 0, 1, -1)
  RR(sll, 1, 63, 0x80000000)
  RR(srl, 0x80000000, 33, 0x40000000)
  RR(sra, 0x80000000, 31, -1)
  RR(slt, -1, 0, 1)
  RR(sltu, -1, 0, 0)
  RR(xor, 12, 10, 6)
  RR(or, 12, 10, 14)
  RR(and, 12, 10, 8)
  RI(addi, 0, -2048, 0xfffff800)
  RI(slti, -2, -1, 1)
  RI(sltiu, 5, -1, 1)
  RI(xori, 0x0f, -1, 0xfffffff0)
  RI(ori, 1, 0x7f0, 0x7f1)
  RI(andi, -1, -16, 0xfffffff0)
  RI(slli, 3, 31, 0x80000000)
  RI(srli, -1, 28, 15)
  RI(srai, 0x80000000, 4, 0xf8000000)

  RR(mul, 0x10001, 0x10001, 0x20001)
  RR(mulh, 0x80000000, 0x80000000, 0x40000000)
  RR(mulh, -1, 1, -1)
  RR(mulhsu, -1, -1, -1)
  RR(mulhsu, 2, -1, 1)
  RR(mulhu, -1, -1, 0xfffffffe)
  RR(div, -7, 2, -3)
  RR(rem, -7, 2, -1)
  RR(div, 7, 0, -1)
  RR(rem, -7, 0, -7)
  RR(div, 0x80000000, -1, 0x80000000)
  RR(rem, 0x80000000, -1, 0)
  RR(divu, -1, 2, 0x7fffffff)
  RR(remu, -1, 10, 5)
  RR(divu, 7, 0, -1)
  RR(remu, 7, 0, 7)

  BRANCH(beq, 1, 1, 1)
  BRANCH(bne, 1, 1, 0)
  BRANCH(blt, -1, 0, 1)
  BRANCH(bge, 0, 0, 1)
  BRANCH(bge, -1, 0, 0)
  BRANCH(bltu, -1, 0, 0)
  BRANCH(bgeu, -1, 0, 1)

  // x0 stays 0. jalr drops its target's lowest bit, and reads its base before it writes its link.
  addi x0, a7, 5
  EXPECT(x0, 0)
  la t0, 2f
  jalr t0, 1(t0)
1:
  li t0, 0
2:
  la t1, 1b
  SAME(t0, t1)

  li t0, 0x80ff7f01
  sw t0, 0(a1)
  LOAD(lb, 1, 0x7f)
  LOAD(lb, 3, -128)
  LOAD(lbu, 2, 0xff)
  LOAD(lh, 2, 0xffff80ff)
  LOAD(lhu, 2, 0x80ff)
  sb t0, 1(a1)
  sh t0, 2(a1)
  LOAD(lw, 0, 0x7f010101)

  // Code that changes itself.
  la t0, 1f
  li t1, 0x00000393  # li t2, 0
  slli t2, a7, 20
  or t1, t1, t2
  sw t1, 0(t0)
  fence.i
1:
  li t2, 0
  SAME(t2, a7)

  // A trap leaves its destination alone.
  li t2, 42
  TRAPS(4, lw t2, 2(a1))
  addi t0, a1, 2
  SAME(a4, t0)
  TRAPS(5, lw t2, 8(zero))
  EXPECT(a4, 8)
  la t0, again + 2
  TRAPS(0, jalr t2, t0)
  SAME(a4, t0)
  EXPECT(t2, 42)
  TRAPS(6, sh t2, 1(a1))
  TRAPS(7, sb t2, -1(zero))
  EXPECT(a4, -1)
  TRAPS(11, ecall)
  TRAPS(3, ebreak)
  TRAPS(2, .word 0x02001013)  # a shift by 32
  EXPECT(a4, 0x02001013)
  TRAPS(2, csrw mhartid, zero)
  TRAPS(2, csrr t0, 0x7c0)

  csrwi mscratch, 12
  csrrsi t2, mscratch, 3
  EXPECT(t2, 12)
  li t0, 5
  csrrc t2, mscratch, t0
  EXPECT(t2, 15)
  csrr t2, mscratch
  EXPECT(t2, 10)
  csrr t2, mstatus
  EXPECT(t2, 0x1880)
  csrwi minstret, 9
  csrr t2, minstret
  nop
  csrr t3, instret
  EXPECT(t2, 9)
  EXPECT(t3, 11)

  addi a7, a7, -1
  bnez a7, again
  li a0, 0
done:
  ret

// Leaves mcause, mepc and mtval in a2-a4, and skips the instruction.
handler:
  csrr a2, mcause
  csrr a3, mepc
  csrr a4, mtval
  addi a5, a3, 4
  csrw mepc, a5
  mret

  .data
  .balign 4
scratch:
  .word 0
