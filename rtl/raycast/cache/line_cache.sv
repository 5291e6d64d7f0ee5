// A direct-mapped cache of 16-byte lines that never stalls: it says whether it had the word.
// Contract:   it takes in every line on the fill bus that is meant for its kind of cache, asked
//             for or not. It must be cleared through that bus before use.
// Latency:    3 cycles. The line's contents are good unless `miss_o` is valid, which comes late:
//             register it.
// Throughput: 1 look-up per cycle.
module line_cache #(
  parameter cache_pkg::cache_e Cache    = cache_pkg::BrickCache,
  parameter int                LineBits = 19,  // of a line's number
  parameter int                Lines    = 256, // a power of two, from 16 to 2^LineBits
  parameter int                Words    = 1    // read at once: 1, or an aligned 2
) (
  input  logic                      clk_i,
  /* verilator lint_off UNUSEDSIGNAL */  // a cache with a small range ignores the top of `line`
  input  cache_pkg::fill_t          fill_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic [LineBits-1:0]       line_i,
  input  logic [1:Words-1]          word_i,
  output logic [Words-1:0][31:0]    data_o,
  output window_pkg::layers_t [1:0] layers_o,
  output cache_pkg::miss_t          miss_o
);
  localparam int IndexBits = $clog2(Lines);
  localparam int TagBits = LineBits - IndexBits + 1;  // the top bit says that the line is whole

  // Every bit of the line's number counts, so that nodes in a row along any axis spread out.
  function automatic logic [IndexBits-1:0] index_of(logic [LineBits-1:0] line);
    logic [IndexBits-1:0] index = '0;
    for (int low = 0; low < LineBits; low += IndexBits) index ^= IndexBits'(line >> low);
    return index;
  endfunction

  function automatic logic [TagBits-1:0] tag_of(logic whole, logic [LineBits-1:0] line);
    return TagBits'({whole, line} >> IndexBits);
  endfunction

  logic write;
  logic [IndexBits-1:0] fill_index;

  assign write      = fill_i.clear || (fill_i.valid && fill_i.cache == Cache);
  assign fill_index = index_of(fill_i.line[LineBits-1:0]);

  logic [IndexBits-1:0] index_q, written_q, read_q;
  logic [1:Words-1] word_q;
  logic wrote_q, torn_q;
  logic [Words-1:0][31:0] data;
  logic [TagBits-1:0] tag, tag_q;
  window_pkg::layers_t [1:0] layers;
  logic [LineBits-1:0] line;

  for (genvar bank = 0; bank < Words; bank++) begin : g_bank
    block_ram #(.Width(32), .Depth(4 * Lines / Words)) contents (
      .clk_write_i(clk_i), .write_i(write && (Words == 1 || fill_i.word[0] == bank)),
      .write_address_i({fill_index, fill_i.word[1:Words-1]}), .write_data_i(fill_i.data),
      .clk_read_i(clk_i), .read_address_i({index_q, word_q}), .read_data_o(data[bank]));
  end
  block_ram #(.Width(TagBits + $bits(layers)), .Depth(Lines)) tags (
    .clk_write_i(clk_i), .write_i(write), .write_address_i(fill_index),
    .write_data_i({fill_i.layers, tag_of(!fill_i.clear && fill_i.word == 3, fill_i.line[LineBits-1:0])}),
    .clk_read_i(clk_i), .read_address_i(index_q), .read_data_o({layers, tag}));
  delay_line #(.Width(LineBits), .Cycles(3)) line_delay (.clk_i, .data_i(line_i), .data_o(line));

  always_ff @(posedge clk_i) begin
    {index_q, word_q}            <= {index_of(line_i), word_i};
    {wrote_q, written_q, read_q} <= {write, fill_index, index_q};
    {data_o, layers_o, tag_q}    <= {data, layers, tag};
    torn_q                       <= wrote_q && written_q == read_q;  // read while being written
  end

  assign miss_o = '{valid: torn_q || tag_q != tag_of(1'b1, line), cache: Cache,
                    ticket: 4'(index_of(line)) ^ {Cache[1:0], Cache[1:0]} ^ 4'(Cache[2]),
                    line: mem_pkg::line_t'(line)};
endmodule
