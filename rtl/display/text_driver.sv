// The character driver: a page with live links, above a layer of cells that the user supplies.
// It needs no CPU and no memory; with layer_cell_i tied to 0 it shows the page alone.
// Contract: layer_cell_i answers layer_index_o, and link_value_i answers link_index_o, one cycle
//           later. Pulse sample_i in each vertical blank. The two clocks may be one.
// Latency:  5 cycles from position_i to the pixel. Outside the screen the pixel means nothing.
module text_driver #(
  parameter int ScreenColumns = 100,
  // The constants of the page's generated package.
  parameter int PageLeft      = 0,
  parameter int PageTop       = 0,
  parameter int PageColumns   = 2,
  parameter int PageRows      = 1,
  parameter int PageLinks     = 1,
  parameter logic [PageColumns*PageRows*$bits(text_pkg::page_cell_t)-1:0] PageCells = '0
) (
  input  logic                clk_link_i,
  input  logic                rst_link_i,
  input  logic                sample_i,
  output logic [5:0]          link_index_o,
  input  logic [31:0]         link_value_i,

  input  logic                clk_pix_i,
  input  text_pkg::position_t position_i,
  input  logic                show_page_i,
  output logic [12:0]         layer_index_o,  // row * ScreenColumns + column
  input  text_pkg::cell_t     layer_cell_i,
  output logic                opaque_o,
  output logic [23:0]         rgb_o
);
  logic [5:0] link;
  logic [31:0] value;
  logic page_covers;
  text_pkg::cell_t page_cell, layer_cell_q;
  logic [2:0][2:0] x_q, y_q;  // within the cell, waiting for the page

  link_sampler #(.Links(PageLinks)) u_links (
    .clk_link_i,
    .rst_link_i,
    .sample_i,
    .link_index_o,
    .link_value_i,
    .clk_pix_i,
    .read_link_i (link),
    .read_value_o(value)
  );

  live_page #(
    .Left   (PageLeft),
    .Top    (PageTop),
    .Columns(PageColumns),
    .Rows   (PageRows),
    .Cells  (PageCells)
  ) u_page (
    .clk_i   (clk_pix_i),
    .show_i  (show_page_i),
    .column_i(position_i.x[10:3]),
    .row_i   (position_i.y[9:3]),
    .link_o  (link),
    .value_i (value),
    .covers_o(page_covers),
    .cell_o  (page_cell)
  );

  always_ff @(posedge clk_pix_i) begin
    layer_index_o <= text_pkg::cell_index(position_i.x[10:3], position_i.y[9:3], 7'(ScreenColumns));
    layer_cell_q  <= layer_cell_i;
    x_q           <= {x_q[1:0], position_i.x[2:0]};
    y_q           <= {y_q[1:0], position_i.y[2:0]};
  end

  glyph_painter u_painter (
    .clk_i (clk_pix_i),
    .cell_i(page_covers ? page_cell : layer_cell_q),
    .x_i   (x_q[2]),
    .y_i   (y_q[2]),
    .opaque_o,
    .rgb_o
  );
endmodule
