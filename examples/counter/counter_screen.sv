// A counter that steps once a frame, and the character driver that shows it. It needs one clock,
// and no CPU or memory.
module counter_screen (
  input  logic                clk_i,  // 40 MHz
  input  logic                rst_i,
  input  logic                hold_i,  // asynchronous, as is down_i
  input  logic                down_i,
  output display_pkg::video_t video_o
);
  import counter_page_pkg::*;

  text_pkg::position_t position;
  display_pkg::sync_t sync;
  logic blank;  // one cycle, six lines before the picture: ample for SampleCycles

  /* verilator lint_off PINCONNECTEMPTY */  // nothing else has to get ready
  raster raster (.clk_i, .rst_i, .position_o(position), .sync_o(sync), .latch_o(blank), .prepare_o());
  /* verilator lint_on PINCONNECTEMPTY */

  // ---- The design under observation ----

  typedef enum logic [1:0] {Holding, Rising, Falling} state_e;  // as the page names them

  state_e state_q;
  logic [15:0] count_q;
  logic hold, down;

  synchronizer #(.Width(2)) buttons (.clk_i, .async_i({hold_i, down_i}), .sync_o({hold, down}));

  always_ff @(posedge clk_i) begin
    if (blank) begin
      if (hold) state_q <= Holding;
      else if (down) {state_q, count_q} <= {Falling, count_q - 1'b1};
      else {state_q, count_q} <= {Rising, count_q + 1'b1};
    end
    if (rst_i) {state_q, count_q} <= {Holding, 16'd0};
  end

  // ---- Its live links: one line for each name on the page ----

  text_pkg::link_t link;
  logic [31:0] link_value_q;

  always_ff @(posedge clk_i) begin
    case (link)
      LinkCount: link_value_q <= 32'(count_q);
      LinkState: link_value_q <= 32'(state_q);
      default:   link_value_q <= '0;
    endcase
  end

  // ---- The screen ----

  localparam logic [23:0] Backdrop = 24'h102840;

  display_pkg::sync_t [text_pkg::Latency:1] sync_q;  // by cycles of delay
  logic opaque;
  logic [23:0] rgb;

  /* verilator lint_off PINCONNECTEMPTY */  // the links stand still, and there is no layer of cells
  text_driver #(
    .Layout(text_pkg::layout_t'(Layout)), .RowMap(RowMap), .Cells(Cells), .Fields(Fields), .Names(Names)
  ) text (
    .clk_link_i(clk_i), .rst_link_i(rst_i), .sample_i(blank), .marking_i(text_pkg::MarkNone),
    .sampling_o(), .link_index_o(link), .link_value_i(link_value_q), .link_absent_i(1'b0),
    .clk_pix_i(clk_i), .position_i(position), .show_page_i(1'b1), .page_i('0),
    .layer_index_o(), .layer_cell_i('0), .opaque_o(opaque), .rgb_o(rgb));
  /* verilator lint_on PINCONNECTEMPTY */

  always_ff @(posedge clk_i) begin
    sync_q       <= {sync_q[text_pkg::Latency-1:1], sync};
    video_o.sync <= sync_q[text_pkg::Latency];
    video_o.rgb  <= !sync_q[text_pkg::Latency].lcd_enable ? '0 : opaque ? rgb : Backdrop;
    if (rst_i) {sync_q, video_o.sync} <= '0;
  end
endmodule
