// rtl/raycast/rays/reciprocal.sv for Gowin chips, in half the LUTs and for a slower clock.
//
// A remainder that has gone negative is not restored: the next step adds the divisor instead of
// subtracting it, which the carry chain does with no logic of its own. Each stage takes three steps.
// Latency: 19 cycles.
module reciprocal (
  input  logic              clk_i,
  input  ray_pkg::advance_t advance_i,
  output ray_pkg::advance_t advance_o,
  output ray_pkg::stride_t  stride_o
);
  localparam int Bits = 18, StepsPerStage = 3, Latency = 19;

  typedef struct packed {
    logic            parallel;
    logic            shallow;
    logic [Bits-1:0] divisor;
    logic [Bits:0]   remainder;  // signed
    logic [Bits-1:0] misfits;    // the quotient's complement
  } division_t;

  ray_pkg::advance_t advance;
  division_t first;
  logic parallel, shallow;

  // The wait comes first, where there is least to keep.
  delay_line #(.Width(Bits), .Cycles(Latency - 1 - Bits / StepsPerStage)) waiting (
    .clk_i, .data_i(advance_i), .data_o(advance));

  assign parallel = advance[17:6] == 0;
  assign shallow  = advance[17:14] == 0;

  always_ff @(posedge clk_i) begin
    first <= '{parallel: parallel, shallow: shallow, divisor: parallel ? '0 : advance,
               remainder: shallow ? 19'h3F : 19'h3FFF, misfits: '0};
  end

  for (genvar i = 0; i < Bits; i++) begin : g_step
    /* verilator lint_off UNUSEDSIGNAL */  // the top misfit, and the last remainder
    division_t given, worked, passed;
    /* verilator lint_on UNUSEDSIGNAL */
    logic [Bits:0] remainder;

    if (i == 0) begin : g_first
      assign given = first;
    end else begin : g_later
      assign given = g_step[i-1].passed;
    end

    adder_subtracter #(.Width(Bits + 1)) step (
      .add_i(given.remainder[Bits]), .a_i({given.remainder[Bits-1:0], 1'b1}),
      .b_i({1'b0, given.divisor}), .result_o(remainder));

    assign worked = {given.parallel, given.shallow, given.divisor, remainder,
                     given.misfits[Bits-2:0], remainder[Bits]};

    if ((i + 1) % StepsPerStage == 0) begin : g_registered
      always_ff @(posedge clk_i) passed <= worked;
    end else begin : g_direct
      assign passed = worked;
    end
  end

  assign advance_o = g_step[Bits-1].passed.divisor;
  assign stride_o  = {g_step[Bits-1].passed.parallel, g_step[Bits-1].passed.shallow,
                      ~g_step[Bits-1].passed.misfits};
endmodule
