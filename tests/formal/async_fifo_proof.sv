// `async_fifo` keeps queue_checker's rules between unrelated clocks, and its positions cross one
// bit at a time. Every input is free.
module async_fifo_proof #(
  parameter int Width = 2,
  parameter int Depth = 16,
  parameter int Slack = 1,
  localparam int AddressBits = $clog2(Depth)
) (
  input logic                 clk_in_i,
  input logic                 clk_out_i,
  input logic [1:0]           release_i,
  input logic                 offer_i,
  input logic [AddressBits:0] position_i,
  input logic [Width-1:0]     in_data_i,
  input logic                 out_ready_i
);
  typedef logic [AddressBits:0] position_t;

  logic rst_in, rst_out, settled, in_valid, in_ready, out_valid;
  logic [Width-1:0] out_data;

  overlapping_resets resets (
    .clk_a_i(clk_in_i), .clk_b_i(clk_out_i), .release_i,
    .rst_a_o(rst_in), .rst_b_o(rst_out), .settled_o(settled));

  async_fifo #(.Width(Width), .Depth(Depth), .Slack(Slack)) dut (
    .clk_in_i, .rst_in_i(rst_in), .in_valid_i(in_valid), .in_ready_o(in_ready), .in_data_i,
    .clk_out_i, .rst_out_i(rst_out), .out_valid_o(out_valid), .out_ready_i, .out_data_o(out_data));

  queue_checker #(.Width(Width), .Depth(Depth), .Slack(Slack), .Latency(3), .RoomLatency(4)) rules (
    .checking_i(settled), .clk_in_i, .rst_in_i(rst_in), .offer_i, .position_i,
    .in_valid_o(in_valid), .in_ready_i(in_ready), .in_data_i,
    .clk_out_i, .rst_out_i(rst_out), .out_valid_i(out_valid), .out_ready_i, .out_data_i(out_data));

  // A flip-flop that catches the one changing bit settles on the old position or the new one, and
  // the free clocks give both.
  position_t last_write_q, last_read_q;
  always_ff @(posedge clk_in_i) last_write_q <= rst_in ? '0 : dut.write_crossing.async_i;
  always_ff @(posedge clk_out_i) last_read_q <= rst_out ? '0 : dut.read_crossing.async_i;

  function automatic logic one_bit_apart(position_t a, position_t b);
    return ((a ^ b) & ((a ^ b) - 1'b1)) == '0;
  endfunction

  function automatic position_t binary(position_t gray);
    for (int i = 0; i <= AddressBits; i++) binary[i] = ^(gray >> i);
  endfunction

  // How far each copy of a position is behind the writer.
  position_t write_settling, write_synced, read, read_settling, read_synced, read_seen, watched;
  assign write_settling = dut.write_q - binary(dut.write_crossing.settling_q);
  assign write_synced   = dut.write_q - binary(dut.write_gray_seen);
  assign read           = dut.write_q - dut.read_q;
  assign read_settling  = dut.write_q - binary(dut.read_crossing.settling_q);
  assign read_synced    = dut.write_q - binary(dut.read_gray_seen);
  assign read_seen      = dut.write_q - dut.read_seen_q;
  assign watched        = dut.write_q - rules.watched_q;

  always_comb begin
    if (settled) begin
      write_crosses_by_one_bit: assert (one_bit_apart(dut.write_crossing.async_i, last_write_q));
      read_crosses_by_one_bit: assert (one_bit_apart(dut.read_crossing.async_i, last_read_q));
      // So a word is at rest from before its position crosses until after it has been read.
      positions_stay_in_order: assert (
          write_settling <= write_synced && write_synced <= read && read <= read_settling &&
          read_settling <= read_synced && read_synced <= read_seen && read_seen <= Depth);

      lemma_write: assert (dut.write_q == rules.pushed_q && dut.write_q == binary(dut.write_gray_q));
      lemma_read: assert (dut.read_q == position_t'(rules.popped_q + out_valid) &&
                          dut.read_q == binary(dut.read_gray_q));
      lemma_nothing_yet: assert (!(rst_in && out_valid));
      lemma_credit: assert (read_seen + (in_ready ? Slack : rules.credit_q) <= Depth);
      lemma_word: assert (watched == 0 || watched > read ||
                          dut.words[AddressBits'(rules.watched_q)] == rules.word_q);
      lemma_arriving: assert (out_valid || ((rules.unseen_q < 1 || write_settling != read) &&
                                            (rules.unseen_q < 2 || write_synced != read)));
      lemma_freeing: assert (
          (rules.unready_q < 1 || read_settling == 0) &&
          (rules.unready_q < 2 || read_synced == 0) && (rules.unready_q < 3 || read_seen == 0) &&
          (rules.unready_q < 4 || in_ready));
    end

    // The resets clear each side, and then the zeros cross.
    if (rst_in && resets.a_q >= 1) lemma_in_reset: assert (in_ready && 0 == {
        dut.write_q, dut.write_gray_q, dut.read_seen_q, last_write_q, rules.pushed_q, rules.unready_q});
    if (rst_out && resets.b_q >= 1) lemma_out_reset: assert (0 == {
        dut.read_q, dut.read_gray_q, out_valid, last_read_q, rules.popped_q, rules.unseen_q,
        rules.stalled_q});
    if (!settled) lemma_zeros_cross: assert (
        (resets.a_q < 2 || dut.read_crossing.settling_q == 0) &&
        (resets.a_q < 3 || dut.read_gray_seen == 0) &&
        (resets.b_q < 2 || dut.write_crossing.settling_q == 0) &&
        (resets.b_q < 3 || dut.write_gray_seen == 0));
  end
endmodule
