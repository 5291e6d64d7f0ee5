// The `text` block: the text layer's cells, in a RAM with one port for the CPU and one for the
// raster. They are blank when the FPGA is configured, and a reset leaves them as they are.
// Latency: 1 cycle on each port. A cell read just as it is written may show one wrong pixel.
module text_cells (
  input  logic                clk_cpu_i,
  /* verilator lint_off UNUSEDSIGNAL */  // word accesses only, and a cell has 16 bits
  input  io_pkg::io_request_t io_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [31:0]         io_rdata_o,
  input  logic                clk_pix_i,
  input  logic [12:0]         index_i,
  output text_pkg::cell_t     cell_o
);
  localparam int Cells = regs_pkg::TextColumns * regs_pkg::TextRows;

  (* ram_style = "block", no_rw_check *) logic [15:0] cells[Cells];
  initial cells = '{default: '0};

  logic [12:0] io_index;
  logic exists, exists_q;
  logic [15:0] read_q;

  assign io_index   = io_i.offset[14:2];
  assign exists     = io_i.offset < 16'(4 * Cells);
  assign io_rdata_o = exists_q ? 32'(read_q) : '0;

  always_ff @(posedge clk_cpu_i) begin
    if (io_i.valid) begin
      exists_q <= exists;
      if (io_i.write && exists) cells[io_index] <= io_i.wdata[15:0];
      else read_q <= cells[io_index];
    end
  end

  always_ff @(posedge clk_pix_i) cell_o <= cells[index_i];
endmodule
