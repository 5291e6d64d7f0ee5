// Adds up each pixel's layers, from front to back, and gives its colour when its ray has ended.
//
// Water or glass takes its share of a pixel only at the ray's next event, which tells how deep it
// was. Until then it waits in RAM, with what the pixel has gathered so far.
// Contract:   the layer holds still for Pace cycles from `valid_i`. Its channels come from cycle 13 on,
//             and the pixel's from cycle 17. Two layers of one pixel are at least 15 cycles apart.
// Throughput: 1 layer in Pace cycles.
module compositor #(
  parameter int Tiles  = ray_pkg::OpenTiles,
  parameter bit Far    = 0,  // distances reach beyond 1,023 blocks
  parameter int Pace   = 3,
  parameter bit Frugal = 0  // it uses no DSP block
) (
  input  logic                   clk_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the murk
  input  settings_pkg::look_t    look_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                   valid_i,
  input  surface_pkg::layer_t    layer_i,
  input  logic [3/Pace-1:0][7:0] levels_i,
  output logic                   valid_o,  // with blue
  output ray_pkg::pixel_id_t     pixel_o,  // it holds still for Pace cycles
  output logic [3/Pace-1:0][7:0] levels_o
);
  import ray_pkg::*, colour_pkg::*, surface_pkg::*;

  localparam int Ways = 3 / Pace, PixelBits = 7 + $clog2(Tiles);

  typedef struct packed {
    logic [8:0] transmitted;  // the share that the layers before it left
    range_t     entered;
    logic [7:0] opacity;
    logic [5:0] density;
  } medium_t;

  // The same in 36 bits unless Far, which is one word of a block RAM. Whole is kept as 0, and a medium
  // that has been left nothing as one that begins beyond every view.
  typedef struct packed {
    logic [7:0]            transmitted;
    logic [13+int'(Far):0] entered;
    logic [7:0]            opacity;
    logic [5:0]            density;
  } kept_t;

  // A signal's suffix is the first cycle in which it is valid.
  logic [18:1] valid_q;
  /* verilator lint_off UNUSEDSIGNAL */  // each stage has used some more of it
  layer_t layer_2, layer_10, layer_13;
  /* verilator lint_on UNUSEDSIGNAL */
  logic ends_17;

  paced_delay #(.Width($bits(layer_t)), .Cycles(Pace == 1 ? 2 : 0), .Pace(Pace)) layer_to_2 (
    .clk_i, .valid_i, .data_i(layer_i), .data_o(layer_2));
  paced_delay #(.Width($bits(layer_t)), .Cycles(8), .Pace(Pace)) layer_to_10 (
    .clk_i, .valid_i(valid_q[2]), .data_i(layer_2), .data_o(layer_10));
  paced_delay #(.Width($bits(layer_t)), .Cycles(3), .Pace(Pace)) layer_to_13 (
    .clk_i, .valid_i(valid_q[10]), .data_i(layer_10), .data_o(layer_13));
  paced_delay #(.Width(1 + $bits(pixel_id_t)), .Cycles(4), .Pace(Pace), .Holds(1)) pixel_to_17 (
    .clk_i, .valid_i(valid_q[13]), .data_i({layer_13.ends, layer_13.pixel}), .data_o({ends_17, pixel_o}));

  assign valid_o = valid_q[17] && ends_17;

  // ---- Cycle 5: the medium's depth.  9: its opacity.  13: its share, and the ray's end's ----

  kept_t kept_1, kept_2, kept_13;
  medium_t medium_3;
  range_t until_3, depth_5;
  logic [15:0] depth_4;  // signed
  logic [5:0] density_5;
  logic [7:0] opacity_7;
  logic [17:0] opacity_8;
  logic [8:0] opacity_9, transmitted_9, transmitted_12, medium_share_12, left_13;
  logic [8:0] medium_share_13, own_share_13;
  logic ends_12;
  /* verilator lint_off UNUSEDSIGNAL */  // the products' low bits are dropped
  logic [20:0] thickness_7;
  logic [17:0] share_11;
  /* verilator lint_on UNUSEDSIGNAL */

  assign kept_13 = '{transmitted: left_13[7:0], opacity: layer_13.opacity, density: layer_13.density,
                     entered: left_13 == 0 ? '1 : $bits(kept_13.entered)'(layer_13.distance)};

  block_ram #(.Width($bits(kept_t)), .Depth(2 ** PixelBits)) media (
    .clk_write_i(clk_i), .write_i(valid_q[13]), .write_address_i(PixelBits'(layer_13.pixel)),
    .write_data_i(kept_13),
    .clk_read_i(clk_i), .read_address_i(PixelBits'(layer_i.pixel)), .read_data_o(kept_1));
  paced_delay #(.Width(6), .Cycles(2), .Pace(Pace)) density_to_5 (
    .clk_i, .valid_i(valid_q[3]), .data_i(medium_3.density), .data_o(density_5));
  paced_delay #(.Width(8), .Cycles(4), .Pace(Pace)) opacity_to_7 (
    .clk_i, .valid_i(valid_q[3]), .data_i(medium_3.opacity), .data_o(opacity_7));
  paced_delay #(.Width(9), .Cycles(6), .Pace(Pace)) transmitted_to_9 (
    .clk_i, .valid_i(valid_q[3]), .data_i(medium_3.transmitted), .data_o(transmitted_9));
  paced_delay #(.Width(9), .Cycles(3), .Pace(Pace)) transmitted_to_12 (
    .clk_i, .valid_i(valid_q[9]), .data_i(transmitted_9), .data_o(transmitted_12));
  delay_line #(.Cycles(2)) ends_to_12 (.clk_i, .data_i(layer_10.ends), .data_o(ends_12));
  slow_multiplier #(.WidthA(15), .WidthB(6), .OfAdders(Frugal)) thickening (
    .clk_i, .a_i(depth_5), .b_i(density_5), .product_o(thickness_7));
  slow_multiplier #(.WidthA(9), .WidthB(9), .OfAdders(Frugal)) sharing (
    .clk_i, .a_i(opacity_9), .b_i(transmitted_9), .product_o(share_11));

  always_ff @(posedge clk_i) begin
    valid_q  <= {valid_q[17:1], valid_i};
    kept_2   <= kept_1;
    medium_3 <= '{transmitted: {kept_2.transmitted == 0 && !(&kept_2.entered), kept_2.transmitted},
                  entered: range_t'(kept_2.entered), opacity: kept_2.opacity, density: kept_2.density};
    if (!layer_2.layered) medium_3 <= '{transmitted: Whole, density: layer_2.murky ? look_i.murk_density : '0, default: '0};
    until_3         <= layer_2.left < layer_2.distance ? layer_2.left : layer_2.distance;
    depth_4         <= 16'(until_3) - 16'(medium_3.entered);
    depth_5         <= depth_4[15] ? '0 : depth_4[14:0];
    opacity_8       <= 18'(opacity_7) + 18'(thickness_7[20:4]);
    opacity_9       <= opacity_8[17:8] != 0 ? Whole : opacity_8[8:0];
    medium_share_12 <= share_11[16:8];
    if (valid_q[12]) begin
      medium_share_13 <= medium_share_12;
      left_13         <= transmitted_12 - medium_share_12;
      own_share_13    <= ends_12 ? transmitted_12 - medium_share_12 : '0;
    end
  end

  // ---- Cycle 17: each channel's sum so far ----

  localparam int PlaceBits = PixelBits + (Pace == 1 ? 0 : 2);

  logic [Ways-1:0][1:0] channels_11;
  /* verilator lint_off UNUSEDSIGNAL */  // at a pace of 1, each channel has a RAM of its own
  logic [Ways-1:0][1:0] channels_17;
  pixel_id_t pixel_11;
  /* verilator lint_on UNUSEDSIGNAL */
  logic layered_11, layered_12, writes_17;

  turn_taker #(.Pace(Pace)) reading (.clk_i, .valid_i(valid_q[11]), .turn_o(channels_11));
  turn_taker #(.Pace(Pace)) writing (.clk_i, .valid_i(valid_q[17]), .turn_o(channels_17));

  always_ff @(posedge clk_i) begin
    if (valid_q[10]) {pixel_11, layered_11} <= {layer_10.pixel, layer_10.layered};
    layered_12 <= layered_11;
    writes_17  <= valid_q[16] || Pace == 3 && valid_q[18:17] != 0;
  end

  for (genvar way = 0; way < Ways; way++) begin : g_channel
    logic [7:0] gathered_12, gathered_13, gathered_16, gathered_17, murk_12, tint_12, tint_13, level_17;
    logic [16:0] from_medium_15, from_own_15;
    /* verilator lint_off UNUSEDSIGNAL */  // the low bits are dropped, and the shares add up to 1
    logic [16:0] added_16;
    /* verilator lint_on UNUSEDSIGNAL */

    block_ram #(.Width(16), .Depth(2 ** PlaceBits)) channels (
      .clk_write_i(clk_i), .write_i(writes_17), .write_address_i(PlaceBits'({channels_17[way], PixelBits'(pixel_o)})),
      .write_data_i({gathered_17, level_17}), .clk_read_i(clk_i),
      .read_address_i(PlaceBits'({channels_11[way], PixelBits'(pixel_11)})), .read_data_o({gathered_12, tint_12}));
    slow_multiplier #(.WidthA(9), .WidthB(8), .OfAdders(Frugal)) medium_part (
      .clk_i, .a_i(medium_share_13), .b_i(tint_13), .product_o(from_medium_15));
    slow_multiplier #(.WidthA(9), .WidthB(8), .OfAdders(Frugal)) own_part (
      .clk_i, .a_i(own_share_13), .b_i(levels_i[way]), .product_o(from_own_15));
    delay_line #(.Width(8), .Cycles(3)) gathered_to_16 (.clk_i, .data_i(gathered_13), .data_o(gathered_16));
    delay_line #(.Width(8), .Cycles(4)) level_to_17 (.clk_i, .data_i(levels_i[way]), .data_o(level_17));

    always_ff @(posedge clk_i) begin
      murk_12                <= level_of(look_i.murk_colour, channels_11[way]);
      {gathered_13, tint_13} <= layered_12 ? {gathered_12, tint_12} : {8'd0, murk_12};
      added_16               <= from_medium_15 + from_own_15;
      gathered_17            <= gathered_16 + added_16[15:8];
    end
    assign levels_o[way] = gathered_17;
  end

`ifndef SYNTHESIS
  pixel_id_t [14:1] pixel_q;  // beside `valid_q`

  always_ff @(posedge clk_i) begin
    pixel_q <= {pixel_q[13:1], layer_i.pixel};
    if (Pace == 3 && valid_q[2:1] != 0) layer_holds_still: assert ($stable(layer_i));
    if (valid_i) begin
      for (int age = 1; age <= 14; age++) begin
        layers_of_a_pixel_are_apart: assert (!valid_q[age] || pixel_q[age] != layer_i.pixel);
      end
    end
  end
`endif
endmodule
