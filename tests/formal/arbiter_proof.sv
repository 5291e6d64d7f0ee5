// `mem_arbiter` grants one client at a time, passes requests on unchanged and in order, and makes
// no client wait for more than a fixed number of lines. Every input is free.
module arbiter_proof #(
  localparam int Clients = 4
) (
  input logic                                clk_i,
  input mem_pkg::mem_request_t [Clients-1:0] offers_i,
  input logic                                ready_i,
  input logic                                wnext_i
);
  import mem_pkg::*;

  localparam int RunLines[Clients] = '{8, 2, 4, 2};  // as in memory_system
  // Client 0 waits for one run. Another waits for the other two, and for three runs of client 0.
  localparam int LongestWait[Clients] = '{4, 30, 28, 30};

  mem_request_t requests[Clients];
  logic [Clients-1:0] asking, writing, ready, wnext, client;
  logic rst, valid, write;
  line_t line;

  power_on reset (.clk_i, .rst_o(rst));

  mem_arbiter #(.Clients(Clients), .RunLines(RunLines)) dut (
    .clk_i, .rst_i(rst), .requests_i(requests), .ready_o(ready), .wnext_o(wnext),
    .valid_o(valid), .ready_i, .write_o(write), .line_o(line), .client_o(client),
    .wdata_o(), .wstrobe_o(), .wnext_i);

  // Whose run it is, the lines left of it and who is due, once the present grant has taken effect.
  typedef logic [Clients-1:0] clients_t;
  typedef logic [5:0] lines_t;
  clients_t owner, due;
  lines_t run, longest_run;

  always_comb begin
    owner = dut.granted_q ? ready : client;
    {due, longest_run} = {dut.due_q, lines_t'(1)};
    for (int c = 0; c < Clients; c++) begin
      if (owner[c]) longest_run = lines_t'(RunLines[c]);
      if (owner[c] && c != 0) due = '1 << (c + 1);
    end
    run = '0;
    for (int i = 0; i < 15; i++) if (dut.run_q[i]) run = lines_t'(i + 1);
    if (dut.granted_q) run = (dut.run_q[0] ? run : longest_run) - 1'b1;
  end

  // The most lines that others can yet be granted before client c.
  function automatic lines_t lines_ahead(int c);
    lines_ahead = owner[c] ? '0 : run;
    if (c == 0) return owner[0] ? lines_t'(LongestWait[0]) : run;
    if (!owner[0]) lines_ahead += lines_t'(RunLines[0]);
    for (int other = 1; other < Clients; other++) begin
      if (other != c && (due[other] == due[c] ? other < c : due[other])) begin
        lines_ahead += lines_t'(RunLines[other] + RunLines[0]);
      end
    end
  endfunction

  for (genvar c = 0; c < Clients; c++) begin : g_client
    mem_request_t held_q;
    logic [4:0] passed_q;  // lines granted to others while this client has been asking

    assign requests[c] = held_q.valid ? held_q : offers_i[c];
    assign {asking[c], writing[c]} = {requests[c].valid, requests[c].write};

    always_ff @(posedge clk_i) begin
      held_q   <= requests[c];
      passed_q <= passed_q + (asking[c] && ready != '0);
      if (rst || ready[c]) {held_q.valid, passed_q} <= '0;
    end

    always_comb begin
      if (!rst) begin
        wait_is_bounded: assert (passed_q <= LongestWait[c]);
        lemma_asking: assert (dut.asking_q[c] == held_q.valid && (held_q.valid || passed_q == 0));
        lemma_wait: assert (!held_q.valid || ready[c] ||
                            passed_q + dut.granted_q + lines_ahead(c) <= LongestWait[c]);
        waits_that_long: cover (ready[c] && passed_q == LongestWait[c]);
      end
    end
  end

  // The request that was taken last, until the controller has it.
  logic pending_q, write_q;
  line_t line_q;
  logic [Clients-1:0] client_q;
  logic [3:0][Clients-1:0] writers_q;  // whose write was taken in each of the last four cycles
  logic [2:0] unused_q;                // cycles with a request, a free output and no grant

  always_ff @(posedge clk_i) begin
    if (ready_i) pending_q <= 1'b0;
    for (int c = 0; c < Clients; c++) begin
      if (ready[c]) {pending_q, write_q, line_q, client_q} <= {1'b1, writing[c], requests[c].line, ready};
    end
    writers_q <= {writers_q, ready & writing};
    unused_q  <= asking != '0 && !valid && ready == '0 ? unused_q + 1'b1 : '0;
    if (rst) {pending_q, writers_q, unused_q} <= '0;
  end

  always_comb begin
    if (!rst) begin
      one_grant_at_a_time: assert ((ready & (ready - 1'b1)) == '0);
      grants_only_who_asks: assert ((ready & ~asking) == '0);
      nothing_overtakes: assert (!pending_q || ready == '0);
      passes_each_on_once: assert (valid == pending_q);
      passes_it_unchanged: assert (!valid || {write, line, client} == {write_q, line_q, client_q});
      fetches_four_beats: assert (wnext == (writers_q[0] | writers_q[1] | writers_q[2] | writers_q[3]));
      one_writer_at_a_time: assert ((wnext & (wnext - 1'b1)) == '0);
      never_dawdles: assert (unused_q <= 2);

      lemma_grant: assert (dut.granted_q == (ready != '0) && (ready & ~dut.asking_q) == '0);
      lemma_owner: assert ((client & (client - 1'b1)) == '0 && (dut.granted_q || due == dut.due_q));
      lemma_due: assert (dut.due_q inside {4'b0000, 4'b1000, 4'b1100});
      lemma_run: assert ((dut.run_q & (dut.run_q + 1'b1)) == '0 && run < longest_run &&
                         (!dut.run_q[0] || owner == client));

      writes_back_to_back: cover (writers_q[3] != '0 && (ready & writing) != '0);
    end
  end
endmodule
