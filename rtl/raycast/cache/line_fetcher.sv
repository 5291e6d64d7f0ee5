// Reads the lines that the caches miss from the SDRAM, and sends them down the fill bus.
//
// A ray repeats its miss on every turn until the line comes, so misses may be dropped. Each holds
// one of 16 tickets while it is served, and others with the same ticket are dropped. That removes
// the repeats, and keeps a rival line from evicting this one before its ray has seen it.
// Contract: `clear_i` empties every cache, and is allowed while `idle_o`.
module line_fetcher #(
  parameter int MostLines  = 512,  // of any cache
  parameter int HoldCycles = 24    // from a line's last word until every ray has had a look at it
) (
  input  logic                   clk_i,
  input  logic                   rst_i,
  input  logic                   clear_i,
  output logic                   idle_o,
  input  mem_pkg::line_t [3:0]   bases_i,  // by cache_pkg::cache_e
  input  mem_pkg::line_t         customs_i,
  input  cache_pkg::miss_t       miss_i,
  output cache_pkg::fill_t       fill_o,
  output mem_pkg::mem_request_t  mem_request_o,
  /* verilator lint_off UNUSEDSIGNAL */  // `wnext`: nothing is written
  input  mem_pkg::mem_response_t mem_response_i
  /* verilator lint_on UNUSEDSIGNAL */
);
  import window_pkg::*, cache_pkg::*;

  localparam int Tickets = 16;

  logic [Tickets-1:0] taken_q;
  miss_t granted_q, arriving;
  mem_pkg::line_t base_q, offset_q, address_q, address;
  logic address_valid_q, request_valid, last_word, released;
  logic [3:0] released_ticket;

  always_ff @(posedge clk_i) begin
    granted_q       <= miss_i;
    granted_q.valid <= miss_i.valid && !taken_q[miss_i.ticket];
    base_q          <= bases_i[miss_i.cache[1:0]];
    offset_q        <= miss_i.line;
    if (miss_i.cache == BrickCache && miss_i.line[CustomsBit]) begin
      {base_q, offset_q[CustomsBit]} <= {customs_i, 1'b0};
    end
    address_q       <= base_q + offset_q;
    address_valid_q <= granted_q.valid;
    // A ticket that is being released was still taken, so a miss for it has not been granted.
    if (miss_i.valid) taken_q[miss_i.ticket] <= 1'b1;
    if (released) taken_q[released_ticket] <= 1'b0;
    if (rst_i) taken_q <= '0;
  end

  logic rvalid_q;
  logic [31:0] rdata_q;
  logic [1:0] word_q;

  /* verilator lint_off PINCONNECTEMPTY */  // there is a place for every ticket
  fifo #(.Width(mem_pkg::LineBits), .Depth(Tickets)) to_ask (
    .clk_i, .rst_i, .in_valid_i(address_valid_q), .in_ready_o(), .in_data_i(address_q),
    .out_valid_o(request_valid), .out_ready_i(mem_response_i.ready), .out_data_o(address));
  fifo #(.Width($bits(miss_t)), .Depth(Tickets)) to_arrive (
    .clk_i, .rst_i, .in_valid_i(granted_q.valid), .in_ready_o(), .in_data_i(granted_q),
    .out_valid_o(), .out_ready_i(last_word), .out_data_o(arriving));
  /* verilator lint_on PINCONNECTEMPTY */

  assign mem_request_o = '{valid: request_valid, line: address, default: '0};
  assign last_word     = rvalid_q && word_q == 3;

  delay_line #(.Width(5), .Cycles(HoldCycles)) hold (
    .clk_i, .data_i({last_word, arriving.ticket}), .data_o({released, released_ticket}));

  layers_t [1:0] layers;

  layer_finder finder (.clk_i, .valid_i(rvalid_q), .word_i(rdata_q), .layers_o(layers));

  logic clearing_q;
  logic [$clog2(MostLines)-1:0] cleared_q;

  always_ff @(posedge clk_i) begin
    {rvalid_q, rdata_q} <= {mem_response_i.rvalid, mem_response_i.rdata};
    if (rvalid_q) word_q <= word_q + 1'b1;
    cleared_q  <= clearing_q ? cleared_q + 1'b1 : '0;
    clearing_q <= clear_i || (clearing_q && !(&cleared_q));
    idle_o     <= !clear_i && !clearing_q && taken_q == 0;
    fill_o     <= '{valid: rvalid_q && arriving.valid, clear: clearing_q, cache: arriving.cache,
                    line: clearing_q ? mem_pkg::line_t'(cleared_q) : arriving.line,
                    word: word_q, data: rdata_q, layers: layers};
    if (rst_i) {rvalid_q, word_q, clearing_q} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (clear_i) clears_only_when_idle: assert (idle_o);
      if (granted_q.valid) no_miss_is_dropped: assert (to_arrive.in_ready_o);
      if (address_valid_q) no_address_is_dropped: assert (to_ask.in_ready_o);
      if (rvalid_q) words_were_asked_for: assert (to_arrive.out_valid_o);
    end
  end
`endif
endmodule
