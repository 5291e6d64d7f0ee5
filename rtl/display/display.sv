// The display: a debugger's page, above the text layer, above the picture. See docs/design/display.md.
// Contract: the three clocks are unrelated. The resets overlap for 8 cycles of the slowest clock.
//           The text layer and the pages need nothing of the mem bus or of clk_ray_i.
module display #(
  parameter int Raster = display_pkg::RasterSvga
) (
  input  logic                      clk_cpu_i,
  input  logic                      rst_cpu_i,
  input  io_pkg::io_request_t       display_io_i,
  output logic [31:0]               display_io_rdata_o,
  input  io_pkg::io_request_t       text_io_i,
  output logic [31:0]               text_io_rdata_o,
  output logic                      flipped_o,  // no flip is pending, for the interrupt
  output display_pkg::page_status_t page_o,
  input  display_pkg::page_feed_t   page_i,

  input  logic                      clk_ray_i,
  input  logic                      rst_ray_i,
  output mem_pkg::mem_request_t     mem_request_o,  // reads only, 8 neighbouring lines at a time
  input  mem_pkg::mem_response_t    mem_response_i,

  input  logic                      clk_pix_i,
  input  logic                      rst_pix_i,
  output display_pkg::video_t       video_o  // straight from registers
);
  localparam int TextLatency = text_pkg::Latency;
  localparam int PictureLatency = 2;

  // The CPU's clock: the registers.

  logic latch, cpu_latch, starved, cpu_starved, show_text;
  regs_pkg::display_picture_t picture;

  pulse_crossing u_latch (
    .clk_in_i (clk_pix_i),
    .rst_in_i (rst_pix_i),
    .pulse_i  (latch),
    .clk_out_i(clk_cpu_i),
    .rst_out_i(rst_cpu_i),
    .pulse_o  (cpu_latch)
  );

  synchronizer u_starved (.clk_i(clk_cpu_i), .async_i(starved), .sync_o(cpu_starved));

  display_registers u_registers (
    .clk_i      (clk_cpu_i),
    .rst_i      (rst_cpu_i),
    .io_i       (display_io_i),
    .io_rdata_o (display_io_rdata_o),
    .latch_i    (cpu_latch),
    .starved_i  (cpu_starved),
    .flipped_o,
    .picture_o  (picture),
    .show_text_o(show_text),
    .ask_page_o (page_o.asked)
  );

  assign page_o.blank = cpu_latch;

  // The pixel clock: the raster, and the layers.

  text_pkg::position_t position;
  display_pkg::sync_t sync;
  display_pkg::sync_t [TextLatency:1] sync_q;  // by cycles of delay
  logic prepare, show_text_q, show_page_q, text_opaque;
  text_pkg::page_t page_q;
  logic [12:0] layer_index;
  text_pkg::cell_t layer_cell;
  logic [23:0] text_rgb, picture_rgb;

  raster #(
    .Raster(Raster),
    .Width (regs_pkg::ScreenWidth),
    .Height(regs_pkg::ScreenHeight)
  ) u_raster (
    .clk_i     (clk_pix_i),
    .rst_i     (rst_pix_i),
    .position_o(position),
    .sync_o    (sync),
    .latch_o   (latch),
    .prepare_o (prepare)
  );

  text_cells u_cells (
    .clk_cpu_i,
    .io_i      (text_io_i),
    .io_rdata_o(text_io_rdata_o),
    .clk_pix_i,
    .index_i   (layer_index),
    .cell_o    (layer_cell)
  );

  text_driver #(
    .ScreenColumns(regs_pkg::TextColumns),
    .Layout       (text_pkg::layout_t'(debugger_pages_pkg::Layout)),
    .RowMap       (debugger_pages_pkg::RowMap),
    .Cells        (debugger_pages_pkg::Cells),
    .Fields       (debugger_pages_pkg::Fields),
    .Names        (debugger_pages_pkg::Names)
  ) u_text (
    .clk_link_i   (clk_cpu_i),
    .rst_link_i   (rst_cpu_i),
    .sample_i     (page_i.sample),
    .marking_i    (text_pkg::marking_e'(page_i.marking)),
    .sampling_o   (page_o.sampling),
    .link_index_o (page_o.link),
    .link_value_i (page_i.value),
    .link_absent_i(page_i.absent),
    .clk_pix_i,
    .position_i   (position),
    .show_page_i  (show_page_q),
    .page_i       (page_q),
    .layer_index_o(layer_index),
    .layer_cell_i (show_text_q ? layer_cell : '0),
    .opaque_o     (text_opaque),
    .rgb_o        (text_rgb)
  );

  picture_scanout u_picture (
    .clk_ray_i,
    .rst_ray_i,
    .mem_request_o,
    .mem_response_i,
    .clk_pix_i,
    .rst_pix_i,
    .latch_i  (latch),
    .prepare_i(prepare),
    .picture_i(picture),
    .active_i (sync_q[TextLatency-PictureLatency].lcd_enable),
    .rgb_o    (picture_rgb),
    .starved_o(starved)
  );

  always_ff @(posedge clk_pix_i) begin
    if (prepare) {show_text_q, show_page_q, page_q} <= {show_text, page_i.show, page_i.page};
    sync_q       <= {sync_q[TextLatency-1:1], sync};
    video_o.sync <= sync_q[TextLatency];
    video_o.rgb  <= !sync_q[TextLatency].lcd_enable ? '0 : text_opaque ? text_rgb : picture_rgb;
    if (rst_pix_i) {sync_q, video_o.sync} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_pix_i) begin
    if (!rst_pix_i) begin
      if (sync.lcd_enable) begin
        page_is_chosen_in_time: assert ({page_i.show, page_i.page} == {show_page_q, page_q});
      end
      if (sync.lcd_enable) links_are_read_in_the_blank: assert (!page_o.sampling);
    end
  end
`endif
endmodule
