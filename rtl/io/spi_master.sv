// The `spi` block: an SPI master in mode 0, at half its clock. A byte takes 16 cycles, and a write
// to `data` during that time is dropped. The flash's select stays high for at least three cycles.
// The card has a clock of its own, and shares `mosi_o`.
module spi_master (
  input  logic                clk_i,
  input  logic                rst_i,
  /* verilator lint_off UNUSEDSIGNAL */  // the registers take whole words, and are narrow
  input  io_pkg::io_request_t io_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [31:0]         io_rdata_o,

  input  logic                slow_edge_i,  // one cycle in 64
  output logic                cs_n_o,
  output logic                sck_o,
  output logic                mosi_o,
  input  logic                miso_i,
  output logic                card_cs_n_o,
  output logic                card_sck_o,
  input  logic                card_miso_i
);
  import regs_pkg::*;

  logic [15:0] register;
  logic write, select_q, busy_q, to_card_q, slow_q;
  logic [1:0] rest_q;  // a one for each further cycle that the chip select must stay high
  logic [2:0] bit_q;
  logic [7:0] shift_q;

  assign register   = io_pkg::word_offset(io_i.offset);
  assign write      = io_i.valid && io_i.write;
  assign mosi_o     = shift_q[7];
  assign card_sck_o = sck_o && to_card_q;

  always_ff @(posedge clk_i) begin
    if (write && register == SpiControl) {slow_q, to_card_q, select_q} <= 3'(io_i.wdata[0]);
    if (write && register == SpiCard) {slow_q, to_card_q, card_cs_n_o} <= io_i.wdata[2:0] ^ 3'b001;
    cs_n_o <= !select_q || (cs_n_o && rest_q[0]);
    rest_q <= cs_n_o ? rest_q >> 1 : '1;

    if (!busy_q) begin
      if (write && register == SpiData) {busy_q, shift_q} <= {1'b1, io_i.wdata[7:0]};
    end else if (slow_edge_i || !slow_q) begin
      if (sck_o) begin
        // Sampling at the falling edge gives the chip's answer a whole period to arrive.
        sck_o   <= 1'b0;
        shift_q <= {shift_q[6:0], to_card_q ? card_miso_i : miso_i};
        bit_q   <= bit_q + 1'b1;
        busy_q  <= bit_q != '1;
      end else begin
        sck_o <= cs_n_o != select_q;  // once the pin has caught up with `control`
      end
    end

    unique case (register)
      SpiControl: io_rdata_o <= 32'(select_q);
      SpiData:    io_rdata_o <= 32'(shift_q);
      SpiStatus:  io_rdata_o <= 32'(busy_q);
      SpiCard:    io_rdata_o <= 32'({slow_q, to_card_q, !card_cs_n_o});
      default:    io_rdata_o <= '0;
    endcase

    if (rst_i) begin
      {select_q, busy_q, rest_q, bit_q, shift_q, sck_o, to_card_q, slow_q} <= '0;
      {cs_n_o, card_cs_n_o} <= '1;
    end
  end
endmodule
