// Stands in for the real timer, so that sdram_proof can do whatever refresh_pkg allows a timer.
module sdram_refresh_timer #(
  parameter int ClockHz = 0
) (
  input  logic clk_i,
  input  logic rst_i,
  output logic refresh_o,
  output logic warm_o
);
  assign refresh_o = sdram_proof.ask;
  assign warm_o    = sdram_proof.warm_i;
endmodule
