// Narrows RasterTv's video to 640x480 at 60 Hz, which is format 1 of CTA-861. Every five pixels
// become four, each a blend of two neighbours, so that no stroke of a letter is lost.
// Contract: clk_tv_i has exactly four fifths of clk_pix_i's rate, in any phase. The queue between
//           them runs dry only in the first line, and so finds its own slack.
module tv_scaler (
  input  logic                clk_pix_i,
  input  logic                rst_pix_i,
  input  display_pkg::video_t video_i,

  input  logic                clk_tv_i,
  input  logic                rst_tv_i,
  output display_pkg::video_t video_o  // its syncs are low during their pulses, as the format has them
);
  display_pkg::video_t last_q, narrow_q;
  logic [23:0] between, nearer;
  logic [2:0] place, place_q;  // of video_i among its five
  logic valid_q;

  function automatic logic [23:0] halfway(logic [2:0][7:0] one, logic [2:0][7:0] other);
    for (int i = 0; i < 3; i++) halfway[8*i+:8] = 8'((9'(one[i]) + 9'(other[i])) >> 1);
  endfunction

  assign place   = video_i.sync.hsync && !last_q.sync.hsync ? '0 : place_q;
  assign between = halfway(last_q.rgb, video_i.rgb);
  assign nearer  = place == 1 ? last_q.rgb : place == 4 ? video_i.rgb : between;

  always_ff @(posedge clk_pix_i) begin
    last_q   <= video_i;
    place_q  <= place >= 4 ? '0 : place + 1'b1;
    valid_q  <= place != 0;
    narrow_q <= '{sync: last_q.sync, rgb: halfway(between, nearer)};
    {narrow_q.sync.hsync, narrow_q.sync.vsync} <= ~{last_q.sync.hsync, last_q.sync.vsync};
  end

  /* verilator lint_off PINCONNECTEMPTY */  // it neither fills nor, after its start, empties
  async_fifo #(.Width($bits(narrow_q))) crossing (
    .clk_in_i(clk_pix_i), .rst_in_i(rst_pix_i), .in_valid_i(valid_q), .in_ready_o(), .in_data_i(narrow_q),
    .clk_out_i(clk_tv_i), .rst_out_i(rst_tv_i), .out_valid_o(), .out_ready_i(1'b1), .out_data_o(video_o)
  );
  /* verilator lint_on PINCONNECTEMPTY */
endmodule
