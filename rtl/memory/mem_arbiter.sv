// Shares the SDRAM controller between the clients of the mem bus.
//
// A client keeps the bus for a run of requests while it goes on asking, up to its RunLines, so
// that neighbouring lines share an open row and the data bus turns round less often. Client 0 gets
// every other run if it wants it, and the rest take turns: each wait is bounded whatever the others
// do. The beats of a write are fetched as soon as it is taken.
// Latency:    a client that has the bus to itself sees `ready` in its third cycle of asking.
// Throughput: 1 request in 4 cycles. Every output to a client comes straight from a register.
module mem_arbiter #(
  parameter int Clients = 4,
  parameter int RunLines[Clients] = '{default: 2}  // 1 to 16
) (
  input  logic                   clk_i,
  input  logic                   rst_i,

  input  mem_pkg::mem_request_t  requests_i[Clients],
  output logic [Clients-1:0]     ready_o,
  output logic [Clients-1:0]     wnext_o,

  output logic                   valid_o,
  input  logic                   ready_i,
  output logic                   write_o,
  output mem_pkg::line_t         line_o,
  output logic [Clients-1:0]     client_o,  // one-hot
  output logic [31:0]            wdata_o,
  output logic [3:0]             wstrobe_o,
  input  logic                   wnext_i
);
  import mem_pkg::*;

  typedef logic [Clients-1:0] clients_t;
  localparam clients_t Urgent = 1;
  localparam int LongestRun = 16;

  function automatic clients_t lowest(clients_t set);
    for (int c = 0; c < Clients; c++) lowest[c] = set[c] && (set & ~('1 << c)) == '0;
  endfunction

  function automatic clients_t above(clients_t one);
    for (int c = 0; c < Clients; c++) above[c] = (one & ~('1 << c)) != '0;
  endfunction

  clients_t valid, write, asking_q, others, choice;
  clients_t due_q;  // those whose turn has not yet come in this round
  logic [LongestRun-2:0] run_q, full_run;  // a one for each further line that client_o may have
  logic [3:0] beats_q;                     // a one for each cycle left of the last request's beats
  logic granted_q, free, stays;
  line_t line;
  logic [35:0] beat;

  always_comb begin
    {line, beat, full_run} = '0;
    for (int c = 0; c < Clients; c++) begin
      valid[c] = requests_i[c].valid;
      write[c] = requests_i[c].write;
      if (ready_o[c]) line |= requests_i[c].line;
      if (ready_o[c]) full_run |= ~('1 << (RunLines[c] - 1));
      if (wnext_o[c]) beat |= {requests_i[c].wstrobe, requests_i[c].wdata};
    end
  end

  assign free   = !valid_o && !granted_q && !beats_q[2];
  assign stays  = run_q[0] && (asking_q & client_o) != '0;
  assign others = asking_q & ~Urgent;

  always_comb begin
    if (stays) choice = client_o;
    else if (asking_q[0] && (!client_o[0] || others == '0)) choice = Urgent;
    else if ((others & due_q) != '0) choice = lowest(others & due_q);
    else choice = lowest(others);
  end

  always_ff @(posedge clk_i) begin
    asking_q  <= valid & ~ready_o;
    ready_o   <= free ? choice : '0;
    granted_q <= free && asking_q != '0;
    beats_q   <= beats_q >> 1;
    if (ready_i) valid_o <= 1'b0;
    if (!beats_q[1]) wnext_o <= '0;
    if (free && !stays) run_q <= '0;

    if (granted_q) begin
      valid_o  <= 1'b1;
      write_o  <= (ready_o & write) != '0;
      line_o   <= line;
      client_o <= ready_o;
      wnext_o  <= ready_o & write;
      beats_q  <= '1;
      run_q    <= run_q[0] ? run_q >> 1 : full_run;
      if (!ready_o[0]) due_q <= above(ready_o);
    end

    if (rst_i) begin
      {asking_q, ready_o, granted_q, valid_o, client_o, wnext_o, beats_q, run_q, due_q} <= '0;
    end
  end

  // At most three lines wait here: this module's request, the controller's, and a burst.
  /* verilator lint_off PINCONNECTEMPTY */  // so it never fills, and is never late
  fifo #(.Width(36), .Depth(16), .Slack(2)) beats (
    .clk_i, .rst_i,
    .in_valid_i(wnext_o != '0), .in_ready_o(), .in_data_i(beat),
    .out_valid_o(), .out_ready_i(wnext_i), .out_data_o({wstrobe_o, wdata_o})
  );
  /* verilator lint_on PINCONNECTEMPTY */

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      clients_hold_requests: assert ((ready_o & ~valid) == '0);
      if (wnext_i) beats_are_in_time: assert (beats.out_valid_o);
    end
  end

  for (genvar c = 0; c < Clients; c++) begin : g_client
    logic waiting_q;
    logic [LineBits:0] request_q;

    always_ff @(posedge clk_i) begin
      waiting_q <= valid[c] && !ready_o[c] && !rst_i;
      request_q <= {write[c], requests_i[c].line};
      if (waiting_q && !rst_i) begin
        request_holds_still: assert (valid[c] && {write[c], requests_i[c].line} == request_q);
      end
    end
  end
`endif
endmodule
