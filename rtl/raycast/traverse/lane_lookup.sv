// The first half of a pass: finds the largest box round a ray that it may pass through, or else
// what stops it.
// Latency: 7 cycles.
module lane_lookup #(
  parameter int BrickLines = 256,
  parameter bit Effects    = 0,
  parameter bit ForShadows = 0  // then water and glass are as good as air
) (
  input  logic                  clk_i,
  input  logic                  water_i,    // the effects of these names are on
  input  logic                  customs_i,
  input  cache_pkg::fill_t      fill_i,
  input  ray_pkg::texel_t [2:0] origin_i,
  input  logic [2:0]            negative_i,
  input  ray_pkg::crossed_t     crossed_i,
  input  logic [1:0]            ring_i,
  input  window_pkg::depth_e    depth_i,
  input  window_pkg::link_t     link_i,
  input  logic                  wet_i,
  output window_pkg::finding_e  finding_o,
  output cache_pkg::miss_t      miss_o,     // what to ask for, if the finding is Missed
  output window_pkg::link_t     link_o,     // if it is Linked
  output logic [2:0][11:0]      span_o,     // texels ahead within the box; 0 unless Passable
  output logic [2:0]            at_side_o   // the box reaches the far side of its block
);
  import ray_pkg::*, window_pkg::*, cache_pkg::*;

  // A signal's suffix is its cycle.
  texel_t [2:0] texel_1;
  logic [2:0] negative_1;
  logic [1:0] ring_1;
  depth_e depth_1;
  link_t link_1, link_6;
  logic [2:0][11:0] ahead_1, ahead_7;  // texels to the end of an aligned box of 512 blocks

  texel_locator locator (.clk_i, .origin_i, .negative_i, .crossed_i, .texel_o(texel_1));

  always_ff @(posedge clk_i) begin
    {negative_1, ring_1, link_1} <= {negative_i, ring_i, link_i};
    depth_1                      <= depth_i;
  end

  miss_t miss_6;
  kind_e kind_6;
  logic absent_6, wet_6, follows_link_6, may_enter_6, clear_6, passable_7;
  box_t box_6, box_7;
  finding_e finding_6;

  window_probe #(.BrickLines(BrickLines), .Customs(Effects)) probe (
    .clk_i, .fill_i, .texel_i(texel_1), .ring_i(ring_1), .depth_i(depth_1), .link_i(link_1),
    .miss_o(miss_6), .absent_o(absent_6), .kind_o(kind_6), .box_o(box_6), .link_o(link_6));
  delay_line #(.Width($bits(ahead_1)), .Cycles(6)) ahead_delay (.clk_i, .data_i(ahead_1), .data_o(ahead_7));
  delay_line #(.Width(3), .Cycles(6)) state_delay (
    .clk_i,
    .data_i({wet_i, depth_i inside {SectionTable, Section}, customs_i && ring_i == 0 && depth_i != Design}),
    .data_o({wet_6, follows_link_6, may_enter_6}));

  assign clear_6 = kind_6 == Air || (kind_6 == Water && water_i);

  always_comb begin
    if (miss_6.valid) finding_6 = Missed;
    else if (follows_link_6) finding_6 = Linked;
    else if (absent_6) finding_6 = Unloaded;
    else if (clear_6) finding_6 = ForShadows || wet_6 == (kind_6 == Water) ? Passable : Boundary;
    else finding_6 = kind_6 == Mixed && may_enter_6 ? Custom : Matter;
  end

  always_ff @(posedge clk_i) begin
    {miss_o, link_o, box_7} <= {miss_6, link_6, box_6};
    finding_o               <= finding_6;
    // After a miss or a link the span does not matter, so this need not wait for those.
    passable_7 <= clear_6 && (ForShadows || wet_6 == (kind_6 == Water));
  end

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    assign ahead_1[axis]   = texel_1[axis][11:0] ^ {12{!negative_1[axis]}};
    assign span_o[axis]    = passable_7 ? ahead_7[axis] & (axis == Y ? box_7.high : box_7.wide) : '0;
    assign at_side_o[axis] = ahead_7[axis][2:0] == span_o[axis][2:0];
  end
endmodule
