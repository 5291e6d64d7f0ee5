// Holds events while the services find their answers, and lets each go, in order, once it has them all.
// Contract:   three more events may follow a fall of `room_o`. `awaited_i` follows an event
//             by service_pkg::AskingCycles, and its record follows `takes_o` by 2 cycles.
// Throughput: 1 event in Pace cycles.
module event_joiner #(
  parameter int Width     = 1,
  parameter int Depth     = 256,
  parameter int Pace      = 3,
  parameter bit HasLayers = 0  // a pixel may have several events, which must leave 15 cycles apart
) (
  input  logic                          clk_i,
  input  logic                          rst_i,
  output logic                          room_o,
  input  logic                          valid_i,
  input  logic [Width-1:0]              record_i,
  input  ray_pkg::pixel_id_t            pixel_i,
  input  logic                          layered_i,
  input  service_pkg::services_t        awaited_i,

  input  service_pkg::services_t        answered_i,
  output service_pkg::services_t        takes_o,
  input  logic [ray_pkg::OpenTiles-1:0] tiles_ready_i,
  output logic                          valid_o,
  output logic [Width-1:0]              record_o
);
  import ray_pkg::*, service_pkg::*;

  localparam int Neighbours = 15 / Pace - 1;  // events closer together than this leave too soon

  typedef struct packed {
    services_t awaited;
    logic      repeats;
  } needs_t;

  // ---- Coming ----

  logic [$clog2(Depth)-1:0] write_q, read_q;
  logic [$clog2(Depth):0] under_way_q;
  pixel_id_t [Neighbours-1:0] recent_q;
  logic [Neighbours-1:0] same_1;
  logic repeats_2, repeats_3, asked;
  logic [$clog2(OpenTiles)-1:0] tile;

  always_ff @(posedge clk_i) begin
    if (valid_i) {write_q, recent_q} <= {write_q + 1'b1, recent_q[Neighbours-2:0], pixel_i};
    for (int i = 0; i < Neighbours; i++) same_1[i] <= HasLayers && layered_i && recent_q[i] == pixel_i;
    {repeats_3, repeats_2} <= {repeats_2, same_1 != 0};
    under_way_q <= under_way_q + $bits(under_way_q)'(valid_i) - $bits(under_way_q)'(valid_o);
    room_o      <= under_way_q < $bits(under_way_q)'(Depth - 4);
    if (rst_i) {write_q, under_way_q} <= '0;
  end

  logic [$clog2(OpenTiles)-1:0] oldest_tile;
  needs_t oldest, needs;
  logic any, passes, waiting, goes;
  logic [Width-1:0] record;

  delay_line #(.Width(1 + $bits(tile)), .Cycles(AskingCycles)) asking (
    .clk_i, .data_i({valid_i, pixel_i.tile}), .data_o({asked, tile}));
  deep_fifo #(.Width($bits({oldest, tile})), .Depth(Depth)) in_order (
    .clk_i, .rst_i, .in_valid_i(asked), .in_data_i({awaited_i, repeats_3, tile}),
    .out_valid_o(any), .out_ready_i(passes), .out_data_o({oldest, oldest_tile}));
  word_ram #(.Width(Width), .Depth(Depth)) records (
    .clk_i, .write_i(valid_i), .write_address_i(write_q), .write_data_i(record_i),
    .read_address_i(read_q), .read_data_o(record));

  // ---- Leaving ----

  logic [13:1] gone_q;  // `goes`, this many cycles later
  logic quiet_q, may_go;

  assign may_go  = waiting && (needs.awaited & ~answered_i) == 0 && (quiet_q || !needs.repeats);
  assign takes_o = goes ? needs.awaited : '0;
  assign valid_o = gone_q[2];

  // One cycle is too short to wait for both the tile and the answers.
  if (Pace == 1) begin : g_quick
    logic room, passed_q;
    needs_t passed_needs_q;

    assign passes = tiles_ready_i[oldest_tile] && room;
    assign goes   = may_go;

    always_ff @(posedge clk_i) {passed_q, passed_needs_q} <= {any && passes, oldest};

    fifo #(.Width($bits(needs_t)), .Slack(3)) tile_is_ready (
      .clk_i, .rst_i, .in_valid_i(passed_q), .in_ready_o(room), .in_data_i(passed_needs_q),
      .out_valid_o(waiting), .out_ready_i(goes), .out_data_o(needs));
  end else begin : g_paced
    assign {waiting, needs, passes} = {any, oldest, goes};

    always_ff @(posedge clk_i) goes <= may_go && tiles_ready_i[oldest_tile] && !goes && !gone_q[1] && !rst_i;
  end

  always_ff @(posedge clk_i) begin
    gone_q   <= {gone_q[12:1], goes};
    quiet_q  <= gone_q == 0 && !goes;
    record_o <= record;
    if (goes) read_q <= read_q + 1'b1;
    if (rst_i) read_q <= '0;
  end
endmodule
