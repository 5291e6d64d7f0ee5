// The types of the CPU's ports. All of them are in the CPU's clock domain.
package cpu_pkg;
  // The io bus carries every access outside RAM, and fetches from the boot ROM. An access lasts one
  // cycle, comes straight from registers and is answered in the next cycle. Nothing is read
  // speculatively but the boot ROM, and earlier stores to RAM have taken effect before a load or
  // a store appears here.
  typedef struct packed {
    logic        valid;
    logic        write;
    logic [31:0] address;  // in bytes, aligned to the size of the access
    logic [3:0]  strobe;   // the byte lanes that are read or written
    logic [31:0] wdata;    // each byte in its own lane
  } bus_request_t;

  typedef struct packed {
    logic        error;  // nothing is there, or it cannot be written: the access traps
    logic [31:0] rdata;  // each byte in its own lane
  } bus_response_t;

  // The link between `cpu` and `cpu_memory_bridge`. A command is taken on a clock edge with
  // `valid` and `ready` both high, and commands take effect in order.
  localparam int BlockWords = 8;  // a cache block: two lines of the mem bus

  typedef struct packed {
    logic           write;   // 1: store one line. 0: read the aligned block that starts at `line`
    mem_pkg::line_t line;
    logic [15:0]    strobe;
    logic [127:0]   wdata;
  } ram_command_t;

  typedef struct packed {
    logic         valid;
    ram_command_t command;
  } ram_request_t;

  typedef struct packed {
    logic        ready;
    logic        drained;  // the mem bus has taken every store that was taken here
    logic        rvalid;   // the next word of the one block being read; it cannot be stalled
    logic [31:0] rdata;
  } ram_response_t;

  // What the display shows. It needs nothing but a clock, so it is true in reset and when the CPU
  // is stuck. Reset leaves x1-x31 as they were.
  typedef struct packed {
    logic [31:0] pc;     // the oldest instruction that has not finished
    logic [31:0] value;  // the register that `probe_index_i` named one cycle earlier
  } probe_t;

  // The brake, for a debugger that keeps the pipeline as it is. Tie it to 0 if it is not used.
  //
  // `hold` stops every stage and mcycle from the next cycle on, and dropping it for one cycle gives
  // one clock. It needs nothing of the memory. Accesses that have begun go on meanwhile, so a miss
  // is over by the next clock. A response lasts one cycle, in which the CPU is already held; it stays
  // held if `hold` is up in the next. The debug port's `halt` overrules all this, and halts a held
  // CPU before its oldest instruction unless that one's access has begun.
  typedef struct packed {
    logic        hold;
    logic        step;   // stop after the next instruction or trap
    logic        armed;  // stop when the instruction at `breakpoint` is the next to finish
    logic [31:0] breakpoint;
  } brake_request_t;

  typedef struct packed {
    logic stepped;
    logic breakpoint;
    logic fatal;  // a trap with mtvec outside code, or one by an exception handler's first word
  } brake_response_t;

  // The view of a held CPU. `capture` notes what each stage would do in the next clock; a later
  // `read` is answered in the next cycle.
  localparam int Stages = 5;

  typedef enum logic [3:0] {
    ViewFlags,  // of a stage: 1 if it stalls, plus 2 if it is flushed; or 4 for a bubble
    ViewPc,
    ViewWord,
    ViewMstatus, ViewMie, ViewMip, ViewMtvec, ViewMepc, ViewMcause, ViewMtval, ViewMcycle
  } view_item_e;

  typedef struct packed {
    logic       capture;
    logic       read;
    view_item_e item;
    logic [2:0] stage;  // 0 is fetch
  } view_request_t;

  typedef struct packed {
    logic        absent;  // the stage has no such thing
    logic [31:0] value;
  } view_response_t;

  // Reads a block of RAM past the caches, with the program's stores in it, whether or not the CPU
  // is held. Keep the request up until `taken`; BlockWords words follow.
  typedef struct packed {
    logic           valid;
    mem_pkg::line_t line;
  } peek_request_t;

  typedef struct packed {
    logic        taken;
    logic        valid;
    logic [31:0] word;
  } peek_response_t;

  // The debug port. Tie it to 0 if it is not used.
  //
  // While `halt` is high the CPU stops between two instructions and then raises `halted`; a waiting
  // wfi finishes first. Held through reset, it stops the CPU before the first instruction. While
  // `halted`, every store has been taken by the mem bus, both caches are empty and stay so (RAM
  // may be changed behind the CPU's back), and mcycle stands still. Dropping `halt` resumes at pc.
  //
  // To give a command, raise `valid` and hold it, `halt` and the other fields until `done`, which
  // lasts one cycle. The request is ignored in that cycle. A command can take as long as emptying
  // the caches does: one cycle for each 32 bytes of the larger.
  typedef enum logic [2:0] {
    DebugRegister = 3'd0,  // x0-x31, by the low bits of `address`
    DebugPc       = 3'd1,
    DebugCsr      = 3'd2,  // by the low 12 bits of `address`
    DebugByte     = 3'd3,  // any bus address; data is in the low bits, and zero-extended
    DebugHalf     = 3'd4,
    DebugWord     = 3'd5,
    DebugStep     = 3'd6   // retire one instruction or take its trap, with interrupts held off
  } debug_command_e;

  // What else halts the CPU, before the instruction; a step is never caught. To keep it halted,
  // raise `halt` in the cycle after `caught`.
  typedef struct packed {
    logic        code_in_ram;
    logic        stores;  // these two are of `word`
    logic        loads;
    logic        ebreak;
    logic [31:2] word;
  } catch_t;

  typedef struct packed {
    logic           halt;
    catch_t         catches;
    logic           valid;
    debug_command_e command;
    logic           write;
    logic [31:0]    address;
    logic [31:0]    wdata;
  } debug_request_t;

  typedef struct packed {
    logic        halted;
    logic        caught;  // for one cycle
    logic        done;
    logic        error;  // with `done`: not halted, or the same access by a program would trap
    logic [31:0] rdata;  // with `done`, after a read
  } debug_response_t;

  // The retirement trace: one record for each instruction that retires and each trap that is
  // taken, in program order. Debug commands other than a step leave none.
  typedef struct packed {
    logic        valid;
    logic        trap;         // the instruction at `pc` did not execute
    logic [31:0] pc;
    logic [31:0] instruction;  // means nothing if it could not be fetched
    logic [4:0]  rd;           // the register written, or 0
    logic [3:0]  strobe;       // the byte lanes stored, or 0
    logic [31:0] address;      // a load's or a store's byte address; mtval of a trap
    logic [31:0] value;        // what rd got; the bytes stored, each in its lane; mcause of a trap
  } retire_t;
endpackage
