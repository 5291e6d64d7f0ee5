// Makes a ray from each pixel's direction, one axis a cycle, and deals the rays to the lanes.
// Contract:   `room_o` promises a place for one more ray, whose direction holds still for 3 cycles
//             from `valid_i`. The ray's heading is given before the ray.
// Throughput: 1 ray in 3 cycles.
module ray_setup #(
  parameter int Lanes   = 4,
  parameter bit Effects = 0  // without them, there is no heading
) (
  input  logic                      clk_i,
  input  logic                      rst_i,  // held for at least 40 cycles, to empty the pipeline
  /* verilator lint_off UNUSEDSIGNAL */  // the sun; and the low bits keep the walker's sums exact
  input  settings_pkg::look_t       look_i,
  input  ray_pkg::component_t [2:0] direction_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic                      room_o,
  input  logic                      valid_i,
  input  ray_pkg::pixel_id_t        pixel_i,
  output logic                      heading_valid_o,
  output ray_pkg::pixel_id_t        heading_pixel_o,
  output ray_pkg::heading_t         heading_o,
  input  logic [Lanes-1:0]          vacant_i,
  output logic [Lanes-1:0]          load_o,
  output ray_pkg::ray_t             ray_o
);
  import ray_pkg::*;

  // Cycle 1: the next component.  2: its magnitude, Q1.17.  11: its advance.  33: the ray.
  logic [2:1] valid_q;
  logic [18:0] component_1;
  logic [17:0] magnitude_2;
  logic negative_2, valid_11, negative_11, valid_33;
  advance_t advance_11;
  /* verilator lint_off UNUSEDSIGNAL */  // without Effects
  logic [11:0] scale_11;
  /* verilator lint_on UNUSEDSIGNAL */
  pixel_id_t pixel_33;
  ray_t ray_33;

  always_ff @(posedge clk_i) begin
    valid_q     <= {valid_q[1], valid_i};
    component_1 <= valid_i    ? direction_i[X][31:13] :
                   valid_q[1] ? direction_i[Y][31:13] : direction_i[Z][31:13];
    negative_2  <= component_1[18];
    magnitude_2 <= component_1[17:0] ^ {18{component_1[18]}};
  end

  normalizer normalizer (
    .clk_i, .valid_i(valid_q[2]), .negative_i(negative_2), .magnitude_i(magnitude_2),
    .valid_o(valid_11), .negative_o(negative_11), .advance_o(advance_11), .scale_o(scale_11));
  paced_delay #(.Width($bits(pixel_id_t)), .Cycles(33)) pixel_delay (
    .clk_i, .valid_i, .data_i(pixel_i), .data_o(pixel_33));
  ray_builder builder (
    .clk_i, .valid_i(valid_11), .negative_i(negative_11), .advance_i(advance_11),
    .valid_o(valid_33), .pixel_i(pixel_33), .ray_o(ray_33));
  ray_dealer #(.Lanes(Lanes), .Width($bits(ray_t))) dealer (
    .clk_i, .rst_i, .room_o, .promise_i(valid_i), .cancel_i(1'b0), .valid_i(valid_33),
    .ray_i(ray_33), .vacant_i, .load_o, .ray_o);

  assign {heading_valid_o, heading_pixel_o} = {valid_33, pixel_33};

  if (Effects) begin : g_heading
    logic [7:0] sun_nearness_33;
    logic [11:0] scale_33;

    sun_finder #(.Cycles(22)) sun (
      .clk_i, .daylight_i(look_i.effects.daylight), .sun_negative_i(look_i.sun_negative),
      .sun_i(look_i.sun), .valid_i(valid_11), .negative_i(negative_11),
      .advance_i(advance_11[17:6]), .nearness_o(sun_nearness_33));
    paced_delay #(.Width(12), .Cycles(22)) scale_delay (
      .clk_i, .valid_i(valid_11), .data_i(scale_11), .data_o(scale_33));

    assign heading_o = '{
      cosine: {ray_33.advance[Z][17:10], ray_33.advance[Y][17:10], ray_33.advance[X][17:10]},
      scale: scale_33, sun_nearness: sun_nearness_33};
  end else begin : g_no_heading
    assign heading_o = '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (valid_q != 0) direction_holds_still: assert ($stable(direction_i));
    end
  end
`endif
endmodule
