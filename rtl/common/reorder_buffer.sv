// Puts answers, which come in any order, back in the order of their questions.
//
// Each question claims a tag, and its answer is stored under that tag together with the parity of
// the lap, so that no place ever needs to be marked as empty.
// Contract:   at most Depth tags are claimed and not yet taken. Before use, `clear_i` must
//             visit every place. `take_i` is allowed while `valid_o`, and `data_o` holds for one
//             cycle after it.
// Throughput: 1 claim and 1 answer per cycle; 1 taken in 3 cycles.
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

  logic [Bits:0] head_q, next_q, written_q;
  logic [Bits-1:0] reading, read_q;
  logic [Width-1:0] answer_q, data, data_q;
  logic write_q, lap, lap_q, torn_q, in_use_q, advances_q, advanced_q;
  logic [Bits-1:0] wrote_q;
  logic has_written_q;

  assign reading = advances_q ? next_q[Bits-1:0] : head_q[Bits-1:0];

  block_ram #(.Width(Width + 1), .Depth(Depth)) answers (
    .clk_write_i(clk_i), .write_i(write_q), .write_address_i(written_q[Bits-1:0]),
    .write_data_i({written_q[Bits], answer_q}),
    .clk_read_i(clk_i), .read_address_i(reading), .read_data_o({lap, data}));

  always_ff @(posedge clk_i) begin
    write_q   <= answer_i || clear_i;
    written_q <= clear_i ? {1'b1, cleared_place_i} : tag_i;
    if (answer_i) answer_q <= data_i;
    if (claim_i) tag_o <= tag_o + 1'b1;

    {has_written_q, wrote_q, read_q} <= {write_q, written_q[Bits-1:0], reading};
    {lap_q, data_q}                  <= {lap, data};
    torn_q                           <= has_written_q && wrote_q == read_q;  // read while being written

    // The next answer reaches `data_q` two cycles after an advance.
    advanced_q <= advances_q;
    advances_q <= in_use_q && lap_q == head_q[Bits] && !torn_q && !advances_q && !advanced_q &&
                  (!valid_o || take_i);
    if (take_i) valid_o <= 1'b0;
    if (advances_q) begin
      {valid_o, data_o} <= {1'b1, data_q};
      {head_q, next_q}  <= {next_q, next_q + 1'b1};
    end

    // Until the first claim after a clearing, the RAM may hold anything.
    if (claim_i) in_use_q <= 1'b1;
    if (rst_i || clear_i) begin
      {tag_o, head_q, in_use_q, advances_q, valid_o} <= '0;
      next_q                                          <= 1;
    end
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
        at_most_depth_claimed: assert (awaited + (Bits + 1)'(valid_o && !take_i) < (Bits + 1)'(Depth));
      end
      if (answer_i) answers_only_claimed_tags: assert (tag_i - head_q < awaited + (Bits + 1)'(claim_i));
      if (take_i) takes_only_when_valid: assert (valid_o);
    end
  end
`endif
endmodule
