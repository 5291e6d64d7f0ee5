// Finds the cell of the window that a ray is in.
// Latency: 1 cycle to `block_o`, 2 to `cell_o`.
module cell_locator (
  input  logic              clk_i,
  input  logic [2:0][10:0]  eye_block_i,
  input  ray_pkg::place_t   place_i,
  output logic [2:0][10:0]  block_o,
  output ray_pkg::cell_t    cell_o
);
  logic [1:0] ring_q;

  always_ff @(posedge clk_i) begin
    ring_q      <= place_i.ring;
    cell_o.ring <= ring_q;
    for (int axis = 0; axis < 3; axis++) begin
      // One adder for both signs: the negative of a number is its complement plus one.
      block_o[axis] <= eye_block_i[axis] + 11'(place_i.negative[axis]) +
                       (11'(place_i.crossed[axis]) ^ {11{place_i.negative[axis]}});
      cell_o.at[axis] <= 8'(block_o[axis] >> ring_q);
    end
  end
endmodule
