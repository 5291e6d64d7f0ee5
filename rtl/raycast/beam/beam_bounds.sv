// Finds the box round the directions of each tile's 128 pixels, and how far its beam can reach.
// Latency: 5 cycles from the last pixel.
module beam_bounds (
  input  logic                 clk_i,
  input  logic                 valid_i,
  input  logic                 last_i,  // of its tile; also before the first pixel of all, as a reset
  input  ray_pkg::part_t [2:0] parts_i,
  output logic                 valid_o,
  output beam_pkg::bounds_t    bounds_o
);
  import ray_pkg::*, beam_pkg::*;

  // By the ranks between a box's sides, in eights. The beam must fit all the way through a box of
  // empty space, which may be `diagonal` times its size.
  function automatic logic [63:0][4:0] reaches(int diagonal);
    logic [63:0][4:0] logarithms = '0;
    for (int steps = 0; steps < 48; steps++) begin
      int reach = 4096 / (8 * steps + 9) - diagonal;
      int top = $clog2(reach + 1) - 1;
      logarithms[steps] = top > 7 ? 5'd31 : 5'(4 * top + (reach << 2 >> top & 3));
    end
    return logarithms;
  endfunction
  localparam logic [63:0][4:0] WideReaches = reaches(3), HighReaches = reaches(7);

  // On the carry chain, which synthesis might not choose for a comparison.
  function automatic logic is_below(rank_t a, rank_t b);
    return 1'((14'(a) - 14'(b)) >> 13);
  endfunction

  // A signal's suffix is its cycle.
  rank_t [2:0] rank_1, least_2, greatest_2;
  /* verilator lint_off UNUSEDSIGNAL */  // the low bits
  rank_t [2:0] apart_3;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [9:0] across_4, upwards_4;
  logic valid_1, last_1, fresh_q;
  logic [4:2] done_q;

  always_ff @(posedge clk_i) begin
    {valid_1, last_1}  <= {valid_i, last_i};
    {valid_o, done_q} <= {done_q, valid_1 && last_1};
    if (valid_1 || last_1) fresh_q <= last_1;
    for (int axis = 0; axis < 3; axis++) begin
      rank_1[axis] <= rank_of(parts_i[axis]);
      if (valid_1 && (fresh_q || is_below(rank_1[axis], least_2[axis]))) least_2[axis] <= rank_1[axis];
      if (valid_1 && (fresh_q || is_below(greatest_2[axis], rank_1[axis]))) greatest_2[axis] <= rank_1[axis];
      apart_3[axis] <= greatest_2[axis] - least_2[axis];
    end
    if (done_q[2]) {bounds_o.least, bounds_o.greatest} <= {least_2, greatest_2};
    across_4       <= apart_3[X][12:3] > apart_3[Z][12:3] ? apart_3[X][12:3] : apart_3[Z][12:3];
    upwards_4      <= apart_3[Y][12:3];
    bounds_o.reach <= '{wide: across_4[9:6] != 0 ? '0 : WideReaches[across_4[5:0]],
                        high: upwards_4[9:6] != 0 ? '0 : HighReaches[upwards_4[5:0]]};
  end
endmodule
