// x1-x31 in distributed RAM, with two read ports for the pipeline and one for the probe.
// The pipeline's reads are combinational, and mean nothing for x0. The probe's takes one cycle.
module cpu_register_file
  import cpu_isa_pkg::*, cpu_pipeline_pkg::*;
(
  input  logic      clk_i,
  input  result_t   write_i,
  input  register_t rs1_i,
  output word_t     rs1_value_o,
  input  register_t rs2_i,
  output word_t     rs2_value_o,
  input  register_t probe_index_i,
  output word_t     probe_value_o
);
  (* ram_style = "distributed" *) word_t registers[32];

  always_ff @(posedge clk_i) begin
    if (write_i.rd != 0) registers[write_i.rd] <= write_i.value;
    probe_value_o <= probe_index_i == 0 ? '0 : registers[probe_index_i];
  end

  assign rs1_value_o = registers[rs1_i];
  assign rs2_value_o = registers[rs2_i];
endmodule
