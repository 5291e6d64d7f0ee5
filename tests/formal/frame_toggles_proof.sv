// The raycaster's start and done toggles between unrelated clocks, and the settings and counters
// that cross under their protection. Every input is free.
module frame_toggles_proof (
  input logic                clk_cpu_i,
  input logic                clk_ray_i,
  input logic [1:0]          release_i,
  input logic                command_i,  // makes io_i a write to `command`, which chance would not
  input io_pkg::io_request_t io_i,
  input logic                pipelines_idle_i,
  input logic [3:0]          events_i
);
  logic rst_cpu, rst_ray, settled, idle, start_toggle, done_toggle, clear, walk, start, done;
  io_pkg::io_request_t io;
  settings_pkg::settings_t settings;
  logic last_native_q;  // stands for all settings, which share one write enable
  settings_pkg::counters_t counters;
  logic [4:0] odd, last_odd_q;  // each counter's lowest bit, which every count changes

  overlapping_resets resets (
    .clk_a_i(clk_cpu_i), .clk_b_i(clk_ray_i), .release_i,
    .rst_a_o(rst_cpu), .rst_b_o(rst_ray), .settled_o(settled));

  raycaster_registers registers (
    .clk_i(clk_cpu_i), .rst_i(rst_cpu), .io_i(io), .io_rdata_o(), .idle_o(idle),
    .settings_o(settings), .look_o(), .start_toggle_o(start_toggle), .done_toggle_i(done_toggle),
    .counters_i(counters));

  // Only a frame makes events.
  logic drawing_q = 1'b0;
  logic [3:0] events;
  assign events = drawing_q && !done ? events_i : '0;

  frame_control #(.Lanes(1)) control (
    .clk_i(clk_ray_i), .rst_i(rst_ray), .long_rst_o(),
    .start_toggle_i(start_toggle), .done_toggle_o(done_toggle), .clear_o(clear), .walk_o(walk),
    .idle_i(pipelines_idle_i), .passed_i(events[0]), .retried_i(events[1]), .filled_i(events[2]),
    .hit_i(events[3]), .counters_o(counters));

  always_comb begin
    io = io_i;
    if (command_i) io.offset = regs_pkg::RaycasterCommand;
    start = !rst_cpu && idle && io.valid && io.write && io.wdata[0] &&
            io.offset == regs_pkg::RaycasterCommand;
  end

  logic [1:0] starts_q = '0, clears_q = '0, walks_q = '0, dones_q = '0;
  logic was_busy_q = 1'b0, last_done_q = 1'b0, counted_q = 1'b0;

  always_ff @(posedge clk_cpu_i) begin
    starts_q      <= starts_q + start;
    was_busy_q    <= settled && !idle;
    last_native_q <= settings.native;
  end

  assign done = done_toggle != last_done_q;
  assign odd  = {counters.cycles[0], counters.passes[0], counters.retries[0], counters.fills[0],
                 counters.hits[0]};

  always_ff @(posedge clk_ray_i) begin
    last_odd_q <= odd;
    if (settled) begin
      clears_q    <= clears_q + clear;
      walks_q     <= walks_q + walk;
      dones_q     <= dones_q + done;
      last_done_q <= done_toggle;
      drawing_q   <= clear || (drawing_q && !done);
      counted_q   <= !drawing_q;
    end
  end

  logic [1:0] finished;
  assign finished = dones_q + done;

  always_comb begin
    if (settled) begin
      clears_once_for_a_start: assert (!clear || (2'(clears_q + 1'b1) == starts_q && clears_q == finished));
      walks_once_after_clearing: assert (!walk || 2'(walks_q + 1'b1) == clears_q);
      ends_once_after_walking: assert (!done || finished == walks_q);
      idle_means_finished: assert (!idle || (finished == starts_q && clears_q == starts_q));
      busy_means_started: assert (start_toggle == done_toggle || 2'(finished + 1'b1) == starts_q);
      settings_rest_while_busy: assert (!was_busy_q || settings.native == last_native_q);
      // From one cycle of clk_ray after the done toggle, which takes two of clk_cpu to be seen.
      counters_rest_while_idle: assert (!(idle && counted_q) || odd == last_odd_q);

      draws_three_frames: cover (idle && dones_q == 3);
      refuses_a_start: cover (!idle && io.valid && io.write && command_i && io.wdata[0]);
      counts: cover (idle && counted_q && &odd);
    end
  end
endmodule
