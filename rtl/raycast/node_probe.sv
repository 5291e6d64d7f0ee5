// Looks up one child of one node, through a cache of that level's nodes.
// Latency: 4 cycles.
module node_probe #(
  parameter ray_pkg::cache_e Cache    = ray_pkg::BrickCache,
  parameter int              NodeBits = 19,
  parameter int              Lines    = 256
) (
  input  logic                clk_i,
  input  ray_pkg::fill_t      fill_i,
  input  logic [NodeBits-1:0] node_i,
  input  logic [5:0]          child_i,
  output ray_pkg::miss_t      miss_o,        // if it is valid, the other outputs are not
  output ray_pkg::kind_e      kind_o,
  output logic                uniform_o,     // the 2 x 2 x 2 round this one are all air or all water
  output ray_pkg::link_t      link_o         // their 16 bits, where the line is a table
);
  logic [1:0][7:0][1:0] octants;
  logic [3:0] child;
  ray_pkg::miss_t miss;

  line_cache #(.Cache(Cache), .LineBits(NodeBits), .Lines(Lines)) cache (
    .clk_i, .fill_i, .line_i(node_i), .word_i(child_i[5:4]), .data_o(octants), .miss_o(miss));
  delay_line #(.Width(4), .Cycles(3)) child_delay (.clk_i, .data_i(child_i[3:0]), .data_o(child));

  always_ff @(posedge clk_i) begin
    miss_o    <= miss;
    kind_o    <= ray_pkg::kind_e'(octants[child[3]][child[2:0]]);
    uniform_o <= octants[child[3]] inside {{8{ray_pkg::Air}}, {8{ray_pkg::Water}}};
    link_o    <= ray_pkg::link_t'(octants[child[3]]);
  end
endmodule
