// Visits every pixel of a frame and gives its ray's direction.
//
// The path snakes down and up the columns of a tile. The tiles snake down and up the columns of a
// band, and then back along the next band. So each pixel is one addition from the last, and rays in
// flight together are neighbours.
// Contract:   a pixel is begun only while `ray_room_i`, and a tile only while `tile_room_i`, which
//             may take 100 cycles to follow. The pixel is given 3 cycles after it is begun.
// Throughput: 1 pixel in Pace cycles. The outputs hold still for that long, from `valid_o`.
module pixel_walker #(
  parameter int Width     = regs_pkg::ScreenWidth,   // a multiple of 32
  parameter int Height    = regs_pkg::ScreenHeight,  // a multiple of 16 times BandTiles
  parameter int BandTiles = 1,                       // a band's height: 1, 3 or 5
  parameter int Tiles     = ray_pkg::OpenTiles,      // that may be open at once
  parameter int Pace      = 3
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
  output logic                      opens_tile_o,
  output ray_pkg::tile_t            tile_o,  // with that
  output logic                      begins_o,
  output logic                      valid_o,
  output ray_pkg::component_t [2:0] direction_o,
  output ray_pkg::pixel_id_t        pixel_o
);
  import ray_pkg::*;

  localparam bit Tall = BandTiles > 1;

  typedef enum logic [1:0] {Idle, Waiting, Walking, Turning} state_e;
  typedef enum logic [1:0] {Across, PixelDown, TileDown, BandDown} move_e;

  // ---- The tiles ----

  state_e state_q;
  logic [2:0] row_q, tier_q;  // these three are counted in the order of walking
  logic [3:0] column_q;
  logic [5:0] band_q;
  logic leftwards_q, band_leftwards_q, climbing_q, last_column_q, last_band_q, first_q;
  logic [2:1] begun_q;
  move_e entrance_q;  // the move into this tile
  logic backwards_q;
  logic [15:0] tier_lines;

  // A line holds 8 pixels, so 8 rows have as many lines as a row has pixels.
  assign tier_lines = 16'(native_i ? Width : Width / 2);
  assign busy_o     = state_q != Idle;
  assign begins_o   = state_q == Walking && ray_room_i && (Pace == 1 || begun_q == 0);

  always_ff @(posedge clk_i) begin
    last_column_q <= tile_o.x == 6'(band_leftwards_q ? 0 : native_i ? Width / 16 - 1 : Width / 32 - 1);
    last_band_q   <= band_q == 6'(native_i ? Height / 8 / BandTiles - 1 : Height / 16 / BandTiles - 1);
    opens_tile_o  <= state_q == Waiting && tile_room_i;
    if (begins_o) {column_q, row_q, first_q} <= {{column_q, row_q} + 1'b1, 1'b0};
    unique case (state_q)
      Idle:    if (start_i) state_q <= Waiting;
      Waiting: if (tile_room_i) state_q <= Walking;
      Walking: if (begins_o && &{column_q, row_q}) state_q <= Turning;
      default: begin
        state_q     <= Waiting;
        tile_o.slot <= (tile_o.slot + 1'b1) & 3'(Tiles - 1);
        tier_q      <= '0;
        if (Tall && tier_q != 3'(BandTiles - 1)) begin
          {entrance_q, backwards_q, leftwards_q} <= {TileDown, climbing_q, !leftwards_q};
          tier_q      <= tier_q + 1'b1;
          tile_o.y    <= tile_o.y + (climbing_q ? '1 : 6'd1);
          tile_o.line <= tile_o.line + (climbing_q ? -tier_lines : tier_lines);
        end else if (!last_column_q) begin
          {entrance_q, backwards_q, climbing_q} <= {Across, leftwards_q, Tall && !climbing_q};
          tile_o.x    <= tile_o.x + (leftwards_q ? '1 : 6'd1);
          tile_o.line <= tile_o.line + 16'(leftwards_q ? -2 : 2);
        end else begin
          {entrance_q, backwards_q, climbing_q} <= {Tall && climbing_q ? BandDown : TileDown, 2'b00};
          {leftwards_q, band_leftwards_q}       <= {2{!leftwards_q}};
          band_q      <= band_q + 1'b1;
          tile_o.y    <= tile_o.y + 6'(Tall && climbing_q ? BandTiles : 1);
          tile_o.line <= tile_o.line + 16'(!(Tall && climbing_q) ? int'(tier_lines) :
                                           native_i ? BandTiles * Width : BandTiles * Width / 2);
          if (last_band_q) state_q <= Idle;
        end
      end
    endcase
    if (state_q == Idle) begin
      {row_q, column_q, tier_q, band_q, tile_o.x, tile_o.y, tile_o.line} <= '0;
      {leftwards_q, band_leftwards_q, climbing_q, first_q}               <= 4'b0001;
    end
    if (rst_i) {state_q, tile_o.slot, opens_tile_o} <= '0;
  end

  // ---- Cycle 1: the move to the pixel.  2: its step.  3: the direction ----

  move_e move_1;
  logic backwards_1, backwards_2, stays_1, moves_2;
  pixel_id_t pixel_1, pixel_2;
  component_t [2:0] step_2;

  always_ff @(posedge clk_i) begin
    {valid_o, begun_q} <= rst_i ? '0 : {begun_q, begins_o};
    {move_1, backwards_1} <= row_q != 0    ? {PixelDown, column_q[0]} :
                             column_q != 0 ? {Across, leftwards_q} : {entrance_q, backwards_q};
    stays_1 <= first_q;
    if (begins_o) pixel_1 <= '{tile: tile_o.slot, x: column_q ^ {4{leftwards_q}}, y: row_q ^ {3{column_q[0]}}};

    {backwards_2, moves_2, pixel_2} <= {backwards_1, begun_q[1] && !stays_1, pixel_1};
    for (int axis = 0; axis < 3; axis++) begin
      unique case (move_1)
        Across:    step_2[axis] <= right_i[axis] ^ {32{backwards_1}};
        PixelDown: step_2[axis] <= down_i[axis] ^ {32{backwards_1}};
        default:   step_2[axis] <= down_i[axis] << 3 ^ {32{Tall && backwards_1}};
      endcase
      if (Tall && move_1 == BandDown) step_2[axis] <= (down_i[axis] << 3) + (down_i[axis] << (BandTiles == 3 ? 4 : 5));
      if (moves_2) direction_o[axis] <= direction_o[axis] + step_2[axis] + 32'(backwards_2);
    end
    pixel_o <= pixel_2;
    if (start_i) direction_o <= corner_i;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i && start_i) starts_only_when_idle: assert (!busy_o);
  end
`endif
endmodule
