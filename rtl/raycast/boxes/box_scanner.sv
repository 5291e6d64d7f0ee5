// Goes through the list of boxes for each tile that is opened, and queues the work for box_drawer:
// for each box whose bounds meet the tile, the pixels that they share; then the tile's end.
// Throughput: 1 box per cycle.
module box_scanner (
  input  logic              clk_i,
  input  logic              rst_i,
  input  logic [6:0]        count_i,
  input  logic              open_i,
  input  ray_pkg::tile_t    tile_i,
  output logic [6:0]        bounds_of_o,
  /* verilator lint_off UNUSEDSIGNAL */  // the gaps between fields
  input  logic [1:0][31:0]  bounds_i,  // 2 cycles later
  /* verilator lint_on UNUSEDSIGNAL */
  output logic              valid_o,
  input  logic              ready_i,
  output box_pkg::box_job_t job_o
);
  import ray_pkg::*, box_pkg::*;

  // A signal's suffix is its cycle.
  tile_t tile_0, tile_2;
  logic waiting, room, valid_0, valid_2, ends_0, ends_2, valid_3;
  logic [6:0] box_2, last_q;
  box_job_t job_3;

  /* verilator lint_off PINCONNECTEMPTY */  // there is a place for every open tile
  fifo #(.Width($bits(tile_t)), .Depth(OpenTiles)) tiles (
    .clk_i, .rst_i, .in_valid_i(open_i), .in_ready_o(), .in_data_i(tile_i),
    .out_valid_o(waiting), .out_ready_i(valid_0 && ends_0), .out_data_o(tile_0));
  /* verilator lint_on PINCONNECTEMPTY */

  assign valid_0 = waiting && room;

  delay_line #(.Width($bits({valid_0, ends_0, bounds_of_o, tile_0})), .Cycles(2)) to_2 (
    .clk_i, .data_i({valid_0, ends_0, bounds_of_o, tile_0}), .data_o({valid_2, ends_2, box_2, tile_2}));

  logic [9:0] left, right, top, bottom;

  assign {right, left} = {bounds_i[0][25:16], bounds_i[0][9:0]};
  assign {bottom, top} = {bounds_i[1][25:16], bounds_i[1][9:0]};

  always_ff @(posedge clk_i) begin
    if (valid_0) bounds_of_o <= ends_0 ? '0 : bounds_of_o + 1'b1;
    ends_0 <= !valid_0 ? bounds_of_o == count_i : ends_0 ? count_i == 0 : bounds_of_o == last_q;
    last_q <= count_i - 1'b1;
    if (rst_i) bounds_of_o <= '0;
    valid_3 <= 1'b0;
    if (valid_2) begin
      valid_3 <= ends_2 || (left <= right && left[9:4] <= tile_2.x && tile_2.x <= right[9:4] &&
                            top <= bottom && top[9:3] <= 7'(tile_2.y) && 7'(tile_2.y) <= bottom[9:3]);
      job_3   <= '{tile: tile_2, ends: ends_2, box: box_2, faded: bounds_i[0][31:28],
                   left: left[9:4] == tile_2.x ? left[3:0] : '0,
                   right: right[9:4] == tile_2.x ? right[3:0] : '1,
                   top: top[9:3] == 7'(tile_2.y) ? top[2:0] : '0,
                   bottom: bottom[9:3] == 7'(tile_2.y) ? bottom[2:0] : '1};
    end
  end

  fifo #(.Width($bits(box_job_t)), .Slack(6)) jobs (
    .clk_i, .rst_i, .in_valid_i(valid_3), .in_ready_o(room), .in_data_i(job_3),
    .out_valid_o(valid_o), .out_ready_i(ready_i), .out_data_o(job_o));
endmodule
