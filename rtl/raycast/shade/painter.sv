// Lights a surface, and blends it through the fog into the sky behind it. At a pace of 3, blue, green
// and red follow one another through the same multipliers; at a pace of 1, it paints one of them.
// Contract:   the surface holds still for Pace cycles from `valid_i`.
// Latency:    surface_pkg::painting_cycles() to blue.
// Throughput: 1 surface in Pace cycles.
module painter #(
  parameter int Pace = 3,
  parameter int Way  = 0,  // its channel, at a pace of 1
  parameter bit Rich = 0,  // as surface_pkg::is_rich()
  parameter bit Warm = 0   // the lamps have only their red, from which the other two follow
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
  import cell_light_pkg::*, fragment_pkg::*, colour_pkg::*;

  localparam int Lit = Rich ? 8 : 4;  // the cycle in which the colour meets the sky

  // By channel, and then by the whole level of red. Green is a level lower, and blue three.
  function automatic logic [3:0][15:0][7:0] all_warm_lights();
    logic [3:0][15:0][7:0] lights = '0;
    for (int level = 1; level < 16; level++) begin
      lights[Red][level]   = LampLights[8*level];
      lights[Green][level] = LampLights[8*(level-1)];
      lights[Blue][level]  = LampLights[level < 3 ? 0 : 8*(level-3)];
    end
    lights[3] = lights[Red];
    return lights;
  endfunction
  localparam logic [3:0][15:0][7:0] WarmLights = all_warm_lights();

  // A signal's suffix is the cycle in which it holds blue.
  /* verilator lint_off UNUSEDSIGNAL */  // the other ways'
  logic [3/Pace-1:0][1:0] channels;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [1:0] channel_0;
  logic [7:0] side_1, horizon_1, zenith_1, elevation_1, air_4, lit, sky;
  logic [8:0] fog;
  logic [7:0] warm_1;

  turn_taker #(.Pace(Pace)) turns (.clk_i, .valid_i, .turn_o(channels));
  assign channel_0 = channels[Way];

  always_ff @(posedge clk_i) begin
    side_1      <= level_of(surface_i.side, channel_0);
    horizon_1   <= settings_i.horizon[channel_0];
    zenith_1    <= settings_i.zenith[channel_0];
    elevation_1 <= surface_i.elevation;
    warm_1      <= Warm ? WarmLights[channel_0][surface_i.lamps[Red][3:0]] : '0;
  end

  blender air (.clk_i, .from_i(horizon_1), .to_i(zenith_1), .weight_i(9'(elevation_1)), .level_o(air_4));

  if (Rich) begin : g_rich
    // ---- Cycle 4: the light, Q2.8.  6: with the gain.  8: the lit colour ----

    logic [7:0] top_1, ambient_1, sunlight_1, lamplight_1, sky_light_1, sky_light_2, stored_2, level_4, level_5, level_6;
    logic [8:0] top_weight_1, gain_4;
    lights_t lights_1;
    logic [7:0] stored_1;
    logic [15:0] from_sky_2, from_sun_2;
    logic [9:0] day_3, lamps_3;
    logic [10:0] total_3;
    logic unlit_3;
    logic [9:0] light_4;
    logic [10:0] light_6;
    /* verilator lint_off UNUSEDSIGNAL */  // the low bits are dropped
    logic [15:0] from_lamp_2;
    logic [17:0] day_2;
    logic [18:0] light_5, lit_7;
    /* verilator lint_on UNUSEDSIGNAL */

    multiplier #(.WidthA(8), .WidthB(8)) sky_part (.clk_i, .a_i(ambient_1), .b_i(sky_light_1), .product_o(from_sky_2));
    multiplier #(.WidthA(8), .WidthB(8)) sun_part (.clk_i, .a_i(sunlight_1), .b_i(lights_1.sun), .product_o(from_sun_2));
    multiplier #(.WidthA(8), .WidthB(8)) lamp_part (
      .clk_i, .a_i(lamplight_1), .b_i(lights_1.lamp), .product_o(from_lamp_2));
    multiplier #(.WidthA(10), .WidthB(9)) shading (.clk_i, .a_i(light_4), .b_i(gain_4), .product_o(light_5));
    multiplier #(.WidthA(11), .WidthB(8)) lighting (.clk_i, .a_i(light_6), .b_i(level_6), .product_o(lit_7));
    blender turf (.clk_i, .from_i(side_1), .to_i(top_1), .weight_i(top_weight_1), .level_o(level_4));
    delay_line #(.Cycles(3)) unlit_to_3 (.clk_i, .data_i(surface_i.unlit), .data_o(unlit_3));
    paced_delay #(.Width(9), .Cycles(4), .Pace(Pace), .Holds(1)) gain_to_4 (
      .clk_i, .valid_i, .data_i(surface_i.gain), .data_o(gain_4));

    assign day_2   = 18'(from_sky_2) + 18'({from_sun_2, 1'b0});
    assign total_3 = 11'(day_3) + 11'(lamps_3);

    always_ff @(posedge clk_i) begin
      top_1       <= level_of(surface_i.top, channel_0);
      ambient_1   <= look_i.ambient[channel_0];
      sunlight_1  <= look_i.sunlight[channel_0];
      lamplight_1 <= look_i.lamplight[channel_0];
      {top_weight_1, sky_light_1, lights_1} <= {surface_i.top_weight, surface_i.sky_light, surface_i.lights};
      stored_1           <= surface_i.lamps[channel_0];
      stored_2           <= Warm ? warm_1 : stored_1;
      sky_light_2        <= sky_light_1;
      day_3              <= look_i.effects.daylight ? day_2[17:8] : 10'(sky_light_2);
      lamps_3            <= 10'(from_lamp_2[15:7]) + 10'(stored_2);
      // Lamps fill the light up to full and no further, so they burn nothing out.
      if (!unlit_3 && day_3[9:8] != 0) light_4 <= day_3;
      else light_4 <= unlit_3 || total_3[10:8] != 0 ? 10'(Whole) : 10'(total_3[7:0]);
      {level_5, level_6} <= {level_4, level_5};
      light_6            <= light_5[18:8];
      lit                <= lit_7[15:8] | {8{lit_7[18:16] != 0}};
    end

    // ---- Cycle 7: the air, with the sun's glow.  8: with its disc or a star ----

    logic [1:0] channel_3;
    logic [7:0] glow_4, halo_4, sky_7;
    logic [1:0] shine_7;

    delay_line #(.Width(2), .Cycles(3)) channel_to_3 (.clk_i, .data_i(channel_0), .data_o(channel_3));
    delay_line #(.Width(2), .Cycles(7)) shine_to_7 (.clk_i, .data_i(surface_i.shine), .data_o(shine_7));
    paced_delay #(.Width(8), .Cycles(4), .Pace(Pace), .Holds(1)) halo_to_4 (
      .clk_i, .valid_i, .data_i(surface_i.halo), .data_o(halo_4));
    blender halo (.clk_i, .from_i(air_4), .to_i(glow_4), .weight_i(9'(halo_4)), .level_o(sky_7));

    always_ff @(posedge clk_i) {glow_4, sky} <= {look_i.glow[channel_3], sky_7 | {4{shine_7}}};
  end else begin : g_plain
    logic [7:0] side_2;
    logic [8:0] day_1, total_1, light_2;
    /* verilator lint_off UNUSEDSIGNAL */  // the product's low bits are dropped, and it is below 2^16
    logic [16:0] lit_3;
    /* verilator lint_on UNUSEDSIGNAL */

    multiplier #(.WidthA(8), .WidthB(9)) lighting (.clk_i, .a_i(side_2), .b_i(light_2), .product_o(lit_3));

    assign total_1 = 9'(day_1[7:0]) + 9'(warm_1);
    assign sky     = air_4;

    always_ff @(posedge clk_i) begin
      day_1   <= {surface_i.unlit, surface_i.sky_light};
      side_2  <= side_1;
      light_2 <= day_1[8] || total_1[8] ? Whole : total_1;
      lit     <= lit_3[15:8];
    end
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
