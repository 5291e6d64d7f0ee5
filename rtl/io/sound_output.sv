// The `sound` block: a queue of samples, and a 12-bit converter for each of two 4-bit ladders.
//
// The low 8 bits are the share of time that a ladder spends one step higher, at 195 kHz. Silence is
// the middle step, so after a reset the outputs take 85 ms to rise to it, or earphones would click.
module sound_output (
  input  logic                clk_i,
  input  logic                rst_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the registers take whole words, and are narrow
  input  io_pkg::io_request_t io_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [31:0]         io_rdata_o,
  output logic                hungry_o,
  output logic [1:0][3:0]     ladders_o
);
  import regs_pkg::*;

  localparam int Depth = 32, Hunger = 8;

  (* ram_style = "distributed" *) logic [23:0] queue[Depth];
  logic [1:0][11:0] playing_q;
  logic [5:0] write_q, read_q, queued;
  logic [11:0] risen_q;  // in samples, until the high bit is set
  logic [7:0] carrier_q;
  logic [15:0] register;
  logic sample_time, push, pop;

  rate_divider #(.Ticks(3), .Cycles(3 * CpuHz / SoundHz)) sample_clock (
    .clk_i, .rst_i, .tick_o(sample_time)
  );

  assign register = io_pkg::word_offset(io_i.offset);
  assign queued   = write_q - read_q;
  assign push     = io_i.valid && io_i.write && register == SoundSample && int'(queued) < Depth;
  assign pop      = sample_time && write_q != read_q;
  assign hungry_o = int'(queued) < Hunger;

  always_ff @(posedge clk_i) if (push) queue[write_q[4:0]] <= {io_i.wdata[31:20], io_i.wdata[15:4]};

  always_ff @(posedge clk_i) begin
    if (push) write_q <= write_q + 1'b1;
    if (pop) {playing_q, read_q} <= {queue[read_q[4:0]], read_q + 1'b1};
    if (sample_time && !risen_q[11]) risen_q <= risen_q + 1'b1;
    carrier_q  <= carrier_q + 1'b1;
    io_rdata_o <= register == SoundStatus ? 32'(queued) : '0;
    if (rst_i) {write_q, read_q, playing_q, risen_q, carrier_q} <= '0;
  end

  for (genvar side = 0; side < 2; side++) begin : g_side
    logic [3:0] step;

    assign step = playing_q[side][11:8] ^ 4'b1000;

    always_ff @(posedge clk_i) begin
      ladders_o[side] <= step + 4'(step != '1 && carrier_q < playing_q[side][7:0]);
      if ({1'b0, carrier_q} >= risen_q[11:3]) ladders_o[side] <= '0;
    end
  end
endmodule
