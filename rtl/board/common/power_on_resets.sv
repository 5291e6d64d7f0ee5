// The SoC's three resets, which last until the PLLs have been locked for 128 pixel clocks.
module power_on_resets (
  input  logic clk_cpu_i,
  input  logic clk_ray_i,
  input  logic clk_pix_i,
  input  logic locked_i,  // asynchronous
  output logic rst_cpu_o,
  output logic rst_ray_o,
  output logic rst_pix_o
);
  // Configuration gives flip-flops their initial values.
  logic [7:0] settled_q = '0;
  logic locked;

  synchronizer lock (.clk_i(clk_pix_i), .async_i(locked_i), .sync_o(locked));

  always_ff @(posedge clk_pix_i) begin
    if (!locked) settled_q <= '0;
    else if (!settled_q[7]) settled_q <= settled_q + 1'b1;
  end

  reset_synchronizer cpu_reset (.clk_i(clk_cpu_i), .run_i(settled_q[7]), .rst_o(rst_cpu_o));
  reset_synchronizer ray_reset (.clk_i(clk_ray_i), .run_i(settled_q[7]), .rst_o(rst_ray_o));
  reset_synchronizer pix_reset (.clk_i(clk_pix_i), .run_i(settled_q[7]), .rst_o(rst_pix_o));
endmodule
