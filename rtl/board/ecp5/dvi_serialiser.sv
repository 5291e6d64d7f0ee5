// Turns each pixel's symbols into five pairs of bits for DDR pads, and adds the clock lane.
//
// The two clocks come from one PLL, but the tools do not time paths between them. So the end of
// reset fixes, once, which fast edge loads the symbols: the third after they change, give or take
// one, which leaves them at least two fast cycles to arrive and one to stay.
module dvi_serialiser (
  input  logic            clk_dvi_i,  // five times the pixel clock
  input  logic            rst_pix_i,  // from a register on the pixel clock
  input  logic [2:0][9:0] symbols_i,  // likewise
  output logic [3:0][1:0] bits_o      // lane 3 is the clock; bit 0 is sent first
);
  localparam logic [9:0] ClockSymbol = 10'b00000_11111;

  logic rst;
  logic [4:0] phase_q;  // one-hot
  logic [3:0][9:0] symbols, shift_q;

  synchronizer reset (.clk_i(clk_dvi_i), .async_i(rst_pix_i), .sync_o(rst));

  assign symbols = {ClockSymbol, symbols_i};

  always_ff @(posedge clk_dvi_i) begin
    phase_q <= rst ? 5'b00001 : {phase_q[3:0], phase_q[4]};
    for (int lane = 0; lane < 4; lane++) begin
      shift_q[lane] <= phase_q[0] ? symbols[lane] : shift_q[lane] >> 2;
      bits_o[lane]  <= shift_q[lane][1:0];  // a whole cycle for the way to the pad
    end
  end
endmodule
