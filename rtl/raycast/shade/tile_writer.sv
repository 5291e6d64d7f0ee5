// Gathers pixels, which come in any order, and writes each finished tile to the SDRAM in lines.
// Contract: a tile is opened, while `room_o`, before any of its pixels arrive. Tiles are numbered
//           in the order of opening, from 0 at reset.
module tile_writer #(
  parameter int Width = regs_pkg::ScreenWidth,
  parameter int Tiles = ray_pkg::OpenTiles  // that may be open at once
) (
  input  logic                   clk_i,
  input  logic                   rst_i,
  input  logic                   native_i,
  input  mem_pkg::line_t         target_i,
  output logic                   room_o,
  output logic                   idle_o,       // every tile that was opened has been stored
  input  logic                   open_i,
  input  logic [15:0]            tile_line_i,  // its top-left line within the picture
  input  logic                   valid_i,
  input  ray_pkg::pixel_id_t     pixel_i,
  input  logic [15:0]            colour_i,
  output mem_pkg::mem_request_t  mem_request_o,
  /* verilator lint_off UNUSEDSIGNAL */  // nothing is read
  input  mem_pkg::mem_response_t mem_response_i
  /* verilator lint_on UNUSEDSIGNAL */
);
  localparam int TileBits = $clog2(Tiles);

  // A pair of pixels is one beat. Its place in the buffer:
  typedef struct packed {
    logic [TileBits-1:0] tile;
    logic [2:0]          y;
    logic                line;
    logic [1:0]          beat;
  } pair_t;

  // ---- Gathering ----

  logic [Tiles-1:0][7:0] arrived_q;  // the top bit says that all 128 pixels have
  logic [Tiles-1:0] arrives_q;
  pair_t next_q;
  logic [1:0][15:0] pair, pair_q;
  logic reading_q, reads, reads_last;

  // Each half of a word is written by itself.
  (* ram_style = "block", no_rw_check *) logic [1:0][15:0] pairs[Tiles*64];

  always_ff @(posedge clk_i) begin
    for (int odd = 0; odd < 2; odd++) begin
      if (valid_i && pixel_i.x[0] == 1'(odd)) pairs[{TileBits'(pixel_i.tile), pixel_i.y, pixel_i.x[3:1]}][odd] <= colour_i;
    end
    pair <= pairs[next_q];
  end

  logic begins_q;

  always_ff @(posedge clk_i) begin
    arrives_q <= Tiles'(valid_i) << pixel_i.tile;
    for (int tile = 0; tile < Tiles; tile++) begin
      if (arrives_q[tile]) arrived_q[tile] <= arrived_q[tile] + 1'b1;
      if (rst_i || (begins_q && next_q.tile == TileBits'(tile))) arrived_q[tile] <= '0;
    end
  end

  // ---- Reading the oldest tile out, into queues of beats and of addresses ----

  logic [15:0] tile_line;
  mem_pkg::line_t first_line_q, to_next_row, address_q, address;
  logic [1:0] beat_valid_q, line_valid_q;  // one and two cycles after the read
  logic beat_room, request_valid, right_half_q;
  logic [31:0] beat;

  assign reads       = reading_q && beat_room;
  assign reads_last  = reads && &{next_q.y, next_q.line, next_q.beat};
  assign to_next_row = native_i ? mem_pkg::line_t'(Width / 8 - 1) : mem_pkg::line_t'(Width / 16 - 1);

  always_ff @(posedge clk_i) begin
    // The last line of the tile before has to be queued before the address is replaced.
    begins_q <= arrived_q[next_q.tile][7] && !begins_q && !reading_q && line_valid_q == 0;
    if (begins_q) reading_q <= 1'b1;
    if (reads_last) reading_q <= 1'b0;
    if (reads) next_q <= next_q + 1'b1;

    pair_q       <= pair;
    beat_valid_q <= {beat_valid_q[0], reads};
    line_valid_q <= {line_valid_q[0], reads && next_q.beat == 3};
    if (line_valid_q[1]) right_half_q <= !right_half_q;
    first_line_q <= target_i + mem_pkg::line_t'(tile_line);
    if (line_valid_q[1]) address_q <= address_q + (right_half_q ? to_next_row : 1);
    if (begins_q) address_q <= first_line_q;
    if (rst_i) {begins_q, reading_q, next_q, beat_valid_q, line_valid_q, right_half_q} <= '0;
  end

  /* verilator lint_off PINCONNECTEMPTY */  // a line is asked for only once its beats are queued
  fifo #(.Width(16), .Depth(Tiles)) tile_lines (
    .clk_i, .rst_i, .in_valid_i(open_i), .in_ready_o(), .in_data_i(tile_line_i),
    .out_valid_o(), .out_ready_i(begins_q), .out_data_o(tile_line));
  fifo #(.Width(32), .Depth(16), .Slack(4)) beats (
    .clk_i, .rst_i, .in_valid_i(beat_valid_q[1]), .in_ready_o(beat_room), .in_data_i(pair_q),
    .out_valid_o(), .out_ready_i(mem_response_i.wnext), .out_data_o(beat));
  fifo #(.Width(mem_pkg::LineBits), .Depth(8)) addresses (
    .clk_i, .rst_i, .in_valid_i(line_valid_q[1]), .in_ready_o(), .in_data_i(address_q),
    .out_valid_o(request_valid), .out_ready_i(mem_response_i.ready), .out_data_o(address));
  /* verilator lint_on PINCONNECTEMPTY */

  assign mem_request_o = '{valid: request_valid, write: 1'b1, line: address, wdata: beat, wstrobe: '1};

  // ---- A tile is closed when its last beat has been taken ----

  logic [TileBits:0] open_q;
  logic [5:0] taken_q;
  logic closes_q;

  always_ff @(posedge clk_i) begin
    if (mem_response_i.wnext) taken_q <= taken_q + 1'b1;
    closes_q <= mem_response_i.wnext && &taken_q;
    open_q   <= open_q + $bits(open_q)'(open_i) - $bits(open_q)'(closes_q);
    if (rst_i) {open_q, taken_q, closes_q} <= '0;
  end

  assign room_o = !open_q[TileBits];
  assign idle_o = open_q == 0;

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (open_i) opens_only_with_room: assert (room_o);
      if (valid_i) begin
        pixels_come_to_open_tiles: assert ({1'b0, TileBits'(pixel_i.tile) - next_q.tile} < open_q);
        full_tiles_get_no_pixels: assert (!arrived_q[TileBits'(pixel_i.tile)][7]);
      end
      if (line_valid_q[1]) no_address_is_dropped: assert (addresses.in_ready_o);
      if (mem_response_i.wnext) beats_are_at_hand: assert (beats.out_valid_o);
    end
  end
`endif
endmodule
