// The `boot_rom` block: the program of firmware/boot. It takes only as much block RAM as the
// program needs, and reads 0 beyond that.
module boot_rom (
  input  logic                clk_i,
  /* verilator lint_off UNUSEDSIGNAL */  // it reads in every cycle, and cannot be written
  input  io_pkg::io_request_t io_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [31:0]         io_rdata_o
);
  import boot_rom_pkg::*;

  localparam int IndexBits = $clog2(WordCount);

  (* rom_style = "block" *) logic [31:0] words[WordCount];
  logic [31:0] word_q;
  logic within_q;

  initial for (int i = 0; i < WordCount; i++) words[i] = Words[i];

  always_ff @(posedge clk_i) begin
    word_q   <= words[io_i.offset[2+:IndexBits]];
    within_q <= io_i.offset[15:2+IndexBits] == '0;
  end

  assign io_rdata_o = within_q ? word_q : '0;
endmodule
