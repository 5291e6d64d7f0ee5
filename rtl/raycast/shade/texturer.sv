// Each texel's share of its material's colours: three octaves of noise, one in each cycle, and a
// pattern, all fading with the size of a pixel on the face. Also draws the outline.
// Contract:   the inputs hold still for 3 cycles from `valid_i`, but `cosine_i` comes 3 cycles
//             later. The outputs hold still for 3 cycles.
// Latency:    21 cycles.
// Throughput: 1 texel in 3 cycles.
module texturer (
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

  localparam logic [2:0][15:0] OctaveSalts = {16'hC6A5, 16'h5A3C, 16'h0000};
  localparam logic [8:0] OutlineGain = 48, Highlight = 64;
  localparam logic [8:0] TurfMean = 80;  // it hangs down a side by two texels or three

  // A signal's suffix is its cycle. The octaves follow one another, coarsest first.
  logic [20:1] valid_q;
  always_ff @(posedge clk_i) valid_q <= {valid_q[19:1], valid_i};

  // ---- Cycle 13: the noise ----

  logic [1:0] octave_0, across_0, upwards_0;
  logic [15:0] own_origin_0;
  logic textured_0;
  logic [7:0] noise_13;

  assign textured_0   = look_i.effects.textures && has_face(face_i.report);
  assign octave_0     = valid_i ? 2'd2 : valid_q[1] ? 2'd1 : 2'd0;
  assign across_0     = octave_0 + 2'(material_i.recipe.flat);
  assign upwards_0    = octave_0 + 2'(material_i.recipe.upright);
  assign own_origin_0 = !material_i.built ? '0 : 16'(point_i.texel[X][13:3]) ^
                        {point_i.texel[Y][13:3], 5'd0} ^ {point_i.texel[Z][8:3], 10'd0};

  value_noise noise (
    .clk_i, .valid_i(valid_i || valid_q[2:1] != 0), .texel_i(point_i.texel),
    .spacing_i({across_0, upwards_0, across_0}), .salt_i(own_origin_0 ^ OctaveSalts[octave_0]),
    .noise_o(noise_13));

  // ---- Cycle 1: where on the face ----

  typedef struct packed {
    logic            textured, top, turf, marked, on_edge, in_design;
    pattern_e        pattern;
    logic [3:0]      u, v;
    logic [2:0][4:0] amplitude;
  } notes_t;

  notes_t notes_1, notes_10;
  logic [2:0] on_edge_0, same_block_0;
  plane_e plane_0;

  assign plane_0 = face_i.report.plane;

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

  paced_delay #(.Width($bits(notes_t)), .Cycles(9)) notes_to_10 (
    .clk_i, .valid_i(valid_q[1]), .data_i(notes_1), .data_o(notes_10));

  // ---- Cycle 10: the logarithm of the texels that a pixel covers.  14: each octave's weight ----

  logic [8:0] log_distance_2, log_distance_5, log_cosine_5;
  logic [9:0] slant_6, blur_10, clarity_11;  // signed
  logic [2:0][4:0] amplitudes_11;            // these shift up, one octave a cycle
  logic [4:0] amplitude_12, sharp_12, sharp_13;
  logic textured_11;
  /* verilator lint_off UNUSEDSIGNAL */  // it is at most 31 x 16
  logic [9:0] weight_13;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [8:0] weight_14;

  logarithm of_distance (.clk_i, .valid_i, .value_i(face_i.report.distance), .logarithm_o(log_distance_2));
  logarithm #(.Width(8)) of_cosine (
    .clk_i, .valid_i(valid_q[3]), .value_i(cosine_i), .logarithm_o(log_cosine_5));
  paced_delay #(.Width(10), .Cycles(4)) blur_to_10 (
    .clk_i, .valid_i(valid_q[6]), .data_i(slant_6 - 10'(look_i.sharpness)), .data_o(blur_10));
  multiplier #(.WidthA(5), .WidthB(5)) weighing (
    .clk_i, .a_i(amplitude_12), .b_i(sharp_12), .product_o(weight_13));

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) log_distance_5 <= log_distance_2;
    if (valid_q[5]) slant_6 <= 10'(log_distance_5) - 10'(log_cosine_5);
    clarity_11    <= valid_q[10] ? 10'd80 - blur_10 : clarity_11 - 10'd32;
    amplitudes_11 <= valid_q[10] ? notes_10.amplitude : amplitudes_11 << 5;
    if (valid_q[10]) textured_11 <= notes_10.textured;
    amplitude_12 <= amplitudes_11[2];
    sharp_12     <= !textured_11 || clarity_11[9] ? '0 : clarity_11[8:5] != 0 ? 5'd16 : 5'(clarity_11[4:1]);
    sharp_13     <= sharp_12;
    weight_14    <= weight_13[8:0];
  end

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
  notes_t notes_15, notes_16;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [6:0] relief_16;  // signed
  logic [4:0] finest_16;  // how sharp the last octave is
  logic fringe_16;
  logic [4:0] fringe_17;
  logic [8:0] bare_17, top_weight_18;

  paced_delay #(.Width($bits(notes_t)), .Cycles(5)) notes_to_15 (
    .clk_i, .valid_i(valid_q[10]), .data_i(notes_10), .data_o(notes_15));

  always_ff @(posedge clk_i) begin
    if (valid_q[15]) begin
      {notes_16, finest_16} <= {notes_15, sharp_13};
      relief_16             <= relief(notes_15.pattern, notes_15.u, notes_15.v, noise_13[7:6] == 0);
      fringe_16             <= notes_15.v[2:1] == 3 || (notes_15.v[2:0] == 5 && noise_13[7]);
    end
    // The fringe gains 11 times the sharpness and the rest loses 5. A product would be too slow.
    if (valid_q[16]) begin
      bare_17   <= TurfMean - 9'(finest_16) - 9'({finest_16, 2'd0});
      fringe_17 <= fringe_16 ? finest_16 : '0;
    end
    if (valid_q[17]) top_weight_18 <= notes_16.turf ? bare_17 + {fringe_17, 4'd0} : {notes_16.top, 8'd0};
  end

  // ---- Cycle 18: the sum of the octaves.  20: the gain.  21: with the outline ----

  logic [7:0] centred_14;  // signed, like the next five
  logic [16:0] term_15;
  logic [11:0] pattern_17, pattern_18;
  logic [19:0] sum_q;
  /* verilator lint_off UNUSEDSIGNAL */  // the low bits are dropped
  logic [19:0] total_19;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [8:0] gain_20, top_weight_20;
  logic lined_19, lined_20, lightens_19, lightens_20;
  logic [9:0] lightened_20;

  multiplier #(.WidthA(8), .WidthB(9), .SignedA(1)) octave (
    .clk_i, .a_i(centred_14), .b_i(weight_14), .product_o(term_15));
  multiplier #(.WidthA(7), .WidthB(5), .SignedA(1)) fading (
    .clk_i, .a_i(relief_16), .b_i(finest_16), .product_o(pattern_17));

  assign lightened_20 = 10'(gain_20) + (lightens_20 ? 10'(Highlight) : '0);

  always_ff @(posedge clk_i) begin
    centred_14 <= noise_13 ^ 8'h80;
    sum_q      <= (valid_q[15] ? 20'(Whole) << 9 : sum_q) + 20'(signed'(term_15));
    pattern_18 <= pattern_17;
    if (valid_q[18]) begin
      total_19 <= sum_q + 20'(signed'({pattern_18, 5'd0}));
      // A custom block may have nothing along its cell's edges, so it is lightened as well.
      lightens_19 <= notes_16.marked && notes_16.in_design;
      lined_19    <= notes_16.marked && notes_16.on_edge;
    end
    if (valid_q[19]) begin
      gain_20 <= total_19[19] ? '0 : total_19[17:9] | {9{total_19[18]}};
      {lined_20, lightens_20, top_weight_20} <= {lined_19, lightens_19, top_weight_18};
    end
    if (valid_q[20]) begin
      gain_o       <= lined_20 ? OutlineGain : lightened_20[8:0] | {9{lightened_20[9]}};
      top_weight_o <= top_weight_20;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if ($past(valid_i) || $past(valid_i, 2)) begin
      inputs_hold_still: assert ($stable({face_i, point_i, material_i}));
    end
  end
`endif
endmodule
