// voxbeam_text_driver as a Wishbone B4 slave, with a layer of cells, and links that software sets.
// docs/how-to/reuse-a-core.md has the registers. The two clocks may be one.
// Contract: pulse blank_i in the vertical blank, at least SampleCycles + 4 of clk_i before the
//           first pixel. The links and the control register show from then on.
// Latency:  6 cycles from x_i and y_i to the pixel.
module voxbeam_text_driver_wb (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire        wb_cyc_i,
  input  wire        wb_stb_i,
  input  wire        wb_we_i,
  input  wire [13:0] wb_adr_i,
  input  wire [31:0] wb_dat_i,
  output wire [31:0] wb_dat_o,
  output wire        wb_ack_o,

  input  wire        clk_pix_i,
  input  wire        blank_i,
  input  wire [10:0] x_i,
  input  wire [9:0]  y_i,
  output wire        opaque_o,
  output wire [23:0] rgb_o
);
  localparam [15:0] Cells = 6000, Links = 256;
  localparam [15:0] FirstLink = 16'h8000, Control = 16'hc000;

  wire valid, sampling;
  wire [15:0] offset;
  wire [7:0] link;
  wire [12:0] layer_index;

  voxbeam_wishbone_port port (
    .clk_i(clk_i), .rst_i(rst_i), .wb_cyc_i(wb_cyc_i), .wb_stb_i(wb_stb_i), .wb_adr_i(wb_adr_i),
    .wb_ack_o(wb_ack_o), .io_valid_o(valid), .io_offset_o(offset));

  // What software writes.

  wire to_cell = offset < 4 * Cells;
  wire to_link = offset >= FirstLink && offset < FirstLink + 4 * Links;
  wire to_control = offset == Control;
  wire write = valid && wb_we_i;

  (* ram_style = "block", no_rw_check *) reg [15:0] cells[0:Cells-1];
  reg [31:0] links[0:Links-1];
  reg [5:0] control_q;  // {marking, page, show}
  reg [15:0] cell_read_q, layer_cell_q;
  reg [31:0] link_read_q, link_value_q;

  integer i;
  initial begin
    for (i = 0; i < Cells; i = i + 1) cells[i] = 16'd0;
    for (i = 0; i < Links; i = i + 1) links[i] = 32'd0;
  end

  always @(posedge clk_i) begin
    if (write && to_cell) cells[offset[14:2]] <= wb_dat_i[15:0];
    else cell_read_q <= cells[offset[14:2]];

    if (write && to_link) links[offset[9:2]] <= wb_dat_i;
    link_read_q  <= links[offset[9:2]];
    link_value_q <= links[link];

    if (write && to_control) control_q <= wb_dat_i[5:0];
    if (rst_i) control_q <= 6'd0;
  end

  assign wb_dat_o = to_cell ? {16'd0, cell_read_q} : to_link ? link_read_q
                  : to_control ? {23'd0, sampling, 2'd0, control_q} : 32'd0;

  // The blank crosses as a toggle. The page is chosen then, and so stands still for the picture.

  reg blank_toggle_q = 1'b0;
  (* async_reg = "true" *) reg [2:0] blank_seen_q = 3'd0;
  reg [3:0] shown_q;
  (* async_reg = "true" *) reg [3:0] shown_early_q, shown_pix_q;
  wire sample = blank_seen_q[2] != blank_seen_q[1];

  always @(posedge clk_i) begin
    blank_seen_q <= {blank_seen_q[1:0], blank_toggle_q};
    if (sample) shown_q <= control_q[3:0];
    if (rst_i) shown_q <= 4'd0;
  end

  always @(posedge clk_pix_i) begin
    if (blank_i) blank_toggle_q <= !blank_toggle_q;
    {shown_pix_q, shown_early_q} <= {shown_early_q, shown_q};
    layer_cell_q <= cells[layer_index];
  end

  voxbeam_text_driver driver (
    .clk_link_i(clk_i), .rst_link_i(rst_i), .sample_i(sample), .marking_i(control_q[5:4]),
    .sampling_o(sampling), .link_index_o(link), .link_value_i(link_value_q), .link_absent_i(1'b0),
    .clk_pix_i(clk_pix_i), .x_i(x_i), .y_i(y_i), .show_page_i(shown_pix_q[0]),
    .page_i(shown_pix_q[3:1]), .layer_index_o(layer_index), .layer_cell_i(layer_cell_q),
    .opaque_o(opaque_o), .rgb_o(rgb_o));
endmodule
