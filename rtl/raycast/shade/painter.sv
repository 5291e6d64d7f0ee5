// Lights a surface, and blends it through the fog into the sky behind it. At a pace of 3, blue, green
// and red follow one another through the same multipliers; at a pace of 1, it paints one of them.
// Contract:   the surface holds still for Pace cycles from `valid_i`.
// Latency:    surface_pkg::painting_cycles() to blue.
// Throughput: 1 surface in Pace cycles.
module painter #(
  parameter int Pace = 3,
  parameter int Way  = 0,  // its channel, at a pace of 1
  parameter bit Rich = 0   // as surface_pkg::is_rich()
) (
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

  localparam int Lit = Rich ? 8 : 4;  // the cycle in which the colour meets the sky

  // A signal's suffix is the cycle in which it holds blue.
  /* verilator lint_off UNUSEDSIGNAL */  // the other ways'
  logic [3/Pace-1:0][1:0] channels;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [1:0] channel_0;
  logic [7:0] side_1, horizon_1, zenith_1, elevation_1, air_4, lit, sky;
  logic [8:0] fog;

  turn_taker #(.Pace(Pace)) turns (.clk_i, .valid_i, .turn_o(channels));
  assign channel_0 = channels[Way];

  always_ff @(posedge clk_i) begin
    side_1      <= level_of(surface_i.side, channel_0);
    horizon_1   <= settings_i.horizon[channel_0];
    zenith_1    <= settings_i.zenith[channel_0];
    elevation_1 <= surface_i.elevation;
  end

  blender air (.clk_i, .from_i(horizon_1), .to_i(zenith_1), .weight_i(9'(elevation_1)), .level_o(air_4));

  if (Rich) begin : g_rich
    // ---- Cycle 4: the light, Q3.8.  6: with the gain.  8: the lit colour ----

    logic [7:0] top_1, ambient_1, sunlight_1, lamplight_1, sky_light_1, sky_light_3, level_4, level_5, level_6;
    logic [8:0] top_weight_1, gain_4;
    lights_t lights_1;
    logic [15:0] from_sky_2, from_sun_2, from_lamp_2, from_sky_3;
    logic [16:0] direct_3;
    logic unlit_3;
    logic [10:0] light_4;
    logic [11:0] light_6;
    /* verilator lint_off UNUSEDSIGNAL */  // the low bits are dropped
    logic [18:0] total_3;
    logic [19:0] light_5, lit_7;
    /* verilator lint_on UNUSEDSIGNAL */

    multiplier #(.WidthA(8), .WidthB(8)) sky_part (.clk_i, .a_i(ambient_1), .b_i(sky_light_1), .product_o(from_sky_2));
    multiplier #(.WidthA(8), .WidthB(8)) sun_part (.clk_i, .a_i(sunlight_1), .b_i(lights_1.sun), .product_o(from_sun_2));
    multiplier #(.WidthA(8), .WidthB(8)) lamp_part (
      .clk_i, .a_i(lamplight_1), .b_i(lights_1.lamp), .product_o(from_lamp_2));
    multiplier #(.WidthA(11), .WidthB(9)) shading (.clk_i, .a_i(light_4), .b_i(gain_4), .product_o(light_5));
    multiplier #(.WidthA(12), .WidthB(8)) lighting (.clk_i, .a_i(light_6), .b_i(level_6), .product_o(lit_7));
    blender turf (.clk_i, .from_i(side_1), .to_i(top_1), .weight_i(top_weight_1), .level_o(level_4));
    delay_line #(.Width(9), .Cycles(3)) light_to_3 (
      .clk_i, .data_i({surface_i.unlit, surface_i.sky_light}), .data_o({unlit_3, sky_light_3}));
    paced_delay #(.Width(9), .Cycles(4), .Pace(Pace), .Holds(1)) gain_to_4 (
      .clk_i, .valid_i, .data_i(surface_i.gain), .data_o(gain_4));

    assign total_3 = 19'(from_sky_3) + 19'({direct_3, 1'b0});

    always_ff @(posedge clk_i) begin
      top_1       <= level_of(surface_i.top, channel_0);
      ambient_1   <= look_i.ambient[channel_0];
      sunlight_1  <= look_i.sunlight[channel_0];
      lamplight_1 <= look_i.lamplight[channel_0];
      {top_weight_1, sky_light_1, lights_1} <= {surface_i.top_weight, surface_i.sky_light, surface_i.lights};
      from_sky_3         <= from_sky_2;
      direct_3           <= 17'(from_sun_2) + 17'(from_lamp_2);
      light_4            <= unlit_3 ? 11'(Whole) : look_i.effects.daylight ? total_3[18:8] : 11'(sky_light_3);
      {level_5, level_6} <= {level_4, level_5};
      light_6            <= light_5[19:8];
      lit                <= lit_7[15:8] | {8{lit_7[19:16] != 0}};
    end

    // ---- Cycle 7: the air, with the sun's glow.  8: with its disc ----

    logic [1:0] channel_3;
    logic [7:0] glow_4, halo_4, sky_7;
    logic sun_disc_7;

    delay_line #(.Width(2), .Cycles(3)) channel_to_3 (.clk_i, .data_i(channel_0), .data_o(channel_3));
    delay_line #(.Cycles(7)) disc_to_7 (.clk_i, .data_i(surface_i.sun_disc), .data_o(sun_disc_7));
    paced_delay #(.Width(8), .Cycles(4), .Pace(Pace), .Holds(1)) halo_to_4 (
      .clk_i, .valid_i, .data_i(surface_i.halo), .data_o(halo_4));
    blender halo (.clk_i, .from_i(air_4), .to_i(glow_4), .weight_i(9'(halo_4)), .level_o(sky_7));

    always_ff @(posedge clk_i) {glow_4, sky} <= {look_i.glow[channel_3], sky_7 | {8{sun_disc_7}}};
  end else begin : g_plain
    logic [8:0] light_1;
    /* verilator lint_off UNUSEDSIGNAL */  // the product's low bits are dropped, and it is below 2^16
    logic [16:0] lit_2;
    /* verilator lint_on UNUSEDSIGNAL */

    multiplier #(.WidthA(8), .WidthB(9)) lighting (.clk_i, .a_i(side_1), .b_i(light_1), .product_o(lit_2));
    delay_line #(.Width(8), .Cycles(2)) lit_to_4 (.clk_i, .data_i(lit_2[15:8]), .data_o(lit));

    always_ff @(posedge clk_i) light_1 <= surface_i.unlit ? Whole : 9'(surface_i.sky_light);
    assign sky = air_4;
  end

  paced_delay #(.Width(9), .Cycles(Lit), .Pace(Pace), .Holds(1)) fog_delay (
    .clk_i, .valid_i, .data_i(surface_i.fog), .data_o(fog));
  blender haze (.clk_i, .from_i(lit), .to_i(sky), .weight_i(fog), .level_o);

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (Pace == 3 && ($past(valid_i) || $past(valid_i, 2))) surface_holds_still: assert ($stable(surface_i));
  end
`endif
endmodule
