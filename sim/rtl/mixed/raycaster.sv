// Takes the place of rtl/raycast/raycaster.sv in `--model mixed`. The registers are the real ones,
// and sim/rtl/stand_in.cpp does the rest.
module raycaster #(
  parameter int Lanes      = 6,
  parameter int Effects    = 0,
  parameter int Pace       = 3,
  parameter int Rings      = 4,
  parameter int CacheLines = 256
) (
  input  logic                    clk_cpu_i,
  input  logic                    rst_cpu_i,
  input  io_pkg::io_request_t     io_i,
  output logic [31:0]             io_rdata_o,
  output logic                    idle_o,
  output settings_pkg::counters_t counters_o,

  input  logic                    clk_ray_i,
  input  logic                    rst_ray_i,
  output mem_pkg::mem_request_t   fetch_request_o,
  input  mem_pkg::mem_response_t  fetch_response_i,
  output mem_pkg::mem_request_t   store_request_o,
  input  mem_pkg::mem_response_t  store_response_i
);
  import "DPI-C" function void stand_in_set(input int offset, input int value);
  import "DPI-C" function void stand_in_start();
  // Returns whether the frame goes on.
  import "DPI-C" function bit stand_in_clock(
    input bit fetch_taken, input bit fetched_beat, input bit store_taken, input bit stored_beat,
    output bit fetch_valid, output int fetch_line, output bit store_valid, output int store_line,
    output int store_wdata, output int passes);
  import "DPI-C" function void stand_in_count(
    output int cycles, output int passes, output int fills, output int hits);

  logic start_toggle, started, done_toggle_q, drawing_q;
  logic [Lanes-1:0] passed, retried;  // for the profile

  raycaster_registers #(.Effects(Effects), .Rings(Rings)) registers (
    .clk_i(clk_cpu_i), .rst_i(rst_cpu_i), .io_i, .io_rdata_o, .idle_o, .settings_o(), .look_o(),
    .start_toggle_o(start_toggle), .done_toggle_i(done_toggle_q), .counters_i(counters_o));

  synchronizer start_sync (.clk_i(clk_ray_i), .async_i(start_toggle), .sync_o(started));

  assign retried = '0;

  always_ff @(posedge clk_ray_i) begin
    bit goes_on, fetch_valid, store_valid;
    int fetch_line, store_line, wdata, cycles, passes, fills, hits;

    if (rst_ray_i) begin
      {drawing_q, done_toggle_q, passed, counters_o, fetch_request_o, store_request_o} <= '0;
    end else if (drawing_q) begin
      goes_on = stand_in_clock(
        fetch_request_o.valid && fetch_response_i.ready, fetch_response_i.rvalid,
        store_request_o.valid && store_response_i.ready, store_response_i.wnext,
        fetch_valid, fetch_line, store_valid, store_line, wdata, passes);
      fetch_request_o <= '{valid: fetch_valid, line: mem_pkg::line_t'(fetch_line), default: '0};
      store_request_o <= '{
        valid: store_valid, write: 1'b1, line: mem_pkg::line_t'(store_line), wdata: wdata, wstrobe: '1
      };
      passed <= Lanes'((1 << passes) - 1);
      if (!goes_on) begin
        stand_in_count(cycles, passes, fills, hits);
        counters_o <= '{cycles: cycles, passes: passes, retries: '0, fills: fills, hits: hits};
        {drawing_q, done_toggle_q, passed} <= {1'b0, started, Lanes'(0)};
      end
    end else if (started != done_toggle_q) begin
      foreach (registers.words[i]) stand_in_set(4 * i, registers.words[i]);
      stand_in_start();
      drawing_q <= 1'b1;
    end
  end
endmodule
