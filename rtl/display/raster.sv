// Counts out the pixels and lines of a video frame. The picture's top left is position (0, 0), so
// the upper border has the highest line numbers. Reset goes to the start of the vertical blank.
module raster #(
  parameter int Raster = display_pkg::RasterSvga,
  parameter int Width  = 800,
  parameter int Height = 480
) (
  input  logic                clk_i,
  input  logic                rst_i,
  output text_pkg::position_t position_o,
  output display_pkg::sync_t  sync_o,     // for that position
  output logic                latch_o,    // one cycle, late in the blank: choose the next frame
  output logic                prepare_o   // one cycle, two lines later and four before the picture
);
  localparam display_pkg::timing_t Timing = display_pkg::timing(Raster);
  localparam int HSyncStart = Width + Timing.h_front;
  localparam int HSyncEnd = HSyncStart + Timing.h_sync;
  localparam int Columns = HSyncEnd + Timing.h_back;
  localparam int BorderEnd = Height + Timing.v_border;
  localparam int VSyncStart = BorderEnd + Timing.v_front;
  localparam int VSyncEnd = VSyncStart + Timing.v_sync;
  localparam int BorderStart = VSyncEnd + Timing.v_back;
  localparam int Lines = BorderStart + Timing.v_border;

  if (Raster < 0 || Raster > display_pkg::RasterTv) begin : g_unknown_raster
    $error("Raster must be one of display_pkg::raster_e");
  end

  int x;  // the next position, so that every output is a register
  int y;
  logic [10:0] x_q;
  logic [9:0] y_q;
  assign x = int'(x_q);
  assign y = int'(y_q);

  always_ff @(posedge clk_i) begin
    position_o <= '{x: x_q, y: y_q};
    x_q        <= x_q + 1'b1;
    latch_o    <= x == 0 && y == Lines - 6;
    prepare_o  <= x == 0 && y == Lines - 4;
    case (x)
      0: begin
        sync_o.lcd_enable <= y < Height;
        sync_o.dvi_enable <= y < BorderEnd || y >= BorderStart;
      end
      Width: {sync_o.lcd_enable, sync_o.dvi_enable} <= '0;
      HSyncStart: begin
        // A sync pulse begins the line that follows it, so both syncs change together.
        sync_o.hsync <= 1'b1;
        sync_o.vsync <= y >= VSyncStart - 1 && y < VSyncEnd - 1;
      end
      HSyncEnd: sync_o.hsync <= 1'b0;
      Columns - 1: begin
        x_q <= '0;
        y_q <= y == Lines - 1 ? '0 : y_q + 1'b1;
      end
      default: ;
    endcase
    if (rst_i) begin
      x_q <= '0;
      y_q <= 10'(Height);
      {sync_o, latch_o, prepare_o} <= '0;
    end
  end
endmodule
