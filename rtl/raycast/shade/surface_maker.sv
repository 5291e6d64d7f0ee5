// Works out all about a fragment that is the same for blue, green and red: its setting, its texture,
// its stored light and the fog in front of it. What is not fitted takes no time.
// Contract:   the fragment and the surface hold still for Pace cycles from their `valid`. `box_i`
//             follows `box_pixel_o` by 2 cycles, and `surroundings_i` follows the fragment likewise.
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
  input  cell_light_pkg::surroundings_t surroundings_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                    valid_i,
  input  fragment_pkg::fragment_t fragment_i,
  output ray_pkg::pixel_id_t      box_pixel_o,
  output logic                    valid_o,
  output surface_pkg::surface_t   surface_o
);
  import ray_pkg::*, event_pkg::*, cell_light_pkg::*, fragment_pkg::*, box_pkg::*, colour_pkg::*, surface_pkg::*;

  localparam bit HasSetting = has_setting(Fitted);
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
    given.material.normal.along = '0;  // `normal_meter` takes it before the delay
    if (!Fitted.textures) begin
      {given.material.top, given.material.side} = {2{is_top(given.face) ? given.material.top : given.material.side}};
    end
  end

  paced_delay #(.Width($bits(fragment_t)), .Cycles(Set), .Pace(Pace)) fragment_delay (
    .clk_i, .valid_i, .data_i(given), .data_o(fragment));

  if (HasSetting) begin : g_setting
    setting_finder #(.Tiles(Tiles), .Pace(Pace), .Fitted(Fitted)) finder (
      .clk_i, .stars_i(look_i.effects.daylight ? look_i.stars : '0), .heading_valid_i, .heading_pixel_i, .heading_i,
      .valid_i, .fragment_i, .box_i, .setting_o(setting), .box_o(box));
  end else begin : g_no_setting
    assign {setting, box} = '0;
  end

  // ---- The stored light ----

  typedef struct packed {
    blend_t          sky;
    logic [2:0][7:0] lamps;
  } stored_t;

  stored_t stored;

  if (Fitted.light) begin : g_smooth_light
    logic [1:0][5:0] places_0;
    logic [1:0][2:0] from_middle_1, from_middle_2;  // along v and u
    blend_t [3:0] levels_5;
    blend_t sky_6;
    logic [2:0][7:0] lamps_6;
    logic [15:0] bounce_6;
    stored_t stored_7;

    assign places_0 = {place_in_cell(fragment_i.point, v_axis(fragment_i.face.report.plane)),
                       place_in_cell(fragment_i.point, u_axis(fragment_i.face.report.plane))};

    always_ff @(posedge clk_i) begin
      for (int i = 0; i < 2; i++) from_middle_1[i] <= places_0[i][4:2] ^ {3{!places_0[i][5]}};
      from_middle_2 <= from_middle_1;
    end

    for (genvar i = 0; i < 4; i++) begin : g_channel
      light_blender blender (
        .clk_i, .front_i(surroundings_i.front[i]), .beside_u_i(surroundings_i.beside_u[i]),
        .beside_v_i(surroundings_i.beside_v[i]), .corner_i(surroundings_i.corner[i]),
        .u_i(from_middle_2[0]), .v_i(from_middle_2[1]), .level_o(levels_5[i]));
    end
    paced_delay #(.Width(16), .Cycles(4), .Pace(Pace)) bounce_delay (
      .clk_i, .valid_i(valid[2]), .data_i(surroundings_i.bounce), .data_o(bounce_6));

    always_ff @(posedge clk_i) begin
      {stored_7.sky, sky_6} <= {sky_6, levels_5[Sky]};
      for (int i = 0; i < 3; i++) begin
        automatic logic [8:0] sum = 9'(lamps_6[i]) + 9'(level_of(bounce_6, 2'(i)));
        lamps_6[i]        <= LampLights[levels_5[i]];
        stored_7.lamps[i] <= sum[7:0] | {8{sum[8]}};
      end
    end

    paced_delay #(.Width($bits(stored)), .Cycles(Set - 7), .Pace(Pace)) levels_delay (
      .clk_i, .valid_i(valid[7]), .data_i(stored_7), .data_o(stored));
  end else begin : g_plain_light
    assign stored = '{sky: {fragment.plain_light.sky, 3'd0}, lamps: {8'(fragment.plain_light.lamps), 16'd0}};
  end

  // ---- The light on a cell with a normal, which takes no occlusion and no shadow ----

  logic is_round;
  logic [7:0] round_sky, round_sun;

  if (Fitted.normals) begin : g_normals
    logic [7:0] sky_4, sun_4;

    normal_meter meter (
      .clk_i, .look_i, .light_i(settings_i.light[Y]), .normal_i(fragment_i.material.normal.along),
      .sky_o(sky_4), .sun_o(sun_4));
    paced_delay #(.Width(16), .Cycles(Set - 4), .Pace(Pace)) light_delay (
      .clk_i, .valid_i(valid[4]), .data_i({sky_4, sun_4}), .data_o({round_sky, round_sun}));

    // A block that the player placed is not the one that the normal was made for.
    assign is_round = fragment.material.normal.present && !fragment.material.built && has_face(fragment.face.report);
  end else begin : g_no_normals
    assign {is_round, round_sky, round_sun} = '0;
  end

  // ---- The draft: the surface, but for its texture, its face's light and its fog ----

  typedef struct packed {
    surface_t   surface;
    logic       hidden, shows_sky;
    logic [6:0] sheen;
    plane_e     plane;
    logic       positive;
    logic [3:0] speckle;
    blend_t     sky;
    logic       is_round;  // then the surface has its sky light already
  } draft_t;

  /* verilator lint_off UNUSEDSIGNAL */  // each stage has used some more of them
  draft_t drafting, drafted, draft_0, draft_3, draft_5;  // counted from the fog's cycle
  /* verilator lint_on UNUSEDSIGNAL */
  report_t report;
  logic unlit, shows_sky;
  stored_t levels;

  assign report    = fragment.face.report;
  assign unlit     = setting.hidden || fragment.material.recipe.glows && look_i.effects.daylight;
  assign shows_sky = report.what == Escapes && !setting.hidden;
  assign levels    = (Fitted.light && look_i.effects.light || Fitted.plain_light && look_i.effects.plain_light) &&
                     has_face(report) ? stored : {OpenSky[Sky], 27'd0};
  assign drafting  = '{
    hidden: setting.hidden, shows_sky: shows_sky, sky: levels.sky, is_round: is_round,
    sheen: report.what == Enters && !setting.hidden ? setting.sheen : '0,
    plane: report.plane, positive: fragment.face.positive, speckle: fragment.face.speckle,
    surface: '{
      layer: '{
        pixel: report.payload.pixel, ends: report.what != Enters, murky: report.murky, layered: report.layered,
        distance: setting.hidden ? range_t'(box.face.distance[15:4]) : report.distance[17:3], left: report.left,
        opacity: {fragment.material.recipe.opacity, 3'd0},
        density: setting.hidden ? '0 : fragment.material.recipe.density},
      top: setting.hidden ? box.face.colour : fragment.material.top,
      side: setting.hidden ? box.face.colour : fragment.material.side,
      unlit: unlit, lights: '{sun: is_round ? round_sun : fragment.lights.sun, lamp: fragment.lights.lamp},
      sky_light: round_sky, gain: unlit || is_round ? Whole : Whole - 9'(setting.occlusion),
      elevation: report.payload.elevation, halo: setting.halo, shine: shows_sky ? setting.shine : '0,
      lamps: levels.lamps, default: '0}};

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
  logic [7:0] face_light_2, sky_light_5, sun_5;
  logic [6:0] sheen_4;
  logic [10:0] opacity_4, opacity_5;  // signed

  fog_meter fog (
    .clk_i, .start_i(settings_i.fog_start), .density_i(settings_i.fog_density),
    .distance_i(draft_0.surface.layer.distance[14:2]), .opaque_i(draft_0.shows_sky), .fog_o(fog_4));
  face_light sky_light (
    .clk_i, .light_i(settings_i.light), .plane_i(draft_0.plane), .positive_i(draft_0.positive),
    .speckle_i(look_i.effects.textures ? '0 : draft_0.speckle), .light_o(face_light_2));

  if (Fitted.light || Fitted.plain_light) begin : g_sheltered
    blend_t sky_1;
    logic [7:0] share_2, share_3, round_sky_2, face_light_3;
    logic is_round_2;
    /* verilator lint_off UNUSEDSIGNAL */  // the products' low bits are dropped, and they are below 2^15
    logic [15:0] sky_product_5, sun_product_5;
    /* verilator lint_on UNUSEDSIGNAL */

    always_ff @(posedge clk_i) begin
      sky_1        <= draft_0.sky;
      share_2      <= SkyShares[sky_1];
      share_3      <= share_2;
      face_light_3 <= is_round_2 ? round_sky_2 : face_light_2;
    end

    delay_line #(.Width(9), .Cycles(2)) round_to_2 (
      .clk_i, .data_i({draft_0.is_round, draft_0.surface.sky_light}), .data_o({is_round_2, round_sky_2}));

    // Water and boxes have taken the last DSP blocks of a chip that has only plain shading.
    slow_multiplier #(.OfAdders(!is_rich(Fitted) && HasSetting)) from_sky (
      .clk_i, .a_i(face_light_3), .b_i(share_3), .product_o(sky_product_5));

    if (Fitted.daylight) begin : g_sun
      logic is_traced_q;  // a shadow ray has said whether the sun reaches it
      logic [7:0] sun_share_3;

      always_ff @(posedge clk_i) begin
        is_traced_q <= look_i.effects.shadows && !look_i.effects.lamp_casts;
        sun_share_3 <= is_traced_q && !is_round_2 ? 8'd128 : share_2;
      end
      slow_multiplier from_sun (.clk_i, .a_i(draft_3.surface.lights.sun), .b_i(sun_share_3), .product_o(sun_product_5));
    end else begin : g_no_sun
      assign sun_product_5 = '0;
    end
    assign {sky_light_5, sun_5} = {sky_product_5[14:7], sun_product_5[14:7]};
  end else begin : g_in_the_open
    delay_line #(.Width(8), .Cycles(3)) light_to_5 (.clk_i, .data_i(face_light_2), .data_o(sky_light_5));
    assign sun_5 = draft_5.surface.lights.sun;
  end

  always_ff @(posedge clk_i) begin
    sheen_4   <= draft_3.sheen >> 2'(~draft_3.sky[6:5]);
    opacity_4 <= 11'(draft_3.surface.layer.opacity) + 11'(gain_3) - 11'(Whole);
    opacity_5 <= opacity_4 + 11'(sheen_4);
    haze_5    <= 10'(fog_4) + 10'(sheen_4);
    if (valid[Fogged+5]) begin
      surface_o <= draft_5.surface;
      {surface_o.gain, surface_o.top_weight, surface_o.sky_light} <= {gain_5, top_weight_5, sky_light_5};
      surface_o.lights.sun    <= sun_5;
      surface_o.fog           <= haze_5[9:8] != 0 ? Whole : haze_5[8:0];
      surface_o.layer.opacity <= draft_5.hidden || opacity_5[10] ? '0 : opacity_5[7:0] | {8{opacity_5[9:8] != 0}};
    end
  end
endmodule
