// Copies every link into a RAM, one each cycle, and marks those that have changed.
// Contract: link_value_i and link_absent_i answer link_index_o one cycle later. Hold marking_i, and
//           do not read, while busy_o.
// Latency:  1 cycle from read_link_i to read_sample_o.
module link_sampler
  import text_pkg::*;
#(
  parameter int Links = 1
) (
  input  logic        clk_i,
  input  logic        rst_i,
  input  logic        sample_i,
  input  marking_e    marking_i,
  output logic        busy_o,  // from the cycle after sample_i
  output link_t       link_index_o,
  input  logic [31:0] link_value_i,
  input  logic        link_absent_i,
  input  link_t       read_link_i,
  output sample_t     read_sample_o
);
  // A link is asked for, then answered, then compared with its old sample and stored.
  logic asking_q, answering_q, storing_q, absent_q, changed;
  link_t answering_link_q, storing_link_q;
  logic [31:0] value_q;

  assign busy_o = asking_q || answering_q || storing_q;

  always_ff @(posedge clk_i) begin
    if (busy_o) begin
      {storing_q, answering_q} <= {answering_q, asking_q};
      {storing_link_q, answering_link_q} <= {answering_link_q, link_index_o};
      {absent_q, value_q} <= {link_absent_i, link_value_i};
      if (link_index_o == link_t'(Links - 1)) asking_q <= 1'b0;
      else link_index_o <= link_index_o + 1'b1;
    end
    if (sample_i) {asking_q, link_index_o} <= {1'b1, link_t'(0)};
    if (rst_i) {asking_q, answering_q, storing_q} <= '0;
  end

  assign changed = !read_sample_o.absent && value_q != read_sample_o.value ||
                   marking_i == MarkMore && read_sample_o.marked;

  block_ram #(.Width($bits(sample_t)), .Depth(256)) u_samples (
    .clk_write_i    (clk_i),
    .write_i        (storing_q),
    .write_address_i(storing_link_q),
    .write_data_i   ({changed && marking_i != MarkNone && !absent_q, absent_q, value_q}),
    .clk_read_i     (clk_i),
    .read_address_i (answering_q ? answering_link_q : read_link_i),
    .read_data_o    (read_sample_o)
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (busy_o && $past(busy_o)) marking_holds_still: assert ($stable(marking_i));
    end
  end
`endif
endmodule
