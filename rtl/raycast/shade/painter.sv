// Lights a surface, and blends it through the fog into the sky behind it. Blue, green and red
// follow one another through the same multipliers.
// Contract:   the surface holds still for 3 cycles from `valid_i`.
// Latency:    11 cycles to blue.
// Throughput: 1 surface in 3 cycles.
module painter (
  input  logic                    clk_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the colours of the light and the sky; all but the layer
  input  settings_pkg::settings_t settings_i,
  input  settings_pkg::look_t     look_i,
  input  surface_pkg::surface_t   surface_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                    valid_i,
  output logic [7:0]              level_o
);
  import fragment_pkg::*, colour_pkg::*;

  // A signal's suffix is the cycle in which it holds blue.
  logic [4:1] valid_q;
  logic [1:0] channel_0, channel_1, channel_4;
  logic [7:0] side_1, top_1, ambient_1, sunlight_1, lamplight_1, sky_light_1;
  logic [8:0] top_weight_1;
  lights_t lights_1;

  assign channel_0 = valid_i ? Blue : valid_q[1] ? Green : Red;

  always_ff @(posedge clk_i) begin
    valid_q     <= {valid_q[3:1], valid_i};
    channel_1   <= channel_0;
    channel_4   <= valid_q[3] ? Blue : valid_q[4] ? Green : Red;
    side_1      <= level_of(surface_i.side, channel_0);
    top_1       <= level_of(surface_i.top, channel_0);
    ambient_1   <= look_i.ambient[channel_0];
    sunlight_1  <= look_i.sunlight[channel_0];
    lamplight_1 <= look_i.lamplight[channel_0];
    {top_weight_1, sky_light_1, lights_1} <= {surface_i.top_weight, surface_i.sky_light, surface_i.lights};
  end

  // ---- Cycle 4: the light, Q3.8.  6: with the gain.  8: the lit colour ----

  logic [15:0] from_sky_2, from_sun_2, from_lamp_2, from_sky_3;
  logic [16:0] direct_3;
  logic [7:0] sky_light_3, level_4, level_5, level_6, lit_8;
  logic [8:0] gain_4;
  logic unlit_3;
  logic [10:0] light_4;
  logic [11:0] light_6;
  /* verilator lint_off UNUSEDSIGNAL */  // the low bits are dropped
  logic [18:0] total_3;
  logic [19:0] light_5, lit_7;
  /* verilator lint_on UNUSEDSIGNAL */

  multiplier #(.WidthA(8), .WidthB(8)) sky_part (
    .clk_i, .a_i(ambient_1), .b_i(sky_light_1), .product_o(from_sky_2));
  multiplier #(.WidthA(8), .WidthB(8)) sun_part (
    .clk_i, .a_i(sunlight_1), .b_i(lights_1.sun), .product_o(from_sun_2));
  multiplier #(.WidthA(8), .WidthB(8)) lamp_part (
    .clk_i, .a_i(lamplight_1), .b_i(lights_1.lamp), .product_o(from_lamp_2));
  multiplier #(.WidthA(11), .WidthB(9)) shading (.clk_i, .a_i(light_4), .b_i(gain_4), .product_o(light_5));
  multiplier #(.WidthA(12), .WidthB(8)) lighting (.clk_i, .a_i(light_6), .b_i(level_6), .product_o(lit_7));
  blender turf (.clk_i, .from_i(side_1), .to_i(top_1), .weight_i(top_weight_1), .level_o(level_4));
  delay_line #(.Width(9), .Cycles(3)) light_to_3 (
    .clk_i, .data_i({surface_i.unlit, surface_i.sky_light}), .data_o({unlit_3, sky_light_3}));
  paced_delay #(.Width(9), .Cycles(4)) gain_to_4 (.clk_i, .valid_i, .data_i(surface_i.gain), .data_o(gain_4));

  assign total_3 = 19'(from_sky_3) + 19'({direct_3, 1'b0});

  always_ff @(posedge clk_i) begin
    from_sky_3         <= from_sky_2;
    direct_3           <= 17'(from_sun_2) + 17'(from_lamp_2);
    light_4            <= unlit_3 ? 11'(Whole) : look_i.effects.daylight ? total_3[18:8] : 11'(sky_light_3);
    {level_5, level_6} <= {level_4, level_5};
    light_6            <= light_5[19:8];
    lit_8              <= lit_7[15:8] | {8{lit_7[19:16] != 0}};
  end

  // ---- Cycle 5: the air.  8: the sky.  11: the blend ----

  logic [7:0] horizon_2, zenith_2, glow_5, elevation_2, air_5, halo_5, sky_8;
  logic [8:0] fog_8;
  logic sun_disc_8;

  always_ff @(posedge clk_i) begin
    horizon_2 <= settings_i.horizon[channel_1];
    zenith_2  <= settings_i.zenith[channel_1];
    glow_5    <= look_i.glow[channel_4];
  end

  delay_line #(.Width(8), .Cycles(2)) elevation_to_2 (
    .clk_i, .data_i(surface_i.elevation), .data_o(elevation_2));
  paced_delay #(.Width(8), .Cycles(4)) halo_to_5 (
    .clk_i, .valid_i(valid_q[1]), .data_i(surface_i.halo), .data_o(halo_5));
  paced_delay #(.Width(10), .Cycles(7)) fog_to_8 (
    .clk_i, .valid_i(valid_q[1]), .data_i({surface_i.sun_disc, surface_i.fog}), .data_o({sun_disc_8, fog_8}));
  blender air (.clk_i, .from_i(horizon_2), .to_i(zenith_2), .weight_i(9'(elevation_2)), .level_o(air_5));
  blender halo (.clk_i, .from_i(air_5), .to_i(glow_5), .weight_i(9'(halo_5)), .level_o(sky_8));
  blender haze (.clk_i, .from_i(lit_8), .to_i(sky_8 | {8{sun_disc_8}}), .weight_i(fog_8), .level_o);

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if ($past(valid_i) || $past(valid_i, 2)) surface_holds_still: assert ($stable(surface_i));
  end
`endif
endmodule
