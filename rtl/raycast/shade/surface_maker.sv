// Works out all about a fragment that is the same for blue, green and red: its setting, its texture,
// and the fog in front of it. What is not fitted takes no time.
// Contract:   the fragment and the surface hold still for Pace cycles from their `valid`. `box_i`
//             follows `box_pixel_o` by 2 cycles.
// Throughput: 1 fragment in Pace cycles.
module surface_maker #(
  parameter int Tiles = ray_pkg::OpenTiles,
  parameter int Pace  = 3,
  parameter settings_pkg::effects_t Fitted = '0
) (
  input  logic                    clk_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the settings of the light and the fog; by what is fitted
  input  settings_pkg::settings_t settings_i,
  input  settings_pkg::look_t     look_i,
  input  logic                    heading_valid_i,
  input  ray_pkg::pixel_id_t      heading_pixel_i,
  input  ray_pkg::heading_t       heading_i,
  input  box_pkg::box_pixel_t     box_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                    valid_i,
  input  fragment_pkg::fragment_t fragment_i,
  output ray_pkg::pixel_id_t      box_pixel_o,
  output logic                    valid_o,
  output surface_pkg::surface_t   surface_o
);
  import ray_pkg::*, event_pkg::*, fragment_pkg::*, box_pkg::*, colour_pkg::*, surface_pkg::*;

  localparam bit HasSetting = is_rich(Fitted) || Fitted.water || Fitted.boxes;
  localparam bit HasTexture = Fitted.textures || Fitted.outline;
  // The cycles in which a fragment has its setting, is drafted, and meets the fog.
  localparam int Set = HasSetting ? 8 : 0, Drafted = Set + int'(HasSetting), Fogged = Drafted + (HasTexture ? 18 : 0);

  logic [Fogged+5:1] valid_q;
  logic [Fogged+5:0] valid;  // by cycle

  assign valid       = {valid_q, valid_i};
  assign box_pixel_o = fragment_i.face.report.payload.pixel;

  always_ff @(posedge clk_i) {valid_o, valid_q} <= valid;

  // ---- The setting ----

  /* verilator lint_off UNUSEDSIGNAL */  // by what is fitted
  fragment_t given, fragment;
  setting_t setting;
  box_pixel_t box;
  /* verilator lint_on UNUSEDSIGNAL */

  // Without turf a face has one colour.
  always_comb begin
    given = fragment_i;
    if (!Fitted.textures) begin
      {given.material.top, given.material.side} = {2{is_top(given.face) ? given.material.top : given.material.side}};
    end
  end

  paced_delay #(.Width($bits(fragment_t)), .Cycles(Set), .Pace(Pace)) fragment_delay (
    .clk_i, .valid_i, .data_i(given), .data_o(fragment));

  if (HasSetting) begin : g_setting
    setting_finder #(.Tiles(Tiles), .Pace(Pace), .Fitted(Fitted)) finder (
      .clk_i, .heading_valid_i, .heading_pixel_i, .heading_i, .valid_i, .fragment_i, .box_i,
      .setting_o(setting), .box_o(box));
  end else begin : g_no_setting
    assign {setting, box} = '0;
  end

  // ---- The draft: the surface, but for its texture, its face's light and its fog ----

  typedef struct packed {
    surface_t   surface;
    logic       hidden, shows_sky;
    logic [6:0] sheen;
    plane_e     plane;
    logic       positive;
    logic [3:0] speckle;
  } draft_t;

  /* verilator lint_off UNUSEDSIGNAL */  // each stage has used some more of them
  draft_t drafting, drafted, draft_0, draft_3, draft_5;  // counted from the fog's cycle
  /* verilator lint_on UNUSEDSIGNAL */
  report_t report;
  logic unlit, shows_sky;

  assign report    = fragment.face.report;
  assign unlit     = setting.hidden || fragment.material.recipe.glows && look_i.effects.daylight;
  assign shows_sky = report.what == Escapes && !setting.hidden;
  assign drafting  = '{
    hidden: setting.hidden, shows_sky: shows_sky, sheen: report.what == Enters && !setting.hidden ? setting.sheen : '0,
    plane: report.plane, positive: fragment.face.positive, speckle: fragment.face.speckle,
    surface: '{
      layer: '{
        pixel: report.payload.pixel, ends: report.what != Enters, murky: report.murky, layered: report.layered,
        distance: setting.hidden ? range_t'(box.face.distance[15:4]) : report.distance[17:3], left: report.left,
        opacity: {fragment.material.recipe.opacity, 3'd0},
        density: setting.hidden ? '0 : fragment.material.recipe.density},
      top: setting.hidden ? box.face.colour : fragment.material.top,
      side: setting.hidden ? box.face.colour : fragment.material.side,
      unlit: unlit, lights: fragment.lights, gain: unlit ? Whole : Whole - 9'(setting.occlusion),
      elevation: report.payload.elevation, halo: setting.halo, sun_disc: shows_sky && setting.in_disc,
      default: '0}};

  paced_delay #(.Width($bits(draft_t)), .Cycles(Drafted - Set), .Pace(Pace)) drafting_delay (
    .clk_i, .valid_i(valid[Set]), .data_i(drafting), .data_o(drafted));
  paced_delay #(.Width($bits(draft_t)), .Cycles(Fogged - Drafted), .Pace(Pace)) draft_to_0 (
    .clk_i, .valid_i(valid[Drafted]), .data_i(drafted), .data_o(draft_0));
  paced_delay #(.Width($bits(draft_t)), .Cycles(3), .Pace(Pace)) draft_to_3 (
    .clk_i, .valid_i(valid[Fogged]), .data_i(draft_0), .data_o(draft_3));
  paced_delay #(.Width($bits(draft_t)), .Cycles(2), .Pace(Pace)) draft_to_5 (
    .clk_i, .valid_i(valid[Fogged+3]), .data_i(draft_3), .data_o(draft_5));

  // ---- The texture, which is the box's if that is nearer ----

  logic [8:0] gain_3, gain_5, top_weight_5;

  if (HasTexture) begin : g_texture
    face_t face_q;
    point_t point_q;
    material_t material_q;
    logic [7:0] cosine_q;
    logic [8:0] top_weight_3;
    /* verilator lint_off UNUSEDSIGNAL */  // the product's low bits are dropped, and it is below 2^17
    logic [17:0] gain_4;
    /* verilator lint_on UNUSEDSIGNAL */

    always_ff @(posedge clk_i) begin
      if (valid[Set]) begin
        {face_q, point_q, material_q, cosine_q} <= {fragment.face, fragment.point, fragment.material, setting.cosine};
        if (setting.hidden) begin
          {face_q.report.what, face_q.report.plane} <= {Hits, box.face.plane};
          {face_q.report.distance, cosine_q}        <= {18'(box.face.distance[15:1]), box.face.cosine};
          {material_q.built, material_q.recipe}     <= {1'b0, recipe_t'(box.face.texture)};
          point_q.ring                              <= 3'd1;  // where nothing is outlined
          // The face lies between two texels, and must not flicker from one to the other.
          for (int axis = 0; axis < 3; axis++) begin
            point_q.texel[axis] <= box.face.plane == plane_e'(axis + 1) ? '0 : texel_t'(box.texel[axis]);
          end
        end
      end
      gain_5 <= gain_4[16:8];
    end

    texturer #(.Pace(Pace)) texturer (
      .clk_i, .look_i, .valid_i(valid[Drafted]), .face_i(face_q), .point_i(point_q), .material_i(material_q),
      .cosine_i(cosine_q), .gain_o(gain_3), .top_weight_o(top_weight_3));
    multiplier #(.WidthA(9), .WidthB(9)) shading (.clk_i, .a_i(gain_3), .b_i(draft_3.surface.gain), .product_o(gain_4));
    delay_line #(.Width(9), .Cycles(2)) turf_to_5 (.clk_i, .data_i(top_weight_3), .data_o(top_weight_5));
  end else begin : g_no_texture
    assign {gain_3, gain_5, top_weight_5} = {Whole, draft_5.surface.gain, 9'd0};
  end

  // ---- The fog, the face's light, and the surface ----

  logic [8:0] fog_4;
  logic [9:0] haze_5;
  logic [7:0] sky_light_5;
  logic [6:0] sheen_4;
  logic [10:0] opacity_4, opacity_5;  // signed

  fog_meter fog (
    .clk_i, .start_i(settings_i.fog_start), .density_i(settings_i.fog_density),
    .distance_i(draft_0.surface.layer.distance[14:2]), .opaque_i(draft_0.shows_sky), .fog_o(fog_4));
  face_light sky_light (
    .clk_i, .light_i(settings_i.light), .plane_i(draft_3.plane), .positive_i(draft_3.positive),
    .speckle_i(look_i.effects.textures ? '0 : draft_3.speckle), .light_o(sky_light_5));

  always_ff @(posedge clk_i) begin
    sheen_4   <= draft_3.sheen;
    opacity_4 <= 11'(draft_3.surface.layer.opacity) + 11'(gain_3) - 11'(Whole);
    opacity_5 <= opacity_4 + 11'(sheen_4);
    haze_5    <= 10'(fog_4) + 10'(sheen_4);
    if (valid[Fogged+5]) begin
      surface_o <= draft_5.surface;
      {surface_o.gain, surface_o.top_weight, surface_o.sky_light} <= {gain_5, top_weight_5, sky_light_5};
      surface_o.fog           <= haze_5[9:8] != 0 ? Whole : haze_5[8:0];
      surface_o.layer.opacity <= draft_5.hidden || opacity_5[10] ? '0 : opacity_5[7:0] | {8{opacity_5[9:8] != 0}};
    end
  end
endmodule
