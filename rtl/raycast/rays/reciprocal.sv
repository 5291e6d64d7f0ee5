// Turns a ray's advance along one axis into its stride, by long division, one bit in each stage.
//
// The dividend is all ones, which makes advance x stride strictly less than 1. The lanes rely on
// that (docs/design/raycaster.md).
// Latency:    19 cycles.
// Throughput: 1 division per cycle.
module reciprocal (
  input  logic              clk_i,
  input  ray_pkg::advance_t advance_i,
  output ray_pkg::advance_t advance_o,  // 0 if the ray counts as parallel to the axis
  output ray_pkg::stride_t  stride_o
);
  localparam int Bits = 18;

  typedef struct packed {
    logic            parallel;
    logic            shallow;
    logic [Bits-1:0] divisor;
    logic [Bits-1:0] remainder;
    logic [Bits-1:0] quotient;
  } division_t;

  function automatic division_t divide_once(division_t step);
    logic [Bits:0] widened = {step.remainder, 1'b1};
    logic [Bits:0] reduced = widened - {1'b0, step.divisor};
    logic fits = !reduced[Bits];
    step.remainder = fits ? reduced[Bits-1:0] : widened[Bits-1:0];
    step.quotient  = {step.quotient[Bits-2:0], fits};
    return step;
  endfunction

  division_t steps_q[Bits+1];
  logic parallel, shallow;

  assign parallel = advance_i[17:6] == 0;
  assign shallow  = advance_i[17:14] == 0;

  always_ff @(posedge clk_i) begin
    // The dividend is 2^32 - 1, or 2^24 - 1 for a shallow ray. The bits above its last 18 are the
    // first remainder.
    steps_q[0] <= '{parallel: parallel, shallow: shallow, divisor: parallel ? '0 : advance_i,
                    remainder: shallow ? 18'h3F : 18'h3FFF, quotient: '0};
    for (int i = 0; i < Bits; i++) steps_q[i+1] <= divide_once(steps_q[i]);
  end

  assign advance_o = steps_q[Bits].divisor;
  assign stride_o  = {steps_q[Bits].parallel, steps_q[Bits].shallow, steps_q[Bits].quotient};
endmodule
