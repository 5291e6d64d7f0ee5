// Carries out the memory stage's load or store: through the data cache to RAM, or on the io bus.
// The cache is write-through, and a store that misses does not bring its block in.
// Latency: none for a load that hits or a store that the buffer takes. An io access waits for
//          earlier stores to drain, and then for 3 cycles.
module cpu_load_store
  import cpu_isa_pkg::*, cpu_pipeline_pkg::*;
#(
  parameter int CacheBytes = 4096,
  parameter int RamBytes = 32 << 20
) (
  input  logic       clk_i,
  input  logic       rst_i,
  input  logic       empty_cache_i,
  input  logic       hold_i,          // begin and end nothing; the outputs say what would be
  output logic       begun_o,         // the access has gone too far to be abandoned
  input  logic       keep_i,          // 0: loads leave nothing in the cache

  /* verilator lint_off UNUSEDSIGNAL */  // only the bits that index the cache are needed early
  input  word_t      next_address_i,  // from execute
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic       load_i,          // these five are held while waiting_o or miss_o
  input  logic       store_i,
  input  logic [2:0] funct3_i,
  input  word_t      address_i,
  input  word_t      value_i,
  output logic       waiting_o,
  output logic       miss_o,          // the first cycle of a load's wait, known only late in it
  output logic       fault_o,
  output word_t      loaded_o,
  output logic [3:0] strobe_o,        // the lanes of this access
  output word_t      lanes_o,         // value_i, repeated in each

  output logic       ram_store_o,     // only while ram_ready_i
  input  logic       ram_ready_i,
  output logic       drain_o,
  input  logic       drained_i,
  output logic       fill_request_o,  // for address_i's block
  input  logic       fill_taken_i,
  input  logic       fill_valid_i,
  input  word_t      fill_word_i,

  output logic       io_access_o,     // one cycle; the answer comes two cycles later
  input  cpu_pkg::bus_response_t io_response_i
);
  localparam int RamBits = $clog2(RamBytes);

  typedef enum logic [1:0] {IoIdle, IoOnBus, IoAnswering, IoDone} io_state_e;

  io_state_e io_state_q;
  cpu_pkg::bus_response_t io_response_q;
  logic in_ram, io, busy, hit, held, missing, filled_q;
  word_t cached, merged, word;
  logic [15:0] half;
  logic [7:0] single;

  always_comb begin
    case (funct3_i[1:0])
      SizeByte: {strobe_o, lanes_o} = {4'b0001 << address_i[1:0], {4{value_i[7:0]}}};
      SizeHalf: {strobe_o, lanes_o} = {address_i[1] ? 4'b1100 : 4'b0011, {2{value_i[15:0]}}};
      default:  {strobe_o, lanes_o} = {4'b1111, value_i};
    endcase
  end

  // RAM. The hit comes late in the cycle, so the next lookup's address does not wait for it: the
  // lookup beside a miss is wasted, and the cache is busy from the next cycle on.
  assign in_ram = in_region(address_i, regs_pkg::RamBase, RamBytes);
  assign held = in_ram && (load_i && busy || store_i && (busy || !ram_ready_i));
  assign miss_o = in_ram && load_i && !busy && !filled_q && !hit;
  assign missing = miss_o && !hold_i;
  assign ram_store_o = in_ram && store_i && !held && !hold_i;

  always_ff @(posedge clk_i) filled_q <= (missing || filled_q && (held || hold_i)) && !rst_i;

  for (genvar lane = 0; lane < 4; lane++) begin : g_merge
    assign merged[8*lane+:8] = strobe_o[lane] ? lanes_o[8*lane+:8] : cached[8*lane+:8];
  end

  cpu_cache #(
    .Bytes(CacheBytes), .AddressBits(RamBits - 2), .Writable(1'b1), .EarlyHit(1'b1)
  ) cache (
    .clk_i,
    .rst_i,
    .empty_i       (empty_cache_i),
    .busy_o        (busy),
    .lookup_i      (held || hold_i ? address_i[RamBits-1:2] : next_address_i[RamBits-1:2]),
    .address_i     (address_i[RamBits-1:2]),
    .hit_o         (hit),
    .word_o        (cached),
    .write_i       (ram_store_o && hit),
    .write_word_i  (merged),
    .miss_i        (missing),
    .keep_i,
    .fill_request_o,
    /* verilator lint_off PINCONNECTEMPTY */  // the load waits, so address_i says the same
    .fill_address_o(),
    /* verilator lint_on PINCONNECTEMPTY */
    .fill_taken_i,
    .fill_valid_i,
    .fill_word_i
  );

  // Everything else. The bus answers with an error wherever it has no device, above RAM too.
  assign io = (load_i || store_i) && !in_ram;
  assign drain_o = io;
  assign io_access_o = io && io_state_q == IoIdle && drained_i && !hold_i;
  assign begun_o = filled_q || io_state_q != IoIdle;
  assign fault_o = io_state_q == IoDone && io_response_q.error;

  always_ff @(posedge clk_i) begin
    if (io_access_o || io_state_q != IoIdle && !(io_state_q == IoDone && hold_i)) begin
      io_state_q <= io_state_e'(io_state_q + 1'b1);
    end
    if (io_state_q == IoAnswering) io_response_q <= io_response_i;
    if (rst_i) io_state_q <= IoIdle;
  end

  assign waiting_o = held || io && io_state_q != IoDone;

  assign word = io_state_q == IoDone ? io_response_q.rdata : cached;
  assign half = address_i[1] ? word[31:16] : word[15:0];
  assign single = address_i[0] ? half[15:8] : half[7:0];
  always_comb begin
    case (funct3_i[1:0])
      SizeByte: loaded_o = {{24{single[7] && !funct3_i[2]}}, single};
      SizeHalf: loaded_o = {{16{half[15] && !funct3_i[2]}}, half};
      default:  loaded_o = word;
    endcase
  end
endmodule
