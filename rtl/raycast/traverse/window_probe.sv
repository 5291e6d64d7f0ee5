// Reads all three levels of the window side by side, and tells what is at a texel and how far the
// same substance goes on. Deeper look-ups read the custom blocks' pages through the brick cache.
// Latency:    5 cycles. The outputs come late: register them.
// Throughput: 1 look-up per cycle.
module window_probe #(
  parameter int BrickLines = 256,
  parameter bit Far        = 0,  // it knows rings 4 and 5
  parameter bit Customs    = 0
) (
  input  logic                  clk_i,
  input  cache_pkg::fill_t      fill_i,
  input  ray_pkg::texel_t [2:0] texel_i,
  input  ray_pkg::ring_t        ring_i,
  input  window_pkg::depth_e    depth_i,
  input  window_pkg::link_t     link_i,
  output cache_pkg::miss_t      miss_o,    // if it is valid, the other outputs are not
  output logic                  absent_o,  // then the kind is Solid
  output window_pkg::kind_e     kind_o,
  output window_pkg::box_t      box_o,     // what air or water fills
  output window_pkg::link_t     link_o
);
  import window_pkg::*, cache_pkg::*;

  localparam int SlotBits = 13 + int'(Far), BrickBits = Customs ? CustomsBit + 1 : SlotBits + 6;
  localparam logic [9:0] SectionTablePage = 32;

  // Cycle 1: the cell, and what to read through the brick cache.
  cell_t cell_0, cell_1;
  /* verilator lint_off UNUSEDSIGNAL */  // custom blocks are only in ring 0
  logic [13:0] slot_0;
  logic [CustomsBit+6:0] child_1;  // a line's number, then a child's
  /* verilator lint_on UNUSEDSIGNAL */

  assign cell_0 = cell_at(texel_i, ring_i);
  assign slot_0 = chunk_slot(cell_at(texel_i, 0));

  always_ff @(posedge clk_i) begin
    cell_1  <= cell_0;
    child_1 <= {1'b0, chunk_slot(cell_0), cell_in_chunk(cell_0)};
    if (Customs) begin
      unique case (depth_i)
        SectionTable: child_1 <= {2'b10, SectionTablePage, 1'b0, slot_0[10:0], 3'd0};
        Section:      child_1 <= {2'b10, link_i[9:0], cell_in_chunk(cell_at(texel_i, 0)), 3'd0};
        Design:       child_1 <= {2'b10, 5'd0, link_i, texel_in_block(texel_i)};
        default:      ;
      endcase
    end
  end

  // Cycle 5: what each level says. The first four rings' regions have a place each in their cache.
  miss_t region_miss, chunk_miss, brick_miss;
  kind_e chunk_kind, brick_kind, cell_kind;
  logic [1:0] chunks_wide, bricks_wide, cells_wide;
  logic chunks_high, bricks_high, cells_high;
  ray_pkg::ring_t ring;
  logic all_levels, above_bricks, in_design;

  /* verilator lint_off PINCONNECTEMPTY */  // only the brick cache holds tables
  node_probe #(.Cache(RegionCache), .NodeBits(7 + int'(Far)), .Lines(128)) region_node (
    .clk_i, .fill_i, .node_i((7 + int'(Far))'(region_number(cell_1))), .child_i(child_number(cell_1, 4)),
    .miss_o(region_miss), .kind_o(chunk_kind), .wide_o(chunks_wide), .high_o(chunks_high), .link_o());
  node_probe #(.Cache(ChunkCache), .NodeBits(SlotBits), .Lines(128)) chunk_node (
    .clk_i, .fill_i, .node_i(SlotBits'(chunk_slot(cell_1))), .child_i(child_number(cell_1, 2)),
    .miss_o(chunk_miss), .kind_o(brick_kind), .wide_o(bricks_wide), .high_o(bricks_high), .link_o());
  /* verilator lint_on PINCONNECTEMPTY */
  node_probe #(.Cache(BrickCache), .NodeBits(BrickBits), .Lines(BrickLines)) brick_node (
    .clk_i, .fill_i, .node_i(child_1[6+:BrickBits]), .child_i(child_1[5:0]),
    .miss_o(brick_miss), .kind_o(cell_kind), .wide_o(cells_wide), .high_o(cells_high), .link_o);
  delay_line #(.Width(6), .Cycles(5)) depth_delay (
    .clk_i, .data_i({ring_i, depth_i == AllLevels, depth_i == AllLevels || Far && depth_i == BelowRegion,
                     Customs && depth_i == Design}),
    .data_o({ring, all_levels, above_bricks, in_design}));

  // Both sizes are less one.
  function automatic logic [13:0] in_texels(logic [5:0] cells, ray_pkg::ring_t of_ring);
    return ~(~14'({cells, 3'b111}) << of_ring);
  endfunction

  // The coarsest level that has an answer decides.
  logic [5:0] wide, high;  // the box's size in cells, less one

  always_comb begin
    absent_o = 1'b0;
    if (all_levels && (region_miss.valid || chunk_kind != Mixed)) begin
      {miss_o, kind_o, absent_o} = {region_miss, chunk_kind, chunk_kind == Absent};
      {wide, high}               = {{chunks_wide, 4'b1111}, 6'({chunks_high, 4'b1111})};
    end else if (above_bricks && (chunk_miss.valid || brick_kind != Mixed)) begin
      {miss_o, kind_o} = {chunk_miss, brick_kind};
      {wide, high}     = {6'({bricks_wide, 2'b11}), 6'({bricks_high, 2'b11})};
    end else begin
      {miss_o, kind_o} = {brick_miss, cell_kind};
      {wide, high}     = {6'(cells_wide), 6'(cells_high)};
    end
    box_o.wide = in_design ? 14'(cells_wide) : in_texels(wide, ring);
    box_o.high = in_design ? 14'(cells_high) : in_texels(high, ring);
  end
endmodule
