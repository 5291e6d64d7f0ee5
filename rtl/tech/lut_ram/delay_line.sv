// rtl/common/delay_line.sv for a chip that is short of flip-flops. A distributed RAM delays four
// bits by up to 16 cycles, and is used where it saves more than FLIP_FLOPS_PER_RAM of them.
module delay_line #(
  parameter int Width  = 1,
  parameter int Cycles = 1
) (
  input  logic             clk_i,
  input  logic [Width-1:0] data_i,
  output logic [Width-1:0] data_o
);
  localparam int NibbleCost = `FLIP_FLOPS_PER_RAM * ((Cycles + 15) / 16), CounterCost = 4;
  localparam int Nibbles = Width / 4 + int'(Width % 4 * Cycles > NibbleCost);
  localparam int Candidates = 4 * Nibbles < Width ? 4 * Nibbles : Width;
  localparam int InRam = Nibbles * NibbleCost + CounterCost < Candidates * Cycles ? Candidates : 0;

  if (InRam > 0) begin : g_ram
    typedef logic [$clog2(Cycles)-1:0] address_t;
    (* ram_style = "distributed" *) logic [InRam-1:0] words[2**$bits(address_t)];
    address_t oldest_q = '0;

    always_ff @(posedge clk_i) begin
      words[oldest_q] <= data_i[InRam-1:0];
      oldest_q        <= oldest_q == address_t'(Cycles - 1) ? '0 : oldest_q + 1'b1;
    end
    assign data_o[InRam-1:0] = words[oldest_q];
  end

  if (InRam < Width) begin : g_registers
    logic [Cycles-1:0][Width-1:InRam] stages_q;

    always_ff @(posedge clk_i) stages_q <= $bits(stages_q)'({stages_q, data_i[Width-1:InRam]});
    assign data_o[Width-1:InRam] = stages_q[Cycles-1];
  end
endmodule
