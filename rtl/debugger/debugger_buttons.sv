// Turns presses into commands, each one cycle long.
//
// The chord acts as it is completed. Everything else acts on release, so that the way into the
// chord does nothing. Power is a shift key, and a command of its own if it has shifted nothing.
module debugger_buttons
  import debugger_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_i,
  input  logic       enable_i,   // 0: look away; a command is never given in the next cycle
  input  logic [6:0] buttons_i,  // debounced, as in system.buttons
  input  logic       open_i,
  output logic       taken_o,    // the buttons are not the firmware's
  output command_e   command_o
);
  localparam logic [6:0] Power = 7'h01, Fire1 = 7'h02, Fire2 = 7'h04;
  localparam logic [6:0] Up = 7'h08, Down = 7'h10, Left = 7'h20, Right = 7'h40;
  localparam logic [6:0] Chord = Power | Fire1 | Fire2;

  function automatic command_e command_for(logic [6:0] gesture);
    case (gesture)
      Power:         return CommandNextPage;
      Fire1:         return CommandHaltOrRun;
      Fire2:         return CommandStep;
      Up:            return CommandUp;
      Down:          return CommandDown;
      Left:          return CommandLeft;
      Right:         return CommandRight;
      Power | Fire2: return CommandClock;
      Power | Up:    return CommandBreakpoint;
      Power | Down:  return CommandReset;
      Power | Left:  return CommandUsePc;
      default:       return CommandNone;
    endcase
  endfunction

  logic [6:0] gesture_q;  // all that has been pressed since the last command
  logic shifted_q;        // power has shifted a command since it went down
  logic chorded_q;        // the chord has acted, and some button is still down
  logic stale_q;          // some button has been down since before the debugger opened

  assign taken_o = open_i || chorded_q;

  always_ff @(posedge clk_i) begin
    command_o <= CommandNone;
    if (enable_i) begin
      gesture_q <= gesture_q | buttons_i;
      if (!open_i) stale_q <= 1'b1;
      if ((buttons_i & Chord) == Chord) begin
        if (!chorded_q) command_o <= CommandOpenOrClose;
        chorded_q <= 1'b1;
      end else if (buttons_i == 0 || buttons_i == Power && gesture_q[6:1] != 0) begin
        if (open_i && !stale_q && !chorded_q && !(gesture_q == Power && shifted_q)) begin
          command_o <= command_for(gesture_q);
        end
        {gesture_q, shifted_q} <= {buttons_i, buttons_i == Power};
        if (buttons_i == 0) {chorded_q, stale_q} <= '0;
      end
    end
    if (rst_i) {command_o, gesture_q, shifted_q, chorded_q, stale_q} <= '0;
  end
endmodule
