// The character driver: pages with live links, above a layer of cells that the user supplies.
// It needs no CPU and no memory; with layer_cell_i tied to 0 it shows the pages alone.
// Contract: layer_cell_i answers layer_index_o, and link_value_i and link_absent_i answer
//           link_index_o, one cycle later. Pulse sample_i in the vertical blank, at least the page
//           package's SampleCycles before the first pixel. Values that stand still while
//           sampling_o is high are shown as of one instant. The two clocks may be one.
// Latency:  text_pkg::Latency cycles from position_i to the pixel, which means nothing outside the
//           screen.
module text_driver
  import text_pkg::*;
#(
  parameter int ScreenColumns = 100,
  // The constants of the same names in a page file's generated package.
  parameter layout_t Layout = NoPages,
  parameter logic [Layout.pages*MapRows*8-1:0]                        RowMap = '0,
  parameter logic [Layout.rows*Layout.columns*$bits(page_cell_t)-1:0] Cells  = '0,
  parameter logic [Layout.fields*$bits(field_t)-1:0]                  Fields = '0,
  parameter logic [Layout.name_bytes*8-1:0]                           Names  = '0
) (
  input  logic        clk_link_i,
  input  logic        rst_link_i,
  input  logic        sample_i,
  input  marking_e    marking_i,
  output logic        sampling_o,     // from the cycle after sample_i, until every link is read
  output link_t       link_index_o,
  input  logic [31:0] link_value_i,
  input  logic        link_absent_i,  // there is no value: its fields show dashes

  input  logic        clk_pix_i,
  input  position_t   position_i,
  input  logic        show_page_i,
  input  page_t       page_i,
  output logic [12:0] layer_index_o,  // row * ScreenColumns + column
  input  cell_t       layer_cell_i,
  output logic        opaque_o,
  output logic [23:0] rgb_o
);
  // The links' clock: values become characters.

  link_t link;
  sample_t sample;
  logic sampling_q, write, write_marked;
  logic [10:0] write_place;
  logic [7:0] write_character;

  link_sampler #(.Links(Layout.links)) u_links (
    .clk_i        (clk_link_i),
    .rst_i        (rst_link_i),
    .sample_i,
    .marking_i,
    .busy_o       (sampling_o),
    .link_index_o,
    .link_value_i,
    .link_absent_i,
    .read_link_i  (link),
    .read_sample_o(sample)
  );

  always_ff @(posedge clk_link_i) sampling_q <= sampling_o;

  field_writer #(
    .FieldCount(Layout.fields), .NameBytes(Layout.name_bytes), .Fields(Fields), .Names(Names)
  ) u_fields (
    .clk_i      (clk_link_i),
    .rst_i      (rst_link_i),
    .start_i    (sampling_q && !sampling_o),
    .link_o     (link),
    .sample_i   (sample),
    .write_o    (write),
    .place_o    (write_place),
    .marked_o   (write_marked),
    .character_o(write_character)
  );

  // The pixel clock: characters become pixels.

  logic [10:0] place;
  logic [7:0] character;
  logic marked, page_covers;
  cell_t page_cell;
  cell_t [1:0] layer_cell_q;  // these three wait for the page
  logic [3:0][2:0] x_q, y_q;

  block_ram #(.Width(9), .Depth(2048)) u_characters (
    .clk_write_i    (clk_link_i),
    .write_i        (write),
    .write_address_i(write_place),
    .write_data_i   ({write_marked, write_character}),
    .clk_read_i     (clk_pix_i),
    .read_address_i (place),
    .read_data_o    ({marked, character})
  );

  live_page #(.Layout(Layout), .RowMap(RowMap), .Cells(Cells)) u_page (
    .clk_i      (clk_pix_i),
    .show_i     (show_page_i),
    .page_i,
    .column_i   (position_i.x[10:3]),
    .row_i      (position_i.y[9:3]),
    .place_o    (place),
    .marked_i   (marked),
    .character_i(character),
    .covers_o   (page_covers),
    .cell_o     (page_cell)
  );

  always_ff @(posedge clk_pix_i) begin
    layer_index_o <= cell_index(position_i.x[10:3], position_i.y[9:3], 7'(ScreenColumns));
    layer_cell_q  <= {layer_cell_q[0], layer_cell_i};
    x_q           <= {x_q[2:0], position_i.x[2:0]};
    y_q           <= {y_q[2:0], position_i.y[2:0]};
  end

  glyph_painter u_painter (
    .clk_i (clk_pix_i),
    .cell_i(page_covers ? page_cell : layer_cell_q[1]),
    .x_i   (x_q[3]),
    .y_i   (y_q[3]),
    .opaque_o,
    .rgb_o
  );
endmodule
