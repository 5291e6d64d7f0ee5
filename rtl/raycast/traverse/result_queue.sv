// Takes events from the lanes, works out where each happened and on which face, and queues them.
// Contract: `room_o` falls in time for the results already on their way down the lanes. While it is
//           `crowded_o`, more rays would soon find no room.
module result_queue #(
  parameter int Lanes = 4,
  parameter int Depth = 32
) (
  input  logic                    clk_i,
  input  logic                    rst_i,
  input  ray_pkg::texel_t [2:0]   eye_i,
  output logic                    room_o,
  output logic                    crowded_o,
  input  event_pkg::result_t      result_i,  // those of beams pass it by
  output logic                    valid_o,
  input  logic                    ready_i,
  output event_pkg::face_t        face_o,
  output event_pkg::point_t       point_o,
  output event_pkg::block_index_t block_index_o
);
  import ray_pkg::*, window_pkg::*, event_pkg::*;

  function automatic logic [3:0] shuffle(logic [3:0] nibble);
    localparam logic [15:0][3:0] Permutation = 64'h6B1E_4D08_F3A9_52C7;
    return Permutation[nibble];
  endfunction

  // A signal's suffix is its cycle.
  logic [3:1] valid_q;
  face_t face_1, face_2, face_3;
  point_t point_1, point_2, point_3;
  link_t variant_1, variant_2, variant_3, variant;
  texel_t [2:0] texel_1;
  logic [2:0][2:0] eighths_1;
  ring_t ring_1;
  logic at_seam_1, in_design_1, along_x_1, negative_x_1, negative_z_1;
  cell_t cell_2, cell_3, queued_cell;
  logic is_inner_2, is_inner_3, is_inner;  // the face lies within a custom block

  texel_locator locator (
    .clk_i, .origin_i(eye_i), .negative_i(result_i.negative), .crossed_i(result_i.crossed),
    .texel_o(texel_1));

  assign point_1 = '{ring: ring_1, at_seam: at_seam_1, crossed: face_1.report.plane, positive: face_1.positive,
                     texel: texel_1, eighths: eighths_1, in_design: in_design_1};

  always_ff @(posedge clk_i) begin
    valid_q <= {valid_q[2:1], result_i.valid && !result_i.of_beam};
    if (result_i.valid) begin
      // A ray sees the faces that look back at it.
      face_1 <= '{report: result_i.report, speckle: '0,
                  positive: result_i.negative[normal_axis(result_i.report.plane)]};
      face_1.report.left       <= result_i.wet ? '1 : result_i.report.left;
      {ring_1, at_seam_1}      <= {result_i.ring, result_i.at_seam};
      {in_design_1, variant_1} <= {result_i.in_design, result_i.variant};
      along_x_1                <= result_i.crossed[X] > result_i.crossed[Z];
      negative_x_1             <= result_i.negative[X];
      negative_z_1             <= result_i.negative[Z];
      for (int axis = 0; axis < 3; axis++) begin
        eighths_1[axis] <= result_i.beyond[axis] ^ {3{result_i.negative[axis]}};
      end
    end
    if (valid_q[1]) begin
      {face_2, point_2, variant_2, cell_2} <= {face_1, point_1, variant_1, cell_at(texel_1, ring_1)};
      is_inner_2 <= in_design_1 && texel_1[normal_axis(face_1.report.plane)][2:0] != {3{face_1.positive}};
      // Coarser ground may be higher, and a coarser wall thicker. Neither step is one of the world's.
      if (at_seam_1 && face_1.report.plane inside {PlaneX, PlaneZ}) begin
        {face_2.report.plane, face_2.positive} <= {PlaneY, 1'b1};
      end else if (at_seam_1 && face_1.report.plane == PlaneY && face_1.report.what == Hits) begin
        {face_2.report.plane, face_2.positive} <= along_x_1 ? {PlaneX, negative_x_1} : {PlaneZ, negative_z_1};
      end
      if (face_1.report.what == Escapes) face_2.report.distance <= '1;
    end
    if (valid_q[2]) begin
      {face_3, point_3, variant_3, cell_3} <= {face_2, point_2, variant_2, cell_2};
      is_inner_3     <= is_inner_2;
      face_3.speckle <= shuffle(
          shuffle(shuffle(cell_2.at[X][3:0] ^ cell_2.at[Z][7:4]) ^ cell_2.at[Z][3:0]) ^
          cell_2.at[Y][3:0] ^ cell_2.at[X][7:4]);
    end
  end

  logic [$clog2(Depth):0] queued_q;
  logic leaves_q;

  deep_fifo #(.Width($bits({face_3, point_3, variant_3, cell_3, is_inner_3})), .Depth(Depth)) queue (
    .clk_i, .rst_i, .in_valid_i(valid_q[3]), .in_data_i({face_3, point_3, variant_3, cell_3, is_inner_3}),
    .out_valid_o(valid_o), .out_ready_i(ready_i), .out_data_o({face_o, point_o, variant, queued_cell, is_inner}));

  always_ff @(posedge clk_i) begin
    leaves_q  <= valid_o && ready_i;
    queued_q  <= rst_i ? '0 : queued_q + $bits(queued_q)'(valid_q[1]) - $bits(queued_q)'(leaves_q);
    room_o    <= queued_q < $bits(queued_q)'(Depth - Lanes - 5);
    crowded_o <= Depth > 32 && queued_q >= $bits(queued_q)'(Depth / 4);
  end

  assign block_index_o = '{slot: chunk_slot(queued_cell), cell_number: cell_in_chunk(queued_cell),
                           in_design: point_o.in_design, variant: variant,
                           texel_number: texel_in_block(point_o.texel),
                           front: '{unknown: point_o.at_seam, positive: face_o.positive,
                                    plane: is_inner || point_o.at_seam ? NoPlane : face_o.report.plane}};
endmodule
