// `text_driver` with its pages built in, and ports that need no package. The contract is the same.
module voxbeam_text_driver (
  input  logic        clk_link_i,
  input  logic        rst_link_i,
  input  logic        sample_i,
  input  logic [1:0]  marking_i,  // text_pkg::marking_e
  output logic        sampling_o,
  output logic [7:0]  link_index_o,
  input  logic [31:0] link_value_i,
  input  logic        link_absent_i,

  input  logic        clk_pix_i,
  input  logic [10:0] x_i,
  input  logic [9:0]  y_i,
  input  logic        show_page_i,
  input  logic [2:0]  page_i,
  output logic [12:0] layer_index_o,
  input  logic [15:0] layer_cell_i,  // {background[3:0], foreground[3:0], character[7:0]}
  output logic        opaque_o,
  output logic [23:0] rgb_o
);
  text_driver #(
    .Layout(text_pkg::layout_t'(pages_pkg::Layout)),
    .RowMap(pages_pkg::RowMap), .Cells(pages_pkg::Cells),
    .Fields(pages_pkg::Fields), .Names(pages_pkg::Names)
  ) driver (.marking_i(text_pkg::marking_e'(marking_i)), .position_i({x_i, y_i}), .*);
endmodule
