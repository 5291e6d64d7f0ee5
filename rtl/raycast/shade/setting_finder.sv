// Works out what a fragment's ray and its neighbours add to it: whether a moving box hides it, its
// occlusion, the sky that it mirrors, and the sun or the star behind it.
// Contract:   a pixel's heading is written before its fragments come, each of which holds still for
//             Pace cycles. `box_i` follows the fragment by 2 cycles. The outputs are good for one.
// Latency:    8 cycles.
// Throughput: 1 fragment in Pace cycles.
module setting_finder #(
  parameter int Tiles = ray_pkg::OpenTiles,
  parameter int Pace  = 3,
  parameter settings_pkg::effects_t Fitted = '0
) (
  input  logic                    clk_i,
  /* verilator lint_off UNUSEDSIGNAL */  // without daylight
  input  logic [7:0]              stars_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                    heading_valid_i,
  input  ray_pkg::heading_t       heading_i,
  input  logic                    valid_i,
  /* verilator lint_off UNUSEDSIGNAL */  // by the tiles, and by what is fitted
  input  ray_pkg::pixel_id_t      heading_pixel_i,
  input  fragment_pkg::fragment_t fragment_i,
  input  box_pkg::box_pixel_t     box_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output surface_pkg::setting_t   setting_o,
  output box_pkg::box_pixel_t     box_o
);
  import ray_pkg::*, event_pkg::*, fragment_pkg::*, box_pkg::*;

  localparam int PixelBits = 7 + $clog2(Tiles);
  localparam logic [7:0] MostOcclusion = 192;
  localparam logic [7:0] SunDisc = 168;  // the sun's nearness at its edge, 2 degrees from its middle

  // The sky that water and glass mirror, in 256ths, for 32 steps of the cosine.
  function automatic logic [31:0][6:0] all_sheens();
    logic [31:0][6:0] sheens;
    for (int step = 0; step < 32; step++) sheens[31-step] = 7'(step ** 4 >> 13);
    return sheens;
  endfunction
  localparam logic [31:0][6:0] Sheens = all_sheens();

  // A signal's suffix is the first cycle in which it is valid.
  /* verilator lint_off UNUSEDSIGNAL */  // by what is fitted
  logic [5:1] valid_q;
  heading_t heading_1, heading_2;
  report_t report_2;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [7:0] cosine_3, cosine_7;

  block_ram #(.Width($bits(heading_t)), .Depth(2 ** PixelBits)) headings (
    .clk_write_i(clk_i), .write_i(heading_valid_i), .write_address_i(PixelBits'(heading_pixel_i)),
    .write_data_i(heading_i), .clk_read_i(clk_i),
    .read_address_i(PixelBits'(fragment_i.face.report.payload.pixel)), .read_data_o(heading_1));
  paced_delay #(.Width($bits(report_t)), .Cycles(Pace == 1 ? 2 : 0), .Pace(Pace)) report_to_2 (
    .clk_i, .valid_i, .data_i(fragment_i.face.report), .data_o(report_2));
  paced_delay #(.Width(8), .Cycles(4), .Pace(Pace)) cosine_to_7 (
    .clk_i, .valid_i(valid_q[3]), .data_i(cosine_3), .data_o(cosine_7));

  logic [7:0] cosine_8;
  logic [6:0] sheen_8;

  always_ff @(posedge clk_i) begin
    valid_q   <= {valid_q[4:1], valid_i};
    heading_2 <= heading_1;
    cosine_3  <= heading_2.cosine[normal_axis(report_2.plane)];
    cosine_8  <= cosine_7;
    sheen_8   <= Fitted.water ? Sheens[cosine_7[7:3]] : '0;
  end

  assign {setting_o.cosine, setting_o.sheen} = {cosine_8, sheen_8};

  if (Fitted.boxes) begin : g_boxes
    /* verilator lint_off UNUSEDSIGNAL */  // the products' low bits are dropped
    logic [26:0] depth_4;
    logic [33:0] reach_6;
    /* verilator lint_on UNUSEDSIGNAL */
    logic [14:0] along_3;  // the ray, Q8.7
    logic [11:0] scale_3;
    logic [15:0] depth_5;
    logic [19:0] reach_7;
    box_pixel_t box_5;
    logic [15:0] distance_7;
    logic hidden_8;

    paced_delay #(.Width($bits(box_pixel_t)), .Cycles(3), .Pace(Pace)) box_to_5 (
      .clk_i, .valid_i(valid_q[2]), .data_i(box_i), .data_o(box_5));
    paced_delay #(.Width($bits(box_pixel_t)), .Cycles(3), .Pace(Pace)) box_to_8 (
      .clk_i, .valid_i(valid_q[5]), .data_i(box_5), .data_o(box_o));
    paced_delay #(.Width(16), .Cycles(2), .Pace(Pace)) distance_to_7 (
      .clk_i, .valid_i(valid_q[5]), .data_i(box_5.face.distance), .data_o(distance_7));
    multiplier #(.WidthA(15), .WidthB(12)) to_depth (.clk_i, .a_i(along_3), .b_i(scale_3), .product_o(depth_4));
    multiplier #(.WidthA(16)) to_box (.clk_i, .a_i(depth_5), .b_i(box_5.face.nearness), .product_o(reach_6));

    always_ff @(posedge clk_i) begin
      along_3                     <= report_2.distance[14:0] | {15{report_2.distance[17:15] != 0}};
      {scale_3, depth_5, reach_7} <= {heading_2.scale, depth_4[26:11], reach_6[33:14]};
      hidden_8                    <= 20'(distance_7) < reach_7;
    end
    assign setting_o.hidden = hidden_8;
  end else begin : g_no_boxes
    assign {setting_o.hidden, box_o} = '0;
  end

  if (Fitted.occlusion) begin : g_occlusion
    logic [1:0] u_0, v_0;
    logic [1:0][5:0] u_1, v_1;  // within the cell, and in [1] within the texel
    neighbours_t [1:0] solid_1;
    /* verilator lint_off UNUSEDSIGNAL */  // that of the texels counts half
    logic [1:0][7:0] parts_5;
    /* verilator lint_on UNUSEDSIGNAL */
    logic [8:0] sum_6;
    logic [7:0] occlusion_7, occlusion_8;

    assign u_0 = u_axis(fragment_i.face.report.plane);
    assign v_0 = v_axis(fragment_i.face.report.plane);

    for (genvar i = 0; i < 2; i++) begin : g_scale
      occlusion_weigher weigher (.clk_i, .u_i(u_1[i]), .v_i(v_1[i]), .solid_i(solid_1[i]), .occlusion_o(parts_5[i]));
    end

    always_ff @(posedge clk_i) begin
      u_1         <= {{2{fragment_i.point.eighths[u_0]}}, place_in_cell(fragment_i.point, u_0)};
      v_1         <= {{2{fragment_i.point.eighths[v_0]}}, place_in_cell(fragment_i.point, v_0)};
      solid_1     <= fragment_i.solid;
      sum_6       <= 9'(parts_5[0]) + 9'(parts_5[1][7:1]);
      occlusion_7 <= sum_6 > 9'(MostOcclusion) ? MostOcclusion : sum_6[7:0];
      occlusion_8 <= occlusion_7;
    end
    assign setting_o.occlusion = occlusion_8;
  end else begin : g_no_occlusion
    assign setting_o.occlusion = '0;
  end

  if (Fitted.daylight) begin : g_sun
    /* verilator lint_off UNUSEDSIGNAL */  // the product's low bits are dropped
    logic [15:0] halo_4;
    /* verilator lint_on UNUSEDSIGNAL */
    logic [7:0] nearness_3;
    logic [1:0] star_8;
    logic above_3, above_4, above_8, in_disc_4, in_disc_8;

    multiplier #(.WidthA(8), .WidthB(8)) halo (.clk_i, .a_i(nearness_3), .b_i(nearness_3), .product_o(halo_4));
    paced_delay #(.Width(9), .Cycles(4), .Pace(Pace)) halo_to_8 (
      .clk_i, .valid_i(valid_q[4]), .data_i({halo_4[14:7] | {8{halo_4[15]}}, in_disc_4}),
      .data_o({setting_o.halo, in_disc_8}));
    delay_line #(.Cycles(4)) above_to_8 (.clk_i, .data_i(above_4), .data_o(above_8));
    star_finder stars (
      .clk_i, .density_i(stars_i), .cosines_i(heading_2.cosine), .negative_i(heading_2.negative), .shine_o(star_8));

    assign setting_o.shine = above_8 ? star_8 | {2{in_disc_8}} : '0;

    always_ff @(posedge clk_i) begin
      {nearness_3, above_3} <= {heading_2.sun_nearness, report_2.payload.elevation != 0};
      {in_disc_4, above_4}  <= {nearness_3 >= SunDisc, above_3};
    end
  end else begin : g_no_sun
    assign {setting_o.halo, setting_o.shine} = '0;
  end

`ifndef SYNTHESIS
  logic headed_q[2**$bits(pixel_id_t)];  // from a pixel's heading until its ray's end

  always_ff @(posedge clk_i) begin
    if (valid_i && fragment_i.face.report.what != Enters) headed_q[fragment_i.face.report.payload.pixel] <= 1'b0;
    if (heading_valid_i) headed_q[heading_pixel_i] <= 1'b1;
    if (valid_i) heading_comes_first: assert (headed_q[fragment_i.face.report.payload.pixel]);
  end
`endif
endmodule
