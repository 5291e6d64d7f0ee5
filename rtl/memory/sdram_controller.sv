// Moves 16-byte lines to and from an SDRAM, one burst each, and keeps a row open in every bank.
// The next request's row is opened while the last burst is still on the data bus, so bursts follow
// without a gap unless they need another row of the same bank or a write follows a read.
// Contract:   a request is taken on a clock edge with valid and ready both high, and requests take
//             effect in order. A write's first beat must show two cycles after that edge, and each
//             further beat in the cycle after wnext_o. None is taken until the chip is initialised.
// Latency:    on an open row, the first beat of a read comes 10 cycles after the request (9 with
//             32 data bits).
module sdram_controller #(
  parameter int ClockHz    = 100_000_000,
  parameter int RowBits    = 13,
  parameter int ColumnBits = 9,
  parameter int DataBits   = 16,  // or 32
  parameter int PadLatency = 2,   // registers between these ports and the chip, out and back
  parameter int Clients    = 4
) (
  input  logic                  clk_i,
  input  logic                  rst_i,
  input  sdram_pkg::capture_t   capture_i,  // steady while a read is under way

  input  logic                  valid_i,
  output logic                  ready_o,
  input  logic                  write_i,
  /* verilator lint_off UNUSEDSIGNAL */  // addresses wrap at the chip's size
  input  mem_pkg::line_t        line_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic [Clients-1:0]    client_i,  // one-hot; comes back as rvalid_o

  input  logic [31:0]           wdata_i,
  input  logic [3:0]            wstrobe_i,
  output logic                  wnext_o,
  output logic [Clients-1:0]    rvalid_o,
  output logic [31:0]           rdata_o,

  output sdram_pkg::command_e   sdram_command_o,
  output logic [1:0]            sdram_bank_o,
  output logic [RowBits-1:0]    sdram_address_o,
  output logic [DataBits/8-1:0] sdram_dqm_o,
  output logic                  sdram_dq_enable_o,
  output logic [DataBits-1:0]   sdram_dq_o,
  input  logic [DataBits-1:0]   sdram_dq_i
);
  import sdram_pkg::*;

  localparam int Burst = 128 / DataBits;
  localparam int BurstBits = $clog2(Burst);
  localparam int SlotBits = ColumnBits - BurstBits;  // which line of its row
  localparam int Rcd = cycles_for(RcdNs, ClockHz);
  localparam int Rp = cycles_for(RpNs, ClockHz);
  localparam int Rc = cycles_for(RcNs, ClockHz);
  localparam int WriteToPrecharge = Burst - 1 + cycles_for(WrNs, ClockHz);
  localparam int ReadToWrite = CasLatency + Burst + 1;  // one idle cycle turns the bus round

  if (DataBits != 16 && DataBits != 32) $error("DataBits must be 16 or 32");
  if (ColumnBits > 10 || RowBits < 11) $error("A10 must be a row bit and no column bit");
  // Every activate is followed by a whole burst, which then covers tRAS, tRC and tRRD untimed.
  if (Rcd + Burst < cycles_for(RasNs, ClockHz) || Rcd + Burst + Rp < Rc) $error("Clock too fast");

  typedef logic [RowBits-1:0] row_t;
  localparam row_t AllBanks = row_t'(1 << 10);
  localparam row_t Mode = row_t'(CasLatency << 4 | BurstBits);

  // A wait is a row of ones that shifts down, so that testing it costs no logic: it lasts while
  // bit 0 is set. This one allows the next command `cycles` after the present one.
  typedef logic [ReadToWrite-2:0] wait_t;
  function automatic wait_t wait_for(int cycles);
    return ~(wait_t'('1) << (cycles - 1));
  endfunction

  typedef enum logic [2:0] {
    Idle, Decide, Precharge, Activate, Access, PrechargeAll, Refresh, LoadMode
  } state_e;

  state_e state_q;
  wait_t command_wait_q, burst_wait_q, write_wait_q, precharge_wait_q;
  logic refresh, warm, refresh_due_q, initialised_q, serving_q;
  logic access;  // the request's read or write is issued in this cycle

  sdram_refresh_timer #(.ClockHz(ClockHz)) refresh_timer (
    .clk_i, .rst_i, .refresh_o(refresh), .warm_o(warm)
  );

  // Successive pages take the banks in turn, which suits the pictures. Two more pairs of address
  // bits are mixed in, so that the bricks of chunks that touch in z or y differ in bank too.
  row_t row;
  logic [1:0] page, bank;
  logic [SlotBits-1:0] slot;
  assign {row, page, slot} = line_i[RowBits+2+SlotBits-1:0];
  assign bank = page ^ row[3:2] ^ row[7:6];

  // The request being served, and the open rows.
  row_t row_q, open_row_q[4];
  logic [1:0] bank_q, burst_bank_q;
  logic [SlotBits-1:0] slot_q;
  logic [Clients-1:0] client_q;
  logic [3:0] open_q, same_row_q;
  logic write_q, behind_burst_q;

  assign access = state_q == Access && !command_wait_q[0] &&
                  !(write_q ? write_wait_q[0] : burst_wait_q[0]);
  assign ready_o = serving_q && (state_q == Idle || access);

  always_ff @(posedge clk_i) begin
    if (state_q == Idle || access) begin
      {write_q, row_q, bank_q, slot_q, client_q} <= {write_i, row, bank, slot, client_i};
    end
    for (int b = 0; b < 4; b++) begin
      same_row_q[b] <= open_row_q[b] == row;  // of use in Decide, one cycle after a request
      if (state_q == Activate && bank_q == 2'(b)) open_row_q[b] <= row_q;
    end
    if (state_q == Access) burst_bank_q <= bank_q;
    behind_burst_q <= bank_q == burst_bank_q;
  end

  always_ff @(posedge clk_i) begin
    sdram_command_o  <= CommandNop;
    command_wait_q   <= command_wait_q >> 1;
    burst_wait_q     <= burst_wait_q >> 1;
    write_wait_q     <= write_wait_q >> 1;
    precharge_wait_q <= precharge_wait_q >> 1;
    serving_q        <= initialised_q && !refresh_due_q;
    if (refresh) refresh_due_q <= 1'b1;

    unique case (state_q)
      Idle:
        if (valid_i && serving_q) state_q <= Decide;
        else if (refresh_due_q) state_q <= PrechargeAll;
      Decide:
        if (!open_q[bank_q]) state_q <= Activate;
        else if (!same_row_q[bank_q]) state_q <= Precharge;
        else state_q <= Access;
      Precharge:
        if (!(behind_burst_q && precharge_wait_q[0])) begin
          sdram_command_o <= CommandPrecharge;
          command_wait_q  <= wait_for(Rp);
          state_q         <= Activate;
        end
      Activate:
        if (!command_wait_q[0]) begin
          sdram_command_o <= CommandActivate;
          command_wait_q  <= wait_for(Rcd);
          open_q[bank_q]  <= 1'b1;
          state_q         <= Access;
        end
      Access:
        if (access) begin
          sdram_command_o  <= write_q ? CommandWrite : CommandRead;
          burst_wait_q     <= wait_for(Burst);
          write_wait_q     <= write_q ? wait_for(Burst) : wait_for(ReadToWrite);
          precharge_wait_q <= write_q ? wait_for(WriteToPrecharge) : wait_for(Burst);
          state_q          <= valid_i && serving_q ? Decide : Idle;
        end
      PrechargeAll:
        if (!precharge_wait_q[0]) begin
          sdram_command_o <= CommandPrecharge;
          command_wait_q  <= wait_for(Rp);
          open_q          <= '0;
          state_q         <= Refresh;
        end
      Refresh:
        if (!command_wait_q[0]) begin
          sdram_command_o <= CommandRefresh;
          command_wait_q  <= wait_for(Rc);
          refresh_due_q   <= 1'b0;
          state_q         <= warm && !initialised_q ? LoadMode : Idle;
        end
      LoadMode:  // the way to the first activate is longer than tMRD
        if (!command_wait_q[0]) begin
          sdram_command_o <= CommandLoadMode;
          initialised_q   <= 1'b1;
          state_q         <= Idle;
        end
    endcase

    if (rst_i) begin
      sdram_command_o <= CommandNop;
      state_q         <= Idle;
      {refresh_due_q, initialised_q, serving_q} <= '0;
      {command_wait_q, burst_wait_q, write_wait_q, precharge_wait_q} <= '0;
    end
  end

  always_ff @(posedge clk_i) begin
    sdram_bank_o <= state_q == LoadMode ? '0 : bank_q;
    unique case (state_q)
      Activate:     sdram_address_o <= row_q;
      Access:       sdram_address_o <= row_t'(slot_q) << BurstBits;
      PrechargeAll: sdram_address_o <= AllBanks;
      LoadMode:     sdram_address_o <= Mode;
      default:      sdram_address_o <= '0;
    endcase
  end

  sdram_data_path #(
    .DataBits(DataBits), .ReadLatency(CasLatency + PadLatency), .Clients(Clients)
  ) data_path (
    .clk_i, .rst_i, .capture_i,
    .masked_i(!initialised_q), .start_i(access), .continue_i(burst_wait_q[0]),
    .write_i(write_q), .client_i(client_q),
    .wdata_i, .wstrobe_i, .wnext_o, .rvalid_o, .rdata_o,
    .sdram_dqm_o, .sdram_dq_enable_o, .sdram_dq_o, .sdram_dq_i
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (valid_i) one_client_asks: assert ($onehot(client_i));
      one_client_is_answered: assert ($onehot0(rvalid_o));
    end
  end
`endif
endmodule
