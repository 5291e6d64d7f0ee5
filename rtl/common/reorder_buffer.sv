// Puts answers, which come in any order, back in the order of their questions.
//
// Each question claims a tag, and its answer is stored under that tag together with the parity of
// the lap, so that no place ever needs to be marked as empty. The reading runs ahead, and goes back
// whenever it meets a place that has not been answered.
// Contract:   at most Depth tags are claimed and not yet taken. Before use, `clear_i` must
//             visit every place. Answers are taken as from an answer_queue.
// Throughput: 1 claim, 1 answer and 1 taken per cycle.
module reorder_buffer #(
  parameter int Width = 1,
  parameter int Depth = 256
) (
  input  logic                     clk_i,
  input  logic                     rst_i,
  input  logic                     clear_i,
  input  logic [$clog2(Depth)-1:0] cleared_place_i,
  input  logic                     claim_i,
  output logic [$clog2(Depth):0]   tag_o,  // the one that the next claim gets
  input  logic                     answer_i,
  input  logic [$clog2(Depth):0]   tag_i,
  input  logic [Width-1:0]         data_i,
  output logic                     valid_o,
  input  logic                     take_i,
  output logic [Width-1:0]         data_o
);
  localparam int Bits = $clog2(Depth);

  // A signal's suffix is the cycle of a read.
  logic [Bits:0] head_q, written_q;
  logic [Bits-1:0] place_0, place_1, wrote_1;
  logic [Width-1:0] answer_q, data_1, data_2;
  logic write_q, has_written_1, lap_1, lap_2, torn_2, in_use_q, room, reads_0, reads_1, reads_2, found_2;

  word_ram #(.Width(Width + 1), .Depth(Depth)) answers (
    .clk_i, .write_i(write_q), .write_address_i(written_q[Bits-1:0]),
    .write_data_i({written_q[Bits], answer_q}), .read_address_i(place_0), .read_data_o({lap_1, data_1}));
  answer_queue #(.Width(Width)) in_order (
    .clk_i, .rst_i, .room_o(room), .valid_i(found_2), .data_i(data_2), .valid_o, .take_i, .data_o);

  assign reads_0 = in_use_q && room;
  assign found_2 = reads_2 && lap_2 == head_q[Bits] && !torn_2;

  always_ff @(posedge clk_i) begin
    write_q   <= answer_i || clear_i;
    written_q <= clear_i ? {1'b1, cleared_place_i} : tag_i;
    if (answer_i) answer_q <= data_i;
    if (claim_i) tag_o <= tag_o + 1'b1;

    {has_written_1, wrote_1, place_1} <= {write_q, written_q[Bits-1:0], place_0};
    {lap_2, data_2}                   <= {lap_1, data_1};
    torn_2                            <= has_written_1 && wrote_1 == place_1;  // read while being written

    {reads_1, reads_2} <= {reads_0, reads_1};
    if (reads_0) place_0 <= place_0 + 1'b1;
    if (found_2) head_q <= head_q + 1'b1;
    if (reads_2 && !found_2) {place_0, reads_1, reads_2} <= {head_q[Bits-1:0], 2'b00};

    // Until the first claim after a clearing, the RAM may hold anything.
    if (claim_i) in_use_q <= 1'b1;
    if (rst_i || clear_i) {tag_o, head_q, place_0, in_use_q, reads_1, reads_2} <= '0;
  end

`ifndef SYNTHESIS
  logic cleared_q;
  logic [Bits:0] awaited;

  assign awaited = tag_o - head_q;

  always_ff @(posedge clk_i) begin
    cleared_q <= !rst_i && (cleared_q || clear_i && &cleared_place_i);
    if (!rst_i) begin
      if (claim_i) begin
        cleared_before_use: assert (cleared_q);
        at_most_depth_claimed: assert (awaited < (Bits + 1)'(Depth));
      end
      if (answer_i) answers_only_claimed_tags: assert (tag_i - head_q < awaited + (Bits + 1)'(claim_i));
    end
  end
`endif
endmodule
