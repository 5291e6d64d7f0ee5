// voxbeam_raycaster as a Wishbone B4 slave, for its registers, and a master, for the window and
// the picture. The two clocks may be one.
// Contract: each line is an incrementing burst of four words, which a slave with no `cti` can
//           answer as four classic accesses. `cyc` falls between lines. Addresses count words.
module voxbeam_raycaster_wb (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire        wb_cyc_i,
  input  wire        wb_stb_i,
  input  wire        wb_we_i,
  input  wire [13:0] wb_adr_i,
  input  wire [31:0] wb_dat_i,
  output wire [31:0] wb_dat_o,
  output wire        wb_ack_o,
  output wire        idle_o,  // for an interrupt: the last pixel has been acknowledged

  input  wire        clk_ray_i,
  input  wire        rst_ray_i,
  output reg         mem_cyc_o,
  output wire        mem_stb_o,
  output reg         mem_we_o,
  output wire [23:0] mem_adr_o,
  output wire [3:0]  mem_sel_o,
  output wire [2:0]  mem_cti_o,
  output wire [1:0]  mem_bte_o,
  output wire [31:0] mem_dat_o,
  input  wire [31:0] mem_dat_i,
  input  wire        mem_ack_i
);
  localparam [2:0] Incrementing = 3'b010, EndOfBurst = 3'b111;

  wire io_valid, fetch_valid, store_valid;
  wire [15:0] io_offset;
  wire [21:0] fetch_line, store_line;
  reg [21:0] line_q;
  reg [1:0] beat_q;

  // When both wait, they take turns.
  wire take_store = !mem_cyc_o && store_valid && !(fetch_valid && mem_we_o);
  wire take_fetch = !mem_cyc_o && fetch_valid && !take_store;
  wire moved = mem_cyc_o && mem_ack_i;

  assign mem_stb_o = mem_cyc_o;
  assign mem_adr_o = {line_q, beat_q};
  assign mem_sel_o = 4'hf;
  assign mem_cti_o = &beat_q ? EndOfBurst : Incrementing;
  assign mem_bte_o = 2'b00;

  always @(posedge clk_ray_i) begin
    if (take_store || take_fetch) begin
      mem_cyc_o <= 1'b1;
      mem_we_o  <= take_store;
      line_q    <= take_store ? store_line : fetch_line;
    end
    if (moved) begin
      beat_q    <= beat_q + 2'd1;
      mem_cyc_o <= !(&beat_q);
    end
    if (rst_ray_i) {mem_cyc_o, mem_we_o, beat_q} <= 4'd0;
  end

  voxbeam_wishbone_port port (
    .clk_i(clk_i), .rst_i(rst_i), .wb_cyc_i(wb_cyc_i), .wb_stb_i(wb_stb_i), .wb_adr_i(wb_adr_i),
    .wb_ack_o(wb_ack_o), .io_valid_o(io_valid), .io_offset_o(io_offset));

  voxbeam_raycaster raycaster (
    .clk_cpu_i(clk_i), .rst_cpu_i(rst_i), .io_valid_i(io_valid), .io_write_i(wb_we_i),
    .io_offset_i(io_offset), .io_wdata_i(wb_dat_i), .io_rdata_o(wb_dat_o), .idle_o(idle_o),
    .clk_ray_i(clk_ray_i), .rst_ray_i(rst_ray_i),
    .fetch_valid_o(fetch_valid), .fetch_ready_i(take_fetch), .fetch_line_o(fetch_line),
    .fetch_rvalid_i(moved && !mem_we_o), .fetch_rdata_i(mem_dat_i),
    .store_valid_o(store_valid), .store_ready_i(take_store), .store_line_o(store_line),
    .store_wnext_i(moved && mem_we_o), .store_wdata_o(mem_dat_o));
endmodule
