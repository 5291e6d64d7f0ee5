// What an SDRAM chip demands at its pins, for the worst of the chips fitted to the ULX3S at 100 MHz.
// It shares no code and no number with the controller. refresh_pkg has the rules that take long.
module sdram_rules #(
  parameter int RowBits  = 13,
  parameter int DataBits = 16
) (
  input  logic                  clk_i,
  input  logic                  rst_i,      // the chip has no power yet
  input  logic [3:0]            command_i,  // CS#, RAS#, CAS#, WE#
  input  logic [1:0]            bank_i,
  input  logic [RowBits-1:0]    address_i,
  input  logic [DataBits/8-1:0] dqm_i,
  input  logic                  dq_enable_i,
  output logic                  nop_o,
  output logic                  refresh_o,
  output logic                  load_mode_o,
  output logic                  ready_o     // the mode is loaded
);
  function automatic int cycles(int ps);
    return (ps + 9_999) / 10_000;
  endfunction

  localparam int Rcd = cycles(21_000), Rp = cycles(21_000), Ras = cycles(45_000);
  localparam int Rc = cycles(67_500), Rfc = cycles(67_500), Rrd = cycles(14_000);
  localparam int Wr = cycles(14_000), Mrd = cycles(15_000);
  localparam int Cas = 3, Burst = 128 / DataBits;

  logic precharge, activate, write, read;
  assign load_mode_o = command_i == 4'b0000;
  assign refresh_o = command_i == 4'b0001;
  assign precharge = command_i == 4'b0010;
  assign activate  = command_i == 4'b0011;
  assign write     = command_i == 4'b0100;
  assign read      = command_i == 4'b0101;
  assign nop_o     = command_i == 4'b0111 || command_i[3];

  // Bit n says that the event happened n cycles ago; bit 0 is the present.
  typedef logic [15:0] history_t;

  function automatic logic between(history_t history, int newest, int oldest);
    return (history & ('1 << newest) & ~('1 << (oldest + 1))) != '0;
  endfunction

  // The event is at least `gap` cycles old.
  function automatic logic past(history_t history, int gap);
    return !between(history, 1, gap - 1);
  endfunction

  function automatic history_t after(history_t history, logic happens);
    return rst_i ? '0 : (history | history_t'(happens)) << 1;
  endfunction

  history_t activates_q, reads_q, writes_q, refreshes_q, loads_q;
  logic begun_q, writing;

  always_ff @(posedge clk_i) begin
    activates_q <= after(activates_q, activate);
    reads_q     <= after(reads_q, read);
    writes_q    <= after(writes_q, write);
    refreshes_q <= after(refreshes_q, refresh_o);
    loads_q     <= after(loads_q, load_mode_o);
    if (!nop_o) begun_q <= 1'b1;
    if (load_mode_o) ready_o <= 1'b1;
    if (rst_i) {begun_q, ready_o} <= '0;
  end

  assign writing = write || !past(writes_q, Burst);

  always_comb begin
    if (!rst_i) begin
      known_command: assert (nop_o || load_mode_o || refresh_o || precharge || activate || write || read);
      masks_until_ready: assert (ready_o || load_mode_o || &dqm_i);
      begins_by_closing_all: assert (begun_q || nop_o || (precharge && address_i[10]));
      loads_the_right_mode: assert (!load_mode_o || (bank_i == 0 && address_i == Cas * 16 + $clog2(Burst)));
      mode_before_use: assert (ready_o || !(activate || read || write));
      t_mrd: assert (nop_o || past(loads_q, Mrd));
      t_rfc: assert (nop_o || past(refreshes_q, Rfc));
      t_rrd: assert (!activate || past(activates_q, Rrd));
      bursts_are_whole: assert (!(read || write) || past(reads_q | writes_q, Burst));
      no_auto_precharge: assert (!(read || write) || !address_i[10]);
      drives_just_its_writes: assert (dq_enable_i == writing);
      // The chip's last word is followed by a cycle in which nobody drives.
      bus_turns_round: assert (!dq_enable_i || !between(reads_q, Cas - 1, Cas + Burst));
      reads_are_unmasked: assert (dqm_i == '0 || !between(reads_q, Cas - 2, Cas + Burst - 3));

      reads_without_a_gap: cover (read && reads_q[Burst]);
      writes_without_a_gap: cover (write && writes_q[Burst]);
      writes_soonest_after_a_read: cover (write && reads_q[Cas+Burst+1]);
      refreshes_after_a_write: cover (refresh_o && writes_q != '0);
    end
  end

  for (genvar b = 0; b < 4; b++) begin : g_bank
    history_t opened_q, closed_q, read_q, written_q;
    logic open_q, opens, closes, uses, needs_idle;

    assign opens      = activate && bank_i == b;
    assign closes     = precharge && (address_i[10] || bank_i == b);
    assign uses       = (read || write) && bank_i == b;
    assign needs_idle = opens || refresh_o || load_mode_o;

    always_ff @(posedge clk_i) begin
      opened_q  <= after(opened_q, opens);
      closed_q  <= after(closed_q, closes);
      read_q    <= after(read_q, uses && read);
      written_q <= after(written_q, uses && write);
      open_q    <= rst_i || opens || (open_q && !closes);  // nobody knows at power-up
    end

    always_comb begin
      if (!rst_i) begin
        is_closed_first: assert (!needs_idle || !open_q);
        is_opened_first: assert (!uses || open_q);
        t_rp: assert (!needs_idle || past(closed_q, Rp));
        t_rc: assert (!needs_idle || past(opened_q, Rc));
        t_rcd: assert (!uses || past(opened_q, Rcd));
        t_ras: assert (!closes || past(opened_q, Ras));
        t_wr: assert (!closes || past(written_q, Burst - 1 + Wr));
        read_ends_first: assert (!closes || past(read_q, Burst));

        changes_row: cover (opens && closed_q[Rp] && written_q != '0);
      end
    end
  end
endmodule
