// Each texel's share of its material's colours: three octaves of noise, all at once or one in each
// cycle, and a pattern, all fading with the size of a pixel on the face. Also draws the outline.
// Contract:   the inputs hold still for Pace cycles from `valid_i`.
// Latency:    21 cycles.
// Throughput: 1 texel in Pace cycles.
module texturer #(
  parameter int Pace = 3
) (
  input  logic                    clk_i,
  /* verilator lint_off UNUSEDSIGNAL */  // a few fields of each
  input  settings_pkg::look_t     look_i,
  input  event_pkg::face_t        face_i,
  input  event_pkg::point_t       point_i,
  input  fragment_pkg::material_t material_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic                    valid_i,
  input  logic [7:0]              cosine_i,     // of the angle between the ray and the face's axis
  output logic [8:0]              gain_o,       // multiplies the colour; Q1.8
  output logic [8:0]              top_weight_o  // of the top's colour against the side's, 0 to 256
);
  import ray_pkg::*, event_pkg::*, fragment_pkg::*, colour_pkg::*;

  localparam int Ways = 3 / Pace;
  localparam logic [2:0][17:0] OctaveSalts = {18'hC6A5, 18'h5A3C, 18'h0000};
  localparam logic [8:0] OutlineGain = 48, Highlight = 64;
  localparam logic [8:0] TurfMean = 80;  // it hangs down a side by two texels or three

  // A signal's suffix is its cycle. The coarsest octave has the first turn.
  logic [18:1] valid_q;
  always_ff @(posedge clk_i) valid_q <= {valid_q[17:1], valid_i};

  // ---- Cycle 1: where on the face ----

  typedef struct packed {
    logic            textured, top, turf, marked, on_edge, in_design;
    pattern_e        pattern;
    logic [3:0]      u, v;
    logic [2:0][4:0] amplitude;
  } notes_t;

  notes_t notes_1, notes_10;
  logic textured_0;
  logic [2:0] on_edge_0, same_block_0;
  plane_e plane_0;

  assign plane_0    = face_i.report.plane;
  assign textured_0 = look_i.effects.textures && has_face(face_i.report);

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    assign same_block_0[axis] = point_i.texel[axis][13:3] == look_i.outline[axis];
    assign on_edge_0[axis]    = {point_i.texel[axis][2:0], point_i.eighths[axis][2:1]} inside {'0, '1};
  end

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      notes_1 <= '{
        textured: textured_0, top: is_top(face_i), pattern: material_i.recipe.pattern,
        turf: textured_0 && material_i.recipe.pattern == Turf && plane_0 != PlaneY,
        marked: look_i.effects.outline && face_i.report.what == Hits && plane_0 != NoPlane &&
                point_i.ring == 0 && &same_block_0,
        on_edge: on_edge_0[u_axis(plane_0)] || on_edge_0[v_axis(plane_0)], in_design: point_i.in_design,
        u: point_i.texel[u_axis(plane_0)][3:0], v: point_i.texel[v_axis(plane_0)][3:0],
        amplitude: material_i.recipe.amplitude};
    end
  end

  paced_delay #(.Width($bits(notes_t)), .Cycles(9), .Pace(Pace), .Holds(1)) notes_to_10 (
    .clk_i, .valid_i(valid_q[1]), .data_i(notes_1), .data_o(notes_10));

  // ---- Cycle 10: the logarithm of the texels that a pixel covers, less 1 ----

  logic [8:0] log_distance_2, log_cosine_2;
  logic [9:0] slant_3, blur_10;  // signed

  logarithm of_distance (.clk_i, .valid_i, .value_i(face_i.report.distance), .logarithm_o(log_distance_2));
  logarithm #(.Width(8)) of_cosine (.clk_i, .valid_i, .value_i(cosine_i), .logarithm_o(log_cosine_2));
  paced_delay #(.Width(10), .Cycles(7), .Pace(Pace), .Holds(1)) blur_to_10 (
    .clk_i, .valid_i(valid_q[3]), .data_i(slant_3 - 10'(look_i.sharpness)), .data_o(blur_10));

  always_ff @(posedge clk_i) slant_3 <= 10'(log_distance_2) - 10'(log_cosine_2);

  // ---- Cycle 13: each octave's noise.  14: its weight.  18: their sum ----

  logic [Ways-1:0][1:0] turns_0, turns_10;
  logic [17:0] own_origin_0;
  logic [Ways-1:0][19:0] terms_15;  // signed, like their sum
  logic [19:0] sum_18;
  /* verilator lint_off UNUSEDSIGNAL */  // the patterns need only the last way's
  logic [Ways-1:0][7:0] noise_13;
  logic [Ways-1:0][4:0] sharp_13;
  /* verilator lint_on UNUSEDSIGNAL */

  turn_taker #(.Pace(Pace)) noise_turns (.clk_i, .valid_i, .turn_o(turns_0));
  turn_taker #(.Pace(Pace)) weight_turns (.clk_i, .valid_i(valid_q[10]), .turn_o(turns_10));

  // A step to any neighbour changes a low bit of one of the factors in value_noise.
  assign own_origin_0 = !material_i.built ? '0 : {3{point_i.texel[Y][8:3]}} ^
      {point_i.texel[X][8:3], point_i.texel[Z][8:3], {1'b0, point_i.texel[X][13:9]} ^ {point_i.texel[Z][13:9], 1'b0}};

  for (genvar way = 0; way < Ways; way++) begin : g_octave
    logic [1:0] octave_0, across_0, upwards_0, octave_10;
    logic [4:0] amplitude_11, amplitude_12, sharp_12, sharp_q;
    logic textured_11;
    /* verilator lint_off UNUSEDSIGNAL */  // its low bit is dropped; the weight is at most 31 x 16
    logic [9:0] clarity_11;  // signed
    logic [9:0] weight_13;
    /* verilator lint_on UNUSEDSIGNAL */
    logic [8:0] weight_14;
    logic [7:0] centred_14;  // signed, like the term
    logic [16:0] term_15;

    assign {octave_0, octave_10} = {2'd2 - turns_0[way], 2'd2 - turns_10[way]};
    assign across_0              = octave_0 + 2'(material_i.recipe.flat);
    assign upwards_0             = octave_0 + 2'(material_i.recipe.upright);

    value_noise noise (
      .clk_i, .texel_i({point_i.texel[Z][13:0], point_i.texel[Y][13:0], point_i.texel[X][13:0]}),
      .spacing_i({across_0, upwards_0, across_0}), .salt_i(own_origin_0 ^ OctaveSalts[octave_0]),
      .noise_o(noise_13[way]));
    small_multiplier #(.WidthA(5), .WidthB(5)) weighing (.clk_i, .a_i(amplitude_12), .b_i(sharp_12), .product_o(weight_13));
    multiplier #(.WidthA(8), .WidthB(9), .SignedA(1)) octave (.clk_i, .a_i(centred_14), .b_i(weight_14), .product_o(term_15));

    always_ff @(posedge clk_i) begin
      clarity_11                  <= 10'({octave_10, 5'd0}) - blur_10;
      {amplitude_11, textured_11} <= {notes_10.amplitude[octave_10], notes_10.textured};
      amplitude_12                <= amplitude_11;
      sharp_12   <= !textured_11 || clarity_11[9] ? '0 : clarity_11[8:5] != 0 ? 5'd16 : 5'(clarity_11[4:1]);
      sharp_q    <= sharp_12;
      weight_14  <= weight_13[8:0];
      centred_14 <= noise_13[way] ^ 8'h80;
    end
    assign {sharp_13[way], terms_15[way]} = {sharp_q, 20'(signed'(term_15))};
  end

  sum_of_three #(.Width(20), .Pace(Pace)) octaves (.clk_i, .valid_i(valid_q[15]), .terms_i(terms_15), .sum_o(sum_18));

  // ---- Cycle 16: the pattern. Each has a mean of 0, so fading it leaves the colour as it is ----

  function automatic logic [6:0] relief(pattern_e pattern, logic [3:0] u, logic [3:0] v, logic dark);
    logic course = v[1:0] == 0;
    unique case (pattern)
      Bricks:  return course || u[2:0] == {v[2], 2'd0} ? -7'd42 : 7'd22;
      Planks:  return course || u == {v[2], v[3], 2'd0} ? -7'd45 : 7'd19;
      Setts:   return course || u[1:0] == {v[2], 1'b0} ? -7'd36 : 7'd28;
      Frame:   return u[2:0] inside {'0, '1} || v[2:0] inside {'0, '1} ? 7'd54 : -7'd42;
      Weave:   return u[0] != v[0] ? -7'd10 : 7'd10;
      Dapples: return dark ? -7'd60 : 7'd20;
      default: return '0;
    endcase
  endfunction

  /* verilator lint_off UNUSEDSIGNAL */  // each stage has used some more of them
  notes_t notes_15, notes_17;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [1:0] grain_15;                 // the top bits of the last octave
  logic [4:0] finest_15, finest_16;     // how sharp that is
  logic [6:0] relief_16;                // signed
  logic fringe_16;
  logic [4:0] fringe_17;
  logic [8:0] bare_17, top_weight_18;

  paced_delay #(.Width($bits(notes_t)), .Cycles(5), .Pace(Pace)) notes_to_15 (
    .clk_i, .valid_i(valid_q[10]), .data_i(notes_10), .data_o(notes_15));
  paced_delay #(.Width($bits(notes_t)), .Cycles(2), .Pace(Pace)) notes_to_17 (
    .clk_i, .valid_i(valid_q[15]), .data_i(notes_15), .data_o(notes_17));
  paced_delay #(.Width(7), .Cycles(3 - Pace), .Pace(Pace)) grain_to_15 (
    .clk_i, .valid_i(valid_q[13]), .data_i({noise_13[Ways-1][7:6], sharp_13[Ways-1]}), .data_o({grain_15, finest_15}));

  always_ff @(posedge clk_i) begin
    finest_16 <= finest_15;
    relief_16 <= relief(notes_15.pattern, notes_15.u, notes_15.v, grain_15 == 0);
    fringe_16 <= notes_15.v[2:1] == 3 || (notes_15.v[2:0] == 5 && grain_15[1]);
    // The fringe gains 11 times the sharpness and the rest loses 5. A product would be too slow.
    bare_17       <= TurfMean - 9'(finest_16) - 9'({finest_16, 2'd0});
    fringe_17     <= fringe_16 ? finest_16 : '0;
    top_weight_18 <= notes_17.turf ? bare_17 + {fringe_17, 4'd0} : {notes_17.top, 8'd0};
  end

  // ---- Cycle 19: the octaves and the pattern.  20: the gain.  21: with the outline ----

  logic [11:0] pattern_17;  // signed, like the next two
  logic [14:0] base_18;
  /* verilator lint_off UNUSEDSIGNAL */  // the low bits are dropped
  logic [19:0] total_19;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [8:0] gain_20;
  logic lined_20, lightens_20;
  logic [9:0] lightened_20;

  multiplier #(.WidthA(7), .WidthB(5), .SignedA(1)) fading (.clk_i, .a_i(relief_16), .b_i(finest_16), .product_o(pattern_17));
  // A custom block may have nothing along its cell's edges, so it is lightened as well.
  delay_line #(.Width(2), .Cycles(3)) marks_to_20 (
    .clk_i, .data_i({2{notes_17.marked}} & {notes_17.on_edge, notes_17.in_design}), .data_o({lined_20, lightens_20}));
  paced_delay #(.Width(9), .Cycles(3), .Pace(Pace)) turf_to_21 (
    .clk_i, .valid_i(valid_q[18]), .data_i(top_weight_18), .data_o(top_weight_o));

  assign lightened_20 = 10'(gain_20) + (lightens_20 ? 10'(Highlight) : '0);

  always_ff @(posedge clk_i) begin
    base_18  <= 15'(signed'(pattern_17)) + 15'({Whole, 4'd0});
    total_19 <= sum_18 + {base_18, 5'd0};
    gain_20  <= total_19[19] ? '0 : total_19[17:9] | {9{total_19[18]}};
    gain_o   <= lined_20 ? OutlineGain : lightened_20[8:0] | {9{lightened_20[9]}};
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (Pace == 3 && ($past(valid_i) || $past(valid_i, 2))) begin
      inputs_hold_still: assert ($stable({face_i, point_i, material_i}));
    end
  end
`endif
endmodule
