// Visits every pixel of a frame and gives its ray's direction.
//
// The path snakes down and up the columns of a band 8 pixels high, and then back along the next
// band. So each pixel is one addition from the last, and rays in flight together are neighbours.
// Contract:   a pixel is given only while `ray_room_i`, and a tile's first only while
//             `tile_room_i`. Both may take two cycles to follow a pixel that was given.
// Throughput: 1 pixel in 3 cycles. The outputs hold still for those 3 cycles, from `valid_o`.
module pixel_walker #(
  parameter int Width  = regs_pkg::ScreenWidth,  // a multiple of 32
  parameter int Height = regs_pkg::ScreenHeight  // a multiple of 16
) (
  input  logic                      clk_i,
  input  logic                      rst_i,
  input  logic                      start_i,
  output logic                      busy_o,
  input  logic                      native_i,
  input  ray_pkg::component_t [2:0] corner_i,
  input  ray_pkg::component_t [2:0] right_i,
  input  ray_pkg::component_t [2:0] down_i,
  input  logic                      ray_room_i,
  input  logic                      tile_room_i,
  output logic                      valid_o,
  output ray_pkg::component_t [2:0] direction_o,
  output ray_pkg::pixel_id_t        pixel_o,
  output logic                      opens_tile_o,  // with `valid_o`
  output logic [15:0]               tile_line_o,   // the tile's top-left line within the picture
  output logic [5:0]                tile_x_o,      // and its place, counted in tiles
  output logic [5:0]                tile_y_o
);
  typedef enum logic [1:0] {AlongColumn, NextColumn, NextBand} move_e;

  logic [2:0] row_q;     // rows and columns are counted in the order of walking
  logic [9:0] column_q;
  logic [5:0] band_q;
  logic [1:0] phase_q;   // `valid_o`, one and two cycles later
  logic upwards, leftwards, last_column_q, last_band_q, backwards_q;
  move_e move_q;
  ray_pkg::component_t [2:0] step_q;

  assign upwards   = column_q[0];
  assign leftwards = band_q[0];
  assign pixel_o.x = column_q[3:0] ^ {4{leftwards}};
  assign pixel_o.y = row_q ^ {3{upwards}};

  // The move to the next pixel is chosen in a pixel's first cycle, prepared in its second, and
  // made in its third.
  always_ff @(posedge clk_i) begin
    last_column_q <= column_q == 10'(native_i ? Width - 1 : Width / 2 - 1);
    last_band_q   <= band_q == 6'(native_i ? Height / 8 - 1 : Height / 16 - 1);
    move_q        <= row_q != 7 ? AlongColumn : last_column_q ? NextBand : NextColumn;
    if (phase_q[0]) begin
      backwards_q <= move_q == AlongColumn ? upwards : move_q == NextColumn && leftwards;
      for (int axis = 0; axis < 3; axis++) begin
        unique case (move_q)
          AlongColumn: step_q[axis] <= down_i[axis] ^ {32{upwards}};
          NextColumn:  step_q[axis] <= right_i[axis] ^ {32{leftwards}};
          default:     step_q[axis] <= down_i[axis] << 3;
        endcase
      end
    end
  end

  logic [$clog2(ray_pkg::OpenTiles)-1:0] tile_q;
  logic closes_tile_q, closes_frame_q, moving;

  assign pixel_o.tile = tile_q;
  assign tile_y_o     = band_q;
  assign moving       = phase_q[1];

  always_ff @(posedge clk_i) begin
    closes_tile_q  <= row_q == 7 && column_q[3:0] == 15;
    closes_frame_q <= move_q == NextBand && last_band_q;
    if (moving) begin
      for (int axis = 0; axis < 3; axis++) begin
        direction_o[axis] <= direction_o[axis] + step_q[axis] + 32'(backwards_q);
      end
      row_q        <= row_q + 1'b1;
      opens_tile_o <= closes_tile_q;
      if (move_q == NextColumn) column_q <= column_q + 1'b1;
      if (move_q == NextBand) {band_q, column_q} <= {band_q + 1'b1, 10'd0};
      if (closes_tile_q) begin
        tile_q <= tile_q + 1'b1;
        if (move_q != NextBand) tile_x_o <= tile_x_o + (leftwards ? '1 : 6'd1);
        // A line holds 8 pixels, so a band of 8 rows has as many lines as a row has pixels.
        tile_line_o <= tile_line_o +
            16'(move_q == NextBand ? (native_i ? Width : Width / 2) : leftwards ? -2 : 2);
      end
    end
    if (start_i) begin
      {direction_o, opens_tile_o} <= {corner_i, 1'b1};
      {row_q, column_q, band_q, tile_line_o, tile_x_o} <= '0;
    end
    if (rst_i) tile_q <= '0;
  end

  logic needs_tile;
  assign needs_tile = moving ? closes_tile_q : opens_tile_o;

  always_ff @(posedge clk_i) begin
    phase_q <= {phase_q[0], valid_o};
    valid_o <= busy_o && !valid_o && !phase_q[0] && !(moving && closes_frame_q) &&
               ray_room_i && (tile_room_i || !needs_tile);
    if (start_i) busy_o <= 1'b1;
    if (moving && closes_frame_q) busy_o <= 1'b0;
    if (rst_i) {busy_o, valid_o, phase_q} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (start_i) starts_only_when_idle: assert (!busy_o);
      if (valid_o) pixels_need_room: assert ($past(ray_room_i));
      if (valid_o && opens_tile_o) tiles_need_room: assert ($past(tile_room_i));
    end
  end
`endif
endmodule
