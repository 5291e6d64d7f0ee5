// Turns stores and cache fills into commands for the memory bridge.
//
// Stores to one 16-byte line are combined in a buffer. It is sent when a store goes elsewhere, when
// a fill needs it, on `drain_i`, and at the latest 255 cycles after its first store. One fill is
// under way at a time, and the data cache's goes first. A peek is a fill that goes last.
module cpu_ram_port
  import cpu_isa_pkg::*;
#(
  parameter int RamBytes = 32 << 20
) (
  input  logic                   clk_i,
  input  logic                   rst_i,

  /* verilator lint_off UNUSEDSIGNAL */  // the bits below a word, and those above the RAM's size
  input  word_t                  data_address_i,  // of the store, or of the data cache's fill
  input  word_t                  code_address_i,
  /* verilator lint_on UNUSEDSIGNAL */

  input  logic                   store_i,  // only while ram_response_i.ready
  input  logic [3:0]             strobe_i,
  input  word_t                  lanes_i,
  input  logic                   drain_i,
  output logic                   drained_o,

  input  logic                   data_fill_i,
  output logic                   data_taken_o,
  output logic                   data_valid_o,  // ram_response_i.rdata is the next word
  input  logic                   code_fill_i,
  output logic                   code_taken_o,
  output logic                   code_valid_o,
  input  cpu_pkg::peek_request_t peek_i,
  output logic                   peek_taken_o,
  output logic                   peek_valid_o,

  output cpu_pkg::ram_request_t  ram_request_o,
  /* verilator lint_off UNUSEDSIGNAL */  // rdata goes straight to the caches
  input  cpu_pkg::ram_response_t ram_response_i
  /* verilator lint_on UNUSEDSIGNAL */
);
  import mem_pkg::line_t;
  localparam int RamBits = $clog2(RamBytes);

  logic open_q;  // the buffer holds a store
  line_t line_q, data_line, code_line, fill_line;
  logic [15:0] strobe_q, store_strobe;
  logic [15:0][7:0] bytes_q;
  logic [7:0] age_q;
  logic filling_q, for_data_q, for_code_q;
  logic [$clog2(cpu_pkg::BlockWords)-1:0] words_q;
  logic fill, send, sent, fill_taken;

  assign data_line = line_t'(data_address_i[RamBits-1:4]);
  assign code_line = line_t'(code_address_i[RamBits-1:4]);
  assign store_strobe = 16'(strobe_i) << {data_address_i[3:2], 2'b00};

  assign fill = (data_fill_i || code_fill_i || peek_i.valid) && !filling_q;
  assign fill_line = (data_fill_i ? data_line : code_fill_i ? code_line : peek_i.line) & ~line_t'(1);
  assign send = open_q && (drain_i || &age_q || store_i && data_line != line_q ||
                           fill && fill_line == (line_q & ~line_t'(1)));
  assign sent = send && ram_response_i.ready;
  assign fill_taken = fill && !send && ram_response_i.ready;

  assign ram_request_o = '{
    valid:   send || fill,
    command: '{write: send, line: send ? line_q : fill_line, strobe: strobe_q, wdata: bytes_q}
  };
  assign drained_o = !open_q && ram_response_i.drained;

  always_ff @(posedge clk_i) begin
    if (open_q && !(&age_q)) age_q <= age_q + 1'b1;
    if (sent || !open_q) age_q <= '0;
    if (store_i) begin
      line_q   <= data_line;
      strobe_q <= sent || !open_q ? store_strobe : store_strobe | strobe_q;
      for (int i = 0; i < 16; i++) if (store_strobe[i]) bytes_q[i] <= lanes_i[8*(i%4)+:8];
    end
    open_q <= (store_i || open_q && !sent) && !rst_i;
  end

  always_ff @(posedge clk_i) begin
    if (fill_taken) {filling_q, for_data_q, for_code_q} <= {1'b1, data_taken_o, code_taken_o};
    if (ram_response_i.rvalid) begin
      words_q <= words_q + 1'b1;
      if (&words_q) filling_q <= 1'b0;
    end
    if (rst_i) {filling_q, words_q} <= '0;
  end

  assign data_taken_o = fill_taken && data_fill_i;
  assign code_taken_o = fill_taken && !data_fill_i && code_fill_i;
  assign peek_taken_o = fill_taken && !data_fill_i && !code_fill_i;
  assign data_valid_o = ram_response_i.rvalid && for_data_q;
  assign code_valid_o = ram_response_i.rvalid && for_code_q;
  assign peek_valid_o = ram_response_i.rvalid && !for_data_q && !for_code_q;

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (store_i) stores_only_when_ready: assert (ram_response_i.ready);
      if (ram_response_i.rvalid) words_were_asked_for: assert (filling_q);
      if ($past(peek_i.valid && !peek_taken_o)) peek_stays_until_taken: assert (peek_i.valid);
    end
  end
`endif
endmodule
