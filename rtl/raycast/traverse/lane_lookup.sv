// The first half of a pass: finds the largest box round a ray that it may pass through, or else
// what stops it.
// Latency: 7 cycles, and 1 to `height_o`.
module lane_lookup #(
  parameter int BrickLines = 256,
  parameter bit Far        = 0,  // these two are the lane's
  parameter bit HasCustoms = 0
) (
  input  logic                  clk_i,
  input  logic                  water_i,    // the effects of these names are on
  input  logic                  customs_i,
  input  cache_pkg::fill_t      fill_i,
  input  ray_pkg::purpose_e     purpose_i,
  input  ray_pkg::texel_t [2:0] origin_i,
  input  logic [2:0]            negative_i,
  input  ray_pkg::crossed_t     crossed_i,
  input  ray_pkg::ring_t        ring_i,
  input  window_pkg::depth_e    depth_i,
  input  window_pkg::link_t     link_i,
  input  logic                  wet_i,
  input  logic                  one_texel_i,  // the ray is to skip nothing
  output ray_pkg::height_t      height_o,
  output window_pkg::finding_e  finding_o,
  output cache_pkg::miss_t      miss_o,     // what to ask for, if the finding is Missed
  output window_pkg::link_t     link_o,     // if it is Linked
  output window_pkg::box_t      box_o,
  output logic [2:0][13:0]      span_o,     // texels ahead within the box; 0 unless Passable
  output logic [2:0]            at_side_o   // the box reaches the far side of its block
);
  import ray_pkg::*, window_pkg::*, cache_pkg::*;

  // A signal's suffix is its cycle.
  texel_t [2:0] texel_1;
  logic [2:0] negative_1;
  ring_t ring_1;
  depth_e depth_1;
  link_t link_1, link_6;
  logic [2:0][13:0] ahead_1, ahead_7;  // texels to the end of an aligned box of 2048 blocks

  texel_locator locator (.clk_i, .origin_i, .negative_i, .crossed_i, .texel_o(texel_1));

  assign height_o = texel_1[Y][15:6];

  always_ff @(posedge clk_i) begin
    {negative_1, ring_1, link_1} <= {negative_i, ring_i, link_i};
    depth_1                      <= depth_i;
  end

  // To a shadow ray, water and glass are as good as air. A beam's ray passes only air, and then only
  // absent chunks.
  typedef struct packed {
    logic is_beam, passes_air, passes_water, passes_absent, one_texel, follows_link, may_enter;
  } manner_t;

  manner_t manner_0, manner_6;
  miss_t miss_6;
  kind_e kind_6;
  logic absent_6, passable_6, boundary_6, skips_7;
  box_t box_6;
  finding_e finding_6;

  assign manner_0 = '{
    is_beam: purpose_i == Beam, passes_air: !wet_i, passes_absent: purpose_i == Beam && wet_i,
    passes_water: water_i && (purpose_i == Shadow || purpose_i == Sight && wet_i), one_texel: one_texel_i,
    follows_link: depth_i inside {SectionTable, Section},
    may_enter: customs_i && ring_i == 0 && depth_i != Design && purpose_i != Beam};

  window_probe #(.BrickLines(BrickLines), .Far(Far), .Customs(HasCustoms)) probe (
    .clk_i, .fill_i, .texel_i(texel_1), .ring_i(ring_1), .depth_i(depth_1), .link_i(link_1),
    .miss_o(miss_6), .absent_o(absent_6), .kind_o(kind_6), .box_o(box_6), .link_o(link_6));
  delay_line #(.Width($bits(ahead_1)), .Cycles(6)) ahead_delay (.clk_i, .data_i(ahead_1), .data_o(ahead_7));
  delay_line #(.Width($bits(manner_t)), .Cycles(6)) manner_delay (.clk_i, .data_i(manner_0), .data_o(manner_6));

  assign passable_6 = kind_6 == Air && manner_6.passes_air || kind_6 == Water && manner_6.passes_water ||
                      absent_6 && manner_6.passes_absent;
  assign boundary_6 = manner_6.is_beam ? absent_6 : water_i && kind_6 inside {Air, Water};

  always_comb begin
    if (miss_6.valid) finding_6 = Missed;
    else if (manner_6.follows_link) finding_6 = Linked;
    else if (passable_6) finding_6 = Passable;
    else if (boundary_6) finding_6 = Boundary;
    else if (absent_6) finding_6 = Unloaded;
    else finding_6 = kind_6 == Mixed && manner_6.may_enter ? Custom : Matter;
  end

  always_ff @(posedge clk_i) begin
    {miss_o, link_o, box_o} <= {miss_6, link_6, box_6};
    finding_o               <= finding_6;
    // After a miss or a link the span does not matter, so this need not wait for those.
    skips_7 <= passable_6 && !manner_6.one_texel;
  end

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    assign ahead_1[axis]   = (texel_1[axis][13:0] ^ {14{!negative_1[axis]}}) & {Far, Far, 12'hFFF};
    assign span_o[axis]    = skips_7 ? ahead_7[axis] & (axis == Y ? box_o.high : box_o.wide) : '0;
    assign at_side_o[axis] = ahead_7[axis][2:0] == span_o[axis][2:0];
  end
endmodule
