// Finds the layers of a node that are all air or all water, once, on its way to the caches. A lane
// reads only a quarter of a node, and could not tell.
// Contract: the line's four words come in order. `layers_o` is good with the last.
module layer_finder (
  input  logic                      clk_i,
  input  logic                      valid_i,
  input  logic [31:0]               word_i,
  output window_pkg::layers_t [1:0] layers_o
);
  import window_pkg::*;

  // A word holds half of each of two layers, in its even and its odd bytes.
  typedef struct packed {
    logic [1:0] air, water;
  } filled_t;

  filled_t latest;
  filled_t [2:0] earlier_q;
  filled_t [1:0] halves;

  always_comb begin
    for (int y = 0; y < 2; y++) begin
      latest.air[y]   = {word_i[16+8*y+:8], word_i[8*y+:8]} == {8{Air}};
      latest.water[y] = {word_i[16+8*y+:8], word_i[8*y+:8]} == {8{Water}};
    end
    halves = {latest & earlier_q[2], earlier_q[1] & earlier_q[0]};
    for (int h = 0; h < 2; h++) begin
      layers_o[h] = '{both: &halves[h].air || &halves[h].water, each: halves[h].air | halves[h].water};
    end
  end

  always_ff @(posedge clk_i) if (valid_i) earlier_q <= {latest, earlier_q[2:1]};
endmodule
