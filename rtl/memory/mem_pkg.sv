// The bus between the SDRAM and its clients, in the raycaster's clock domain.
//
// Every request moves one aligned 16-byte line as four 32-bit beats, lowest address first.
// - A request is taken on a clock edge with `valid` and `ready` both high. Until then the client
//   holds it. `ready` may depend on `valid`, but not the reverse.
// - A client has all four beats of a write at hand before it asks. `wdata` always shows the next
//   beat that it owes, and moves on after each cycle with `wnext` high.
// - Read beats come back with `rvalid`, in the order asked, and cannot be stalled. A client may
//   have any number of reads under way.
// - Requests take effect in the order in which they were taken, across all clients.
package mem_pkg;
  localparam int LineBits = 22;  // up to 64 MiB; addresses wrap at the size that is fitted

  typedef logic [LineBits-1:0] line_t;  // byte address / 16

  typedef struct packed {
    logic        valid;
    logic        write;
    line_t       line;
    logic [31:0] wdata;
    logic [3:0]  wstrobe;
  } mem_request_t;

  typedef struct packed {
    logic        ready;
    logic        wnext;
    logic        rvalid;
    logic [31:0] rdata;
  } mem_response_t;
endpackage
