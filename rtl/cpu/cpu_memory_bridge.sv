// Takes the CPU's RAM commands across to the mem bus, and brings the words that it reads back.
// Contract: see cpu_pkg and mem_pkg. The two resets must overlap as async_fifo needs.
// Capacity: 17 lines of stores, which the CPU does not wait for.
module cpu_memory_bridge (
  input  logic                   clk_cpu_i,
  input  logic                   rst_cpu_i,
  input  cpu_pkg::ram_request_t  ram_request_i,
  output cpu_pkg::ram_response_t ram_response_o,

  input  logic                   clk_ray_i,
  input  logic                   rst_ray_i,
  output mem_pkg::mem_request_t  mem_request_o,
  input  mem_pkg::mem_response_t mem_response_i
);
  localparam int Depth = 16;
  typedef logic [$clog2(Depth):0] count_t;  // wraps, but never laps the other side's

  function automatic count_t next_gray(count_t binary);
    count_t next = binary + 1'b1;
    return next ^ (next >> 1);
  endfunction

  cpu_pkg::ram_command_t command;
  logic command_valid;
  logic asking_q;    // the mem bus has yet to take this command, or a read's second line
  logic second_q;    // that second line
  logic finished_q;  // the command makes way for the next
  logic [1:0] beat_q;
  logic taken, last_beat;

  async_fifo #(.Width($bits(command)), .Depth(Depth)) commands (
    .clk_in_i   (clk_cpu_i),
    .rst_in_i   (rst_cpu_i),
    .in_valid_i (ram_request_i.valid),
    .in_ready_o (ram_response_o.ready),
    .in_data_i  (ram_request_i.command),
    .clk_out_i  (clk_ray_i),
    .rst_out_i  (rst_ray_i),
    .out_valid_o(command_valid),
    .out_ready_i(finished_q),
    .out_data_o (command)
  );

  assign mem_request_o = '{
    valid:   command_valid && asking_q,
    write:   command.write,
    line:    command.line | mem_pkg::line_t'(second_q),
    wdata:   command.wdata[32*beat_q+:32],
    wstrobe: command.strobe[4*beat_q+:4]
  };
  assign taken = mem_request_o.valid && mem_response_i.ready;
  assign last_beat = mem_response_i.wnext && &beat_q;

  always_ff @(posedge clk_ray_i) begin
    if (taken) {asking_q, second_q} <= {2{!command.write && !second_q}};
    if (mem_response_i.wnext) beat_q <= beat_q + 1'b1;
    finished_q <= last_beat || taken && second_q;
    if (finished_q || rst_ray_i) asking_q <= 1'b1;
    if (rst_ray_i) {second_q, finished_q, beat_q} <= '0;
  end

  // One block is read at a time and the CPU takes every word at once, so this never fills.
  async_fifo #(.Width(32), .Depth(Depth)) answers (
    .clk_in_i   (clk_ray_i),
    .rst_in_i   (rst_ray_i),
    .in_valid_i (mem_response_i.rvalid),
    /* verilator lint_off PINCONNECTEMPTY */
    .in_ready_o (),
    /* verilator lint_on PINCONNECTEMPTY */
    .in_data_i  (mem_response_i.rdata),
    .clk_out_i  (clk_cpu_i),
    .rst_out_i  (rst_cpu_i),
    .out_valid_o(ram_response_o.rvalid),
    .out_ready_i(1'b1),
    .out_data_o (ram_response_o.rdata)
  );

  // Each side counts stores, and they have drained when the counts agree.
  count_t queued_q, queued_gray_q, stored_q, stored_gray_q, stored_gray_seen;

  always_ff @(posedge clk_cpu_i) begin
    if (ram_request_i.valid && ram_request_i.command.write && ram_response_o.ready) begin
      {queued_q, queued_gray_q} <= {queued_q + 1'b1, next_gray(queued_q)};
    end
    if (rst_cpu_i) {queued_q, queued_gray_q} <= '0;
  end

  always_ff @(posedge clk_ray_i) begin
    if (finished_q && command.write) begin
      {stored_q, stored_gray_q} <= {stored_q + 1'b1, next_gray(stored_q)};
    end
    if (rst_ray_i) {stored_q, stored_gray_q} <= '0;
  end

  synchronizer #(.Width($bits(count_t))) stored_crossing (
    .clk_i(clk_cpu_i), .async_i(stored_gray_q), .sync_o(stored_gray_seen)
  );
  assign ram_response_o.drained = queued_gray_q == stored_gray_seen;

`ifndef SYNTHESIS
  always_ff @(posedge clk_ray_i) begin
    if (!rst_ray_i) begin
      if (mem_response_i.rvalid) no_word_is_dropped: assert (answers.in_ready_o);
      if (mem_response_i.wnext) beats_are_at_hand: assert (command_valid && command.write);
    end
  end
`endif
endmodule
