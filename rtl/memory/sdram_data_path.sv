// The SDRAM controller's data pins: turns 32-bit beats into the chip's words and back.
module sdram_data_path #(
  parameter int DataBits    = 16,  // or 32
  parameter int ReadLatency = 5,   // from a read on the controller's outputs to its first word
  parameter int Clients     = 4
) (
  input  logic                  clk_i,
  input  logic                  rst_i,

  input  sdram_pkg::capture_t   capture_i,   // steady while a read is under way
  input  logic                  masked_i,    // hold DQM high, as power-up requires
  input  logic                  start_i,     // a read or a write goes to the command register
  input  logic                  continue_i,  // in the other cycles of its burst
  input  logic                  write_i,     // with start_i
  input  logic [Clients-1:0]    client_i,    // with start_i

  input  logic [31:0]           wdata_i,
  input  logic [3:0]            wstrobe_i,
  output logic                  wnext_o,
  output logic [Clients-1:0]    rvalid_o,
  output logic [31:0]           rdata_o,

  output logic [DataBits/8-1:0] sdram_dqm_o,
  output logic                  sdram_dq_enable_o,
  output logic [DataBits-1:0]   sdram_dq_o,
  input  logic [DataBits-1:0]   sdram_dq_i
);
  localparam bit Halves = DataBits == 16;
  localparam int Lanes = DataBits / 8;

  logic writing_q, sending;
  logic upper_q;                 // the word of this cycle is the second of its beat
  logic [Clients-1:0] reader_q;  // whose read had a word's turn in the last cycle
  logic [ReadLatency:0][Clients-1:0] due_q;  // beats on their way back

  assign sending = continue_i ? writing_q : start_i && write_i;
  assign wnext_o = Halves ? writing_q && upper_q : sending;

  always_ff @(posedge clk_i) begin
    upper_q <= Halves && (start_i || (continue_i && !upper_q));
    if (!continue_i) begin
      writing_q <= write_i;
      reader_q  <= start_i && !write_i ? client_i : '0;
    end

    sdram_dq_enable_o <= sending;
    sdram_dq_o        <= upper_q ? wdata_i[31-:DataBits] : wdata_i[0+:DataBits];
    if (sending) sdram_dqm_o <= upper_q ? ~wstrobe_i[3-:Lanes] : ~wstrobe_i[0+:Lanes];
    else sdram_dqm_o <= {Lanes{masked_i}};

    due_q   <= {due_q[ReadLatency-1:0], upper_q ? Clients'(0) : reader_q};
    rdata_o <= 32'({sdram_dq_i, rdata_o} >> DataBits);
    if (capture_i.later) rvalid_o <= due_q[ReadLatency];
    else if (capture_i.earlier) rvalid_o <= due_q[ReadLatency-2];
    else rvalid_o <= due_q[ReadLatency-1];

    if (rst_i) {upper_q, reader_q, due_q, rvalid_o, sdram_dq_enable_o} <= '0;
  end
endmodule
