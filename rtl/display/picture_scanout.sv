// Gives the RGB565 picture pixel by pixel, from a ring buffer that picture_fetch keeps full.
// At half resolution a row stays in the ring for two lines. The raster never waits: a pixel that
// has not arrived is black, and later pixels are right again once the memory catches up.
// Contract: picture_i may change just after latch_i, and is steady from prepare_i on.
// Latency:  2 cycles from active_i to rgb_o.
module picture_scanout (
  input  logic                       clk_ray_i,
  input  logic                       rst_ray_i,
  output mem_pkg::mem_request_t      mem_request_o,
  input  mem_pkg::mem_response_t     mem_response_i,

  input  logic                       clk_pix_i,
  input  logic                       rst_pix_i,
  input  logic                       latch_i,
  input  logic                       prepare_i,
  /* verilator lint_off UNUSEDSIGNAL */  // addresses wrap, so their high bits choose nothing
  input  regs_pkg::display_picture_t picture_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                       active_i,  // high for each of the screen's pixels in turn
  output logic [23:0]                rgb_o,
  output logic                       starved_o  // since reset
);
  localparam int RunLines = 8;
  localparam int RingRuns = 32;  // 2.5 rows at native resolution, 5 at half
  localparam int RunWordBits = $clog2(RunLines * 4);
  localparam int RingBits = $clog2(RingRuns) + RunWordBits;
  localparam int NativeRuns = regs_pkg::ScreenWidth * regs_pkg::ScreenHeight / (8 * RunLines);

  logic enable_q, native_q;
  logic [12+RunWordBits:0] word_q, row_word_q;  // pairs of pixels from the start of the picture
  logic [1:0] phase_q;                          // screen pixels into the word
  logic active_q, repeat_q;                     // repeat_q: this line shows its row a second time
  logic [12:0] arrived_q;                       // runs
  logic arrived, freed_q, word_ends, present, present_q, upper_q;
  logic [31:0] pair;
  logic [15:0] pixel;

  assign word_ends = phase_q[0] && (native_q || phase_q[1]);
  assign present   = word_q[RunWordBits+:13] < arrived_q;
  assign pixel     = upper_q ? pair[31:16] : pair[15:0];

  always_ff @(posedge clk_pix_i) begin
    active_q <= active_i;
    freed_q  <= 1'b0;
    if (arrived) arrived_q <= arrived_q + 1'b1;
    if (active_i) begin
      phase_q <= phase_q + 1'b1;
      if (word_ends) word_q <= word_q + 1'b1;
      freed_q <= word_ends && &word_q[RunWordBits-1:0] && (native_q || repeat_q);
      if (enable_q && !present) starved_o <= 1'b1;
    end else if (active_q && !native_q) begin
      repeat_q <= !repeat_q;
      if (repeat_q) row_word_q <= word_q;
      else word_q <= row_word_q;
    end

    if (prepare_i) {enable_q, native_q} <= {picture_i.enable, picture_i.native};
    if (!enable_q) {word_q, row_word_q, phase_q, repeat_q, arrived_q, freed_q} <= '0;
    if (rst_pix_i || latch_i) enable_q <= 1'b0;
    if (rst_pix_i) starved_o <= 1'b0;
  end

  always_ff @(posedge clk_pix_i) begin
    present_q <= present;
    upper_q   <= native_q ? phase_q[0] : phase_q[1];
    rgb_o     <= {pixel[15:11], pixel[15:13], pixel[10:5], pixel[10:9], pixel[4:0], pixel[4:2]};
    if (!present_q) rgb_o <= '0;
  end

  logic fetch_enable, fetch_freed, fetch_arrived, ring_write;
  logic [RingBits-1:0] ring_address;
  logic [31:0] ring_data;

  synchronizer u_enable (.clk_i(clk_ray_i), .async_i(enable_q), .sync_o(fetch_enable));

  pulse_crossing u_freed (
    .clk_in_i (clk_pix_i),
    .rst_in_i (rst_pix_i),
    .pulse_i  (freed_q),
    .clk_out_i(clk_ray_i),
    .rst_out_i(rst_ray_i),
    .pulse_o  (fetch_freed)
  );

  pulse_crossing u_arrived (
    .clk_in_i (clk_ray_i),
    .rst_in_i (rst_ray_i),
    .pulse_i  (fetch_arrived),
    .clk_out_i(clk_pix_i),
    .rst_out_i(rst_pix_i),
    .pulse_o  (arrived)
  );

  picture_fetch #(.RunLines(RunLines), .RingRuns(RingRuns)) u_fetch (
    .clk_i         (clk_ray_i),
    .rst_i         (rst_ray_i),
    .enable_i      (fetch_enable),
    .first_line_i  (picture_i.line[mem_pkg::LineBits-1:0]),
    .runs_i        (picture_i.native ? 13'(NativeRuns) : 13'(NativeRuns / 4)),
    .freed_i       (fetch_freed),
    .arrived_o     (fetch_arrived),
    .mem_request_o,
    .mem_response_i,
    .ring_write_o  (ring_write),
    .ring_address_o(ring_address),
    .ring_data_o   (ring_data)
  );

  block_ram #(.Width(32), .Depth(1 << RingBits)) u_ring (
    .clk_write_i    (clk_ray_i),
    .write_i        (ring_write),
    .write_address_i(ring_address),
    .write_data_i   (ring_data),
    .clk_read_i     (clk_pix_i),
    .read_address_i (word_q[RingBits-1:0]),
    .read_data_o    (pair)
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk_pix_i) begin
    if (!rst_pix_i) begin
      if (enable_q) picture_holds_still: assert ($stable(picture_i));
    end
  end
`endif
endmodule
