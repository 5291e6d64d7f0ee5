// Drives the io bus for loads and stores, and in the cycles that they leave free reads blocks of
// the boot ROM for the instruction cache.
// Latency: an access is on the bus in the next cycle, and answered in the one after.
module cpu_io_port (
  input  logic                  clk_i,
  input  logic                  rst_i,
  input  cpu_pkg::bus_request_t access_i,

  input  logic                  fill_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the bits within a block
  input  logic [31:0]           fill_address_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic                  fill_taken_o,  // as the block's last word is asked for
  output logic                  fill_valid_o,  // the bus is answering with the next word

  output cpu_pkg::bus_request_t bus_request_o
);
  localparam int OffsetBits = $clog2(cpu_pkg::BlockWords);

  logic [OffsetBits-1:0] offset_q;
  logic fetch, fetching_q;

  assign fetch = fill_i && !access_i.valid;
  assign fill_taken_o = fetch && &offset_q;

  always_ff @(posedge clk_i) begin
    bus_request_o <= access_i;
    if (fetch) begin
      {bus_request_o.valid, bus_request_o.write, bus_request_o.strobe} <= {1'b1, 1'b0, 4'b1111};
      bus_request_o.address <= {fill_address_i[31:OffsetBits+2], offset_q, 2'b00};
      offset_q <= offset_q + 1'b1;
    end
    {fill_valid_o, fetching_q} <= {fetching_q, fetch};
    if (rst_i) {bus_request_o.valid, offset_q, fetching_q, fill_valid_o} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (bus_request_o.valid) begin
        accesses_are_aligned: assert ({bus_request_o.address[1:0], bus_request_o.strobe} inside
            {6'b00_0001, 6'b01_0010, 6'b10_0100, 6'b11_1000, 6'b00_0011, 6'b10_1100, 6'b00_1111});
      end
    end
  end
`endif
endmodule
