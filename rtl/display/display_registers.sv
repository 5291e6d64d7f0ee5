// The `display` block: what the CPU asks for, and the copy that is on the screen.
// That copy changes only just after latch_i, so other clocks can take it a line later.
module display_registers (
  input  logic                       clk_i,
  input  logic                       rst_i,
  /* verilator lint_off UNUSEDSIGNAL */  // word accesses only
  input  io_pkg::io_request_t        io_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [31:0]                io_rdata_o,
  input  logic                       latch_i,  // one cycle in each vertical blank
  input  logic                       starved_i,
  output logic                       flipped_o,
  output regs_pkg::display_picture_t picture_o,
  output logic                       show_text_o,
  output logic                       ask_page_o  // not latched
);
  import regs_pkg::*;

  display_control_t control_q;
  display_picture_t picture_q;
  display_status_t status;
  logic [31:0] refreshes_q;
  logic [15:0] offset;

  assign offset     = {io_i.offset[15:2], 2'b00};
  assign ask_page_o = control_q.cpu_page;
  assign status     = '{flip_pending: !flipped_o, starved: starved_i, default: '0};

  always_ff @(posedge clk_i) begin
    if (latch_i) begin
      picture_o   <= picture_q;
      show_text_o <= control_q.text;
      flipped_o   <= 1'b1;
      refreshes_q <= refreshes_q + 1'b1;
    end

    if (io_i.valid && io_i.write) begin
      case (offset)
        DisplayControl:   control_q <= io_i.wdata & DisplayControlMask;
        DisplayPicture:   {picture_q, flipped_o} <= {io_i.wdata & DisplayPictureMask, 1'b0};
        DisplayRefreshes: refreshes_q <= io_i.wdata;
        default:          ;
      endcase
    end

    if (rst_i) begin
      {control_q, picture_q, refreshes_q, picture_o, show_text_o} <= '0;
      flipped_o <= 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (io_i.valid) begin
      case (offset)
        DisplayControl:   io_rdata_o <= control_q;
        DisplayPicture:   io_rdata_o <= picture_q;
        DisplayStatus:    io_rdata_o <= status;
        DisplayRefreshes: io_rdata_o <= refreshes_q;
        default:          io_rdata_o <= '0;
      endcase
    end
  end
endmodule
