// Works out all about a fragment that is the same for blue, green and red: its texture and
// occlusion, whether a moving box hides it, and the fog and the sky in front of it.
// Contract:   a pixel's heading is written before its fragments come. `box_i` follows
//             `box_pixel_o` by 2 cycles. The surface holds still for 3 cycles from `valid_o`.
// Latency:    34 cycles.
// Throughput: 1 fragment in 3 cycles.
module surface_maker (
  input  logic                    clk_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the settings of the light and the fog
  input  settings_pkg::settings_t settings_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  settings_pkg::look_t     look_i,
  input  logic                    heading_valid_i,
  input  ray_pkg::pixel_id_t      heading_pixel_i,
  input  ray_pkg::heading_t       heading_i,
  input  logic                    valid_i,
  input  fragment_pkg::fragment_t fragment_i,
  output ray_pkg::pixel_id_t      box_pixel_o,
  input  box_pkg::box_pixel_t     box_i,
  output logic                    valid_o,
  output surface_pkg::surface_t   surface_o
);
  import ray_pkg::*, event_pkg::*, fragment_pkg::*, box_pkg::*, colour_pkg::*, surface_pkg::*;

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
  logic [34:1] valid_q;
  always_ff @(posedge clk_i) valid_q <= {valid_q[33:1], valid_i};
  assign valid_o = valid_q[34];

  // ---- Cycle 4: the ray's heading and the box at its pixel ----

  /* verilator lint_off UNUSEDSIGNAL */  // each stage has used some more of it
  fragment_t fragment_1, fragment_4, fragment_7;
  box_pixel_t box_4, box_7;
  /* verilator lint_on UNUSEDSIGNAL */
  heading_t heading_2, heading_3;
  logic [7:0] cosine_4, sun_nearness_4;
  logic [11:0] scale_4;
  logic [15:0] along_4;  // the ray, Q8.8

  block_ram #(.Width($bits(heading_t)), .Depth(2 ** $bits(pixel_id_t))) headings (
    .clk_write_i(clk_i), .write_i(heading_valid_i), .write_address_i(heading_pixel_i),
    .write_data_i(heading_i),
    .clk_read_i(clk_i), .read_address_i(box_pixel_o), .read_data_o(heading_2));

  assign box_pixel_o = fragment_1.face.report.payload.pixel;

  always_ff @(posedge clk_i) begin
    if (valid_i) fragment_1 <= fragment_i;
    heading_3 <= heading_2;
    if (valid_q[3]) begin
      {fragment_4, box_4}       <= {fragment_1, box_i};
      {scale_4, sun_nearness_4} <= {heading_3.scale, heading_3.sun_nearness};
      cosine_4 <= heading_3.cosine[normal_axis(fragment_1.face.report.plane)];
      along_4  <= fragment_1.face.report.distance[15:0] | {16{fragment_1.face.report.distance[17:16] != 0}};
    end
    if (valid_q[6]) {fragment_7, box_7} <= {fragment_4, box_4};
  end

  // ---- Cycle 9: the occlusion, and whether the box is nearer ----

  logic [1:0] u_1, v_1;
  logic [1:0][5:0] u_4, v_4;  // within the cell, and in [1] within the texel
  logic [1:0][7:0] occlusion_8;
  logic [8:0] occlusion_9;

  assign u_1 = u_axis(fragment_1.face.report.plane);
  assign v_1 = v_axis(fragment_1.face.report.plane);

  for (genvar i = 0; i < 2; i++) begin : g_scale
    occlusion_weigher weigher (
      .clk_i, .valid_i(valid_q[4]), .u_i(u_4[i]), .v_i(v_4[i]), .solid_i(fragment_4.solid[i]),
      .occlusion_o(occlusion_8[i]));
  end

  /* verilator lint_off UNUSEDSIGNAL */  // the products' low bits are dropped
  logic [27:0] depth_5;
  logic [33:0] reach_7;
  logic [15:0] halo_5;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [15:0] depth_6;
  logic [19:0] reach_8;
  logic [7:0] halo_7, light_9;
  logic [6:0] sheen_7;
  logic in_disc_7, hidden_9;

  multiplier #(.WidthA(16), .WidthB(12)) to_depth (.clk_i, .a_i(along_4), .b_i(scale_4), .product_o(depth_5));
  multiplier #(.WidthA(16)) to_box (.clk_i, .a_i(depth_6), .b_i(box_4.face.nearness), .product_o(reach_7));
  multiplier #(.WidthA(8), .WidthB(8)) halo (
    .clk_i, .a_i(sun_nearness_4), .b_i(sun_nearness_4), .product_o(halo_5));
  face_light sky_light (
    .clk_i, .light_i(settings_i.light), .speckled_i(!look_i.effects.textures), .face_i(fragment_7.face),
    .light_o(light_9));

  always_ff @(posedge clk_i) begin
    if (valid_q[3]) begin
      u_4 <= {{2{fragment_1.point.eighths[u_1]}}, place_in_cell(fragment_1.point, u_1)};
      v_4 <= {{2{fragment_1.point.eighths[v_1]}}, place_in_cell(fragment_1.point, v_1)};
    end
    {depth_6, reach_8} <= {depth_5[27:12], reach_7[33:14]};
    if (valid_q[6]) begin
      halo_7    <= halo_5[14:7] | {8{halo_5[15]}};
      in_disc_7 <= sun_nearness_4 >= SunDisc && fragment_4.face.report.payload.elevation != 0;
      sheen_7   <= Sheens[cosine_4[7:3]];
    end
    if (valid_q[8]) begin
      hidden_9    <= 20'(box_7.face.distance) < reach_8;
      occlusion_9 <= 9'(occlusion_8[0]) + 9'(occlusion_8[1][7:1]);
    end
  end

  // ---- Cycle 10: the surface, but for its texture and its fog ----

  typedef struct packed {
    surface_t   surface;
    logic       plain;  // a box or the murk, which come with their light
    logic       shows_sky;
    logic [6:0] sheen;
  } draft_t;

  /* verilator lint_off UNUSEDSIGNAL */  // each stage has used some more of them
  draft_t draft_10, draft_28, draft_29, draft_31;
  material_t material_7;
  /* verilator lint_on UNUSEDSIGNAL */
  report_t report_7;
  logic murky_9, glows_9, plain_9, unlit_9, shows_sky_9;
  logic [15:0] plain_colour_9;

  assign report_7       = fragment_7.face.report;
  assign material_7     = fragment_7.material;
  assign plain_9        = hidden_9 || murky_9;
  assign unlit_9        = plain_9 || glows_9;
  assign shows_sky_9    = report_7.what == Escapes && !hidden_9;
  assign plain_colour_9 = hidden_9 ? box_7.face.colour : look_i.murk_colour;

  always_ff @(posedge clk_i) begin
    if (valid_q[8]) begin
      murky_9 <= report_7.what == Enters && report_7.plane == NoPlane;
      glows_9 <= material_7.recipe.glows && look_i.effects.daylight;
    end
    if (valid_q[9]) begin
      draft_10 <= '{
        plain: plain_9, shows_sky: shows_sky_9, sheen: report_7.what == Enters && !plain_9 ? sheen_7 : '0,
        surface: '{
          layer: '{
            pixel: report_7.payload.pixel, ends: report_7.what inside {Escapes, Hits},
            wet: report_7.wet, layered: report_7.layered,
            distance: hidden_9 ? 14'(box_7.face.distance[15:4]) : report_7.distance[17:4],
            opacity: {material_7.recipe.opacity, 3'd0},
            density: hidden_9 ? '0 : murky_9 ? look_i.murk_density : material_7.recipe.density},
          top: plain_9 ? plain_colour_9 : material_7.top, side: plain_9 ? plain_colour_9 : material_7.side,
          unlit: unlit_9, sky_light: light_9, lights: fragment_7.lights,
          gain: unlit_9 ? Whole : Whole - (occlusion_9 > 9'(MostOcclusion) ? 9'(MostOcclusion) : occlusion_9),
          elevation: report_7.payload.elevation, halo: halo_7, sun_disc: shows_sky_9 && in_disc_7,
          default: '0}};
    end
  end

  paced_delay #(.Width($bits(draft_t)), .Cycles(18)) draft_to_28 (
    .clk_i, .valid_i(valid_q[10]), .data_i(draft_10), .data_o(draft_28));

  // ---- Cycle 31: the texture, which is the box's if that is nearer ----

  face_t face_10;
  point_t point_10;
  material_t material_10;
  logic [7:0] cosine_7, cosine_10, cosine_13;
  logic [8:0] gain_31, top_weight_31;

  always_ff @(posedge clk_i) begin
    if (valid_q[6]) cosine_7 <= cosine_4;
    if (valid_q[9]) begin
      {face_10, point_10, material_10, cosine_10} <= {fragment_7.face, fragment_7.point, material_7, cosine_7};
      if (hidden_9) begin
        {face_10.report.what, face_10.report.plane} <= {Hits, box_7.face.plane};
        {face_10.report.distance, cosine_10}        <= {18'(box_7.face.distance), box_7.face.cosine};
        {material_10.built, material_10.recipe}     <= {1'b0, recipe_t'(box_7.face.texture)};
        point_10.ring                               <= 2'd1;  // where nothing is outlined
        // The face lies between two texels, and must not flicker from one to the other.
        for (int axis = 0; axis < 3; axis++) begin
          point_10.texel[axis] <= box_7.face.plane == plane_e'(axis + 1) ? '0 : texel_t'(box_7.texel[axis]);
        end
      end
    end
    if (valid_q[12]) cosine_13 <= cosine_10;
  end

  texturer texturer (
    .clk_i, .look_i, .valid_i(valid_q[10]), .face_i(face_10), .point_i(point_10),
    .material_i(material_10), .cosine_i(cosine_13), .gain_o(gain_31), .top_weight_o(top_weight_31));

  // ---- Cycle 34: with them ----

  logic [8:0] fog_32, exposure_31;
  logic [9:0] haze_33;
  logic [10:0] opacity_32, opacity_33;  // signed
  /* verilator lint_off UNUSEDSIGNAL */  // the product's low bits are dropped, and it is below 2^17
  logic [17:0] gain_32;
  /* verilator lint_on UNUSEDSIGNAL */

  assign exposure_31 = draft_31.surface.gain;

  fog_meter fog (
    .clk_i, .start_i(settings_i.fog_start), .density_i(settings_i.fog_density),
    .distance_i(draft_28.surface.layer.distance[13:2]), .opaque_i(draft_28.shows_sky), .fog_o(fog_32));
  multiplier #(.WidthA(9), .WidthB(9)) shading (.clk_i, .a_i(gain_31), .b_i(exposure_31), .product_o(gain_32));

  always_ff @(posedge clk_i) begin
    if (valid_q[28]) draft_29 <= draft_28;
    if (valid_q[30]) draft_31 <= draft_29;
    if (valid_q[31]) opacity_32 <= 11'(draft_31.surface.layer.opacity) + 11'(gain_31) - 11'(Whole);
    if (valid_q[32]) begin
      opacity_33 <= opacity_32 + 11'(draft_31.sheen);
      haze_33    <= 10'(fog_32) + 10'(draft_31.sheen);
    end
    if (valid_q[33]) begin
      surface_o               <= draft_31.surface;
      surface_o.gain          <= gain_32[16:8];
      surface_o.top_weight    <= top_weight_31;
      surface_o.fog           <= haze_33[9:8] != 0 ? Whole : haze_33[8:0];
      surface_o.layer.opacity <= draft_31.plain || opacity_33[10] ? '0 :
                                 opacity_33[7:0] | {8{opacity_33[9:8] != 0}};
    end
  end

`ifndef SYNTHESIS
  logic headed_q[2**$bits(pixel_id_t)];  // from a pixel's heading until its ray's end

  always_ff @(posedge clk_i) begin
    if (valid_i && fragment_i.face.report.what inside {Escapes, Hits}) begin
      headed_q[fragment_i.face.report.payload.pixel] <= 1'b0;
    end
    if (heading_valid_i) headed_q[heading_pixel_i] <= 1'b1;
    if (valid_i) heading_comes_first: assert (headed_q[fragment_i.face.report.payload.pixel]);
  end
`endif
endmodule
