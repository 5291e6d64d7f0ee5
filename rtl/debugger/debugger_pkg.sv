// What the parts of the on-screen debugger say to each other: docs/reference/debugger.md.
package debugger_pkg;
  // debugger.state.mode, and the order of the `state` names in the page file.
  typedef enum logic [2:0] {
    ModeRunning,
    ModeHalted,
    ModeBreakpoint,
    ModeStepping,
    ModeFatal,
    ModeWatchdog,
    ModeReset,
    ModeDebugPort  // never stored: it is shown in place of ModeRunning
  } mode_e;

  localparam logic [1:0] PageCpu = 2'd0, PageMemory = 2'd1, PageCounters = 2'd2;

  typedef enum logic [3:0] {
    CommandNone,
    CommandOpenOrClose,
    CommandNextPage,
    CommandHaltOrRun,
    CommandStep,
    CommandClock,
    CommandReset,
    CommandBreakpoint,
    CommandUsePc,
    CommandLeft,
    CommandRight,
    CommandUp,
    CommandDown
  } command_e;

  // How the memory page's words were read, in the order of the `reading` names.
  typedef enum logic [1:0] {ReadingDone, ReadingNotRam, ReadingNoAnswer, ReadingInReset} reading_e;

  // The trap that the CPU page tells of.
  typedef struct packed {
    logic        any;
    logic        ended;  // it was an exception that has ended the list of retired addresses
    logic [3:0]  name;   // among the `cause` names in the page file
    logic [31:2] pc;
  } last_trap_t;

  // What the SDRAM does in one cycle of its clock. Bit n is counted as the link `traffic<n>`.
  typedef struct packed {
    logic refresh;
    logic activate;
    logic store_word;
    logic cpu_word_written;
    logic fetch_word;
    logic cpu_word_read;
    logic scan_word;
  } traffic_t;

  localparam int TrafficKinds = $bits(traffic_t);
  typedef logic [19:0] tally_t;  // a word takes two cycles, so a refresh has room for under 2^20
endpackage
