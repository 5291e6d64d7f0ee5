// The first half of a pass: reads all three levels of the window side by side, and finds the
// largest empty box round a ray's cell, or what the cell holds.
// Latency: 7 cycles.
module lane_lookup #(
  parameter int BrickLines = 256
) (
  input  logic              clk_i,
  input  logic [2:0][10:0]  eye_block_i,
  input  ray_pkg::fill_t    fill_i,
  input  ray_pkg::place_t   place_i,
  input  logic              in_brick_i,  // the chunk's node is known to say Mixed here
  output ray_pkg::finding_e finding_o,
  output ray_pkg::miss_t    miss_o,      // what to ask for, if the finding is Missed
  output logic [2:0][7:0]   span_o       // blocks ahead within the box; if not Empty, the cell
);
  import ray_pkg::*;

  // Cycle 1: the block.  2: the cell.
  /* verilator lint_off UNUSEDSIGNAL */  // no box is wider than 256 blocks
  logic [2:0][10:0] block;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [2:0] negative_q;
  logic [2:0][7:0] ahead_early, ahead;  // blocks to the end of an aligned box of 256
  logic [1:0] ring;
  logic in_brick;
  cell_t here;

  cell_locator locator (.clk_i, .eye_block_i, .place_i, .block_o(block), .cell_o(here));

  always_ff @(posedge clk_i) negative_q <= place_i.negative;
  always_comb begin
    for (int axis = 0; axis < 3; axis++) begin
      ahead_early[axis] = block[axis][7:0] ^ {8{!negative_q[axis]}};
    end
  end

  delay_line #(.Width(24), .Cycles(5)) ahead_delay (.clk_i, .data_i(ahead_early), .data_o(ahead));
  delay_line #(.Width(3), .Cycles(6)) ring_delay (
    .clk_i, .data_i({place_i.ring, in_brick_i}), .data_o({ring, in_brick}));

  // Cycle 6: what each level says. Every region node has a place of its own in its cache.
  miss_t region_miss, chunk_miss, brick_miss;
  kind_e chunk_kind, brick_kind, cell_kind;
  logic chunks_air, bricks_air, cells_air;

  node_probe #(.Cache(RegionCache), .NodeBits(7), .Lines(128)) region_node (
    .clk_i, .fill_i, .node_i(region_number(here)), .child_i(child_number(here, 4)),
    .miss_o(region_miss), .kind_o(chunk_kind), .octant_air_o(chunks_air));
  node_probe #(.Cache(ChunkCache), .NodeBits(13), .Lines(128)) chunk_node (
    .clk_i, .fill_i, .node_i(chunk_slot(here)), .child_i(child_number(here, 2)),
    .miss_o(chunk_miss), .kind_o(brick_kind), .octant_air_o(bricks_air));
  node_probe #(.Cache(BrickCache), .NodeBits(19), .Lines(BrickLines)) brick_node (
    .clk_i, .fill_i, .node_i({chunk_slot(here), child_number(here, 2)}),
    .child_i(child_number(here, 0)),
    .miss_o(brick_miss), .kind_o(cell_kind), .octant_air_o(cells_air));

  // Cycle 7: the coarsest level that has an answer decides.
  finding_e finding;
  logic [4:0] box;  // its width in cells, less one

  always_comb begin
    box = '0;
    if (region_miss.valid) finding = Missed;
    else if (chunk_kind == Air) {finding, box} = {Empty, chunks_air ? 5'd31 : 5'd15};
    else if (chunk_kind == Absent) finding = Unloaded;
    else if (chunk_kind == Water) finding = Matter;
    else if (!in_brick && chunk_miss.valid) finding = Missed;
    else if (!in_brick && brick_kind == Air) {finding, box} = {Empty, bricks_air ? 5'd7 : 5'd3};
    else if (!in_brick && brick_kind != Mixed) finding = Matter;
    else if (brick_miss.valid) finding = Missed;
    else if (cell_kind == Air) {finding, box} = {Empty, cells_air ? 5'd1 : 5'd0};
    else finding = Matter;
  end

  always_ff @(posedge clk_i) begin
    finding_o <= finding;
    miss_o    <= region_miss.valid ? region_miss :
                 !in_brick && chunk_miss.valid ? chunk_miss : brick_miss;
    for (int axis = 0; axis < 3; axis++) begin
      span_o[axis] <= ahead[axis] & {box, 3'b111} >> (2'd3 - ring);
    end
  end
endmodule
