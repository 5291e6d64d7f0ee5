// The contract between the refresh timer and the controller, in cycles at 100 MHz. It splits the
// chip's long rules in halves, so that no proof of the controller has to count to 20,000.
package refresh_pkg;
  localparam int PowerUp = 20_000;  // 200 us; no request comes sooner, and no command before one
  localparam int Longest = 780;     // tREFI, 7.8 us
  localparam int Lateness = 40;     // from a request to its refresh, at most
  localparam int MostApart = Longest - Lateness;  // requests
  localparam int Rest = 12;         // from a refresh to the next request, at least
  localparam int LeastApart = Lateness + Rest + 1;
  localparam int WarmUp = 8;        // requests before `warm`, at least
endpackage
