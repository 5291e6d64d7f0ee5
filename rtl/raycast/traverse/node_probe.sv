// Looks up one child of one node, through a cache of that level's nodes, and finds an aligned box
// of children round it that are all air or all water. Wide goes before high, since the long rays
// are the level ones: 4 x 2 x 4, 4 x 1 x 4, 2 x 2 x 2, 2 x 1 x 2, or the child alone.
// Latency: 4 cycles.
module node_probe #(
  parameter cache_pkg::cache_e Cache    = cache_pkg::BrickCache,
  parameter int                NodeBits = 19,
  parameter int                Lines    = 256
) (
  input  logic                clk_i,
  input  cache_pkg::fill_t    fill_i,
  input  logic [NodeBits-1:0] node_i,
  input  logic [5:0]          child_i,
  output cache_pkg::miss_t    miss_o,  // if it is valid, the other outputs are not
  output window_pkg::kind_e   kind_o,
  output logic [1:0]          wide_o,  // the box's size in children, less one
  output logic                high_o,
  output window_pkg::link_t   link_o   // the child's 16 bits, where the line is a table
);
  import window_pkg::*, cache_pkg::*;

  logic [1:0][7:0][1:0] octants;
  logic [15:0] octant;
  logic [3:0] child;
  logic upper_half, whole_layer;
  layers_t [1:0] layers;
  miss_t miss;

  line_cache #(.Cache(Cache), .LineBits(NodeBits), .Lines(Lines)) cache (
    .clk_i, .fill_i, .line_i(node_i), .word_i(child_i[5:4]), .data_o(octants), .layers_o(layers),
    .miss_o(miss));
  delay_line #(.Width(5), .Cycles(3)) child_delay (
    .clk_i, .data_i({child_i[5], child_i[3:0]}), .data_o({upper_half, child}));

  assign octant      = octants[child[3]];
  assign whole_layer = layers[upper_half].each[child[2]];

  always_ff @(posedge clk_i) begin
    miss_o <= miss;
    kind_o <= kind_e'(octants[child[3]][child[2:0]]);
    wide_o <= {whole_layer, octant[8*child[2]+:8] inside {{4{Air}}, {4{Water}}}};
    high_o <= whole_layer ? layers[upper_half].both : octant inside {{8{Air}}, {8{Water}}};
    link_o <= link_t'(octant);
  end
endmodule
