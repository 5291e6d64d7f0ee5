// A delay line for values that come at most every Pace cycles. At a pace of 3 it has a third of the
// registers, and at a pace of 1 a long one is a RAM.
// Contract: `data_i` need only be good with `valid_i`. `data_o` is good Cycles later: for one cycle,
//           or if Holds for Pace cycles. With no Cycles it is `data_i`. It has no reset.
module paced_delay #(
  parameter int Width  = 1,
  parameter int Cycles = 1,
  parameter int Pace   = 3,  // or 1
  parameter bit Holds  = 0
) (
  /* verilator lint_off UNUSEDSIGNAL */  // with no Cycles, or at a pace of 1
  input  logic             clk_i,
  input  logic             valid_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic [Width-1:0] data_i,
  output logic [Width-1:0] data_o
);
  if (Cycles == 0) begin : g_wires
    assign data_o = data_i;
  end else if (Pace == 1 && (Cycles < 6 || Width < 4)) begin : g_line
    delay_line #(.Width(Width), .Cycles(Cycles)) line (.clk_i, .data_i, .data_o);
  end else if (Pace == 1) begin : g_ram
    localparam int Places = Cycles <= 19 && Cycles > 17 ? 16 : Cycles - 1;
    typedef logic [$clog2(Places)-1:0] address_t;
    (* ram_style = "distributed" *) logic [Width-1:0] words[2**$bits(address_t)];
    address_t oldest_q = '0;

    always_ff @(posedge clk_i) begin
      words[oldest_q] <= data_i;
      oldest_q        <= oldest_q >= address_t'(Places - 1) ? '0 : oldest_q + 1'b1;
    end
    delay_line #(.Width(Width), .Cycles(Cycles - Places)) rest (.clk_i, .data_i(words[oldest_q]), .data_o);
  end else begin : g_paced
    localparam int Stages = Holds ? 1 + (Cycles + 1) / 3 : (Cycles + 2) / 3;

    for (genvar i = 0; i < Stages; i++) begin : g_stage
      logic [Width-1:0] data_q;
      logic valid;
      if (i == 0) begin : g_first
        assign valid = valid_i;
        always_ff @(posedge clk_i) if (valid) data_q <= data_i;
      end else begin : g_later
        localparam int Left = Cycles - 1 - 3 * (i - 1);

        delay_line #(.Cycles(Left < 3 ? Left : 3)) wait_for (
          .clk_i, .data_i(g_stage[i-1].valid), .data_o(valid));
        always_ff @(posedge clk_i) if (valid) data_q <= g_stage[i-1].data_q;
      end
    end

    assign data_o = g_stage[Stages-1].data_q;

`ifndef SYNTHESIS
    always_ff @(posedge clk_i) begin
      if (valid_i) at_most_every_third_cycle: assert (!$past(valid_i) && !$past(valid_i, 2));
    end
`endif
  end
endmodule
