// The fetch stage: the instruction cache, over RAM and the boot ROM, and the choice of the next pc.
// Latency: an instruction reaches decode two cycles after the redirect that names it.
module cpu_fetch
  import cpu_isa_pkg::*, cpu_pipeline_pkg::*;
#(
  parameter int CacheBytes = 4096,
  parameter int RamBytes = 32 << 20,
  parameter bit Quick = 1
) (
  input  logic      clk_i,
  input  logic      rst_i,
  input  logic      stall_i,
  input  logic      late_stall_i,   // known late in the cycle, and always followed by stall_i
  input  logic      pause_i,        // deliver nothing and fill nothing; stall, or redirect afterwards
  input  logic      empty_cache_i,
  input  redirect_t restart_i,      // from the memory stage; the first of these three wins
  input  redirect_t correction_i,   // from execute
  input  redirect_t prediction_i,   // from decode
  output slot_t     slot_o,
  output logic      fault_o,
  output guess_t    guess_o,        // if it is taken, the next instruction is its target's
  output logic      available_o,    // slot_o has its word or its fault, wanted or not
  /* verilator lint_off UNUSEDSIGNAL */  // unless Quick
  input  lesson_t   lesson_i,
  input  linkage_t  linkage_i,
  /* verilator lint_on UNUSEDSIGNAL */

  output logic      fill_ram_o,     // asks for a block of RAM, until fill_taken_i
  output logic      fill_rom_o,     // the same, for a block of the boot ROM
  output word_t     fill_address_o,
  input  logic      fill_taken_i,
  input  logic      fill_valid_i,
  input  word_t     fill_word_i
);
  localparam int RamBits = $clog2(RamBytes);

  // The boot ROM's base is below the size of any RAM, so one more bit tells the two apart.
  typedef struct packed {
    logic               ram;
    logic [RamBits-1:2] word;
  } cache_address_t;

  word_t pc_q, unguessed, lookup;
  cache_address_t fill_address;
  logic in_ram, busy, hit, ready, available, spoilt_q, redirected, stays, wanted, fill_request;

  assign in_ram = in_region(pc_q, regs_pkg::RamBase, RamBytes);
  assign fault_o = !in_ram && !in_region(pc_q, regs_pkg::BootRomBase, regs_pkg::BootRomSize);
  assign ready = !busy && !spoilt_q;
  assign available = fault_o || ready && hit;
  assign redirected = restart_i.valid || correction_i.valid || prediction_i.valid;
  assign wanted = !pause_i && !redirected;

  // The lookup's address cannot wait for either cache's hit, so it assumes both. When that was
  // wrong pc_q stays behind, and the next cycle, which is lost anyway, looks it up again.
  assign stays = stall_i || !ready && !fault_o;

  always_comb begin
    if (restart_i.valid) unguessed = restart_i.pc;
    else if (correction_i.valid) unguessed = correction_i.pc;
    else if (prediction_i.valid) unguessed = prediction_i.pc;
    else unguessed = stays ? pc_q : pc_q + 4;
    lookup = guess_o.taken && !redirected && !stays ? guess_o.target : unguessed;
    lookup[1:0] = '0;  // a jump to a misaligned address traps before anything from there commits
  end

  always_ff @(posedge clk_i) begin
    if (redirected || available && !late_stall_i) pc_q <= lookup;
    spoilt_q <= late_stall_i;
  end

  cpu_cache #(.Bytes(CacheBytes), .AddressBits($bits(cache_address_t))) cache (
    .clk_i,
    .rst_i,
    .empty_i       (empty_cache_i),
    .busy_o        (busy),
    .lookup_i      (lookup[RamBits:2]),
    .address_i     ({in_ram, pc_q[RamBits-1:2]}),
    .hit_o         (hit),
    .word_o        (slot_o.instruction),
    .write_i       (1'b0),
    .write_word_i  ('0),
    .miss_i        (wanted && ready && !available),
    .keep_i        (1'b1),
    .fill_request_o(fill_request),
    .fill_address_o(fill_address),
    .fill_taken_i,
    .fill_valid_i,
    .fill_word_i
  );

  if (Quick) begin : g_predictor
    localparam int IndexBits = $clog2(CacheBytes / 4);

    cpu_predictor #(.IndexBits(IndexBits)) predictor (
      .clk_i,
      .rst_i,
      .lookup_i     (lookup[2+:IndexBits]),
      .pc_i         (pc_q),
      .instruction_i(slot_o.instruction),
      .guess_o,
      .fill_i       (fill_valid_i),
      .fill_index_i (fill_address.word[2+:IndexBits]),
      .lesson_i,
      .linkage_i
    );
  end else begin : g_no_predictor
    assign guess_o = '0;
  end

  assign slot_o.valid = wanted && available;
  assign available_o = available;
  assign slot_o.pc = pc_q;
  assign fill_ram_o = fill_request && fill_address.ram;
  assign fill_rom_o = fill_request && !fill_address.ram;
  assign fill_address_o = word_t'({fill_address.word, 2'b00});

`ifndef SYNTHESIS
  // A pause with no stall can leave the look-up ahead of pc_q, but only until the redirect that must
  // follow it, which discards whatever was fetched meanwhile.
  logic doomed_q;

  always_ff @(posedge clk_i) begin
    doomed_q <= !redirected && (doomed_q || pause_i && !stall_i);
    if (!rst_i && wanted && ready && !fault_o && !doomed_q) begin
      pc_was_looked_up: assert (pc_q == $past(lookup));
    end
  end
`endif
endmodule
