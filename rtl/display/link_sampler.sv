// Copies a page's linked values into a RAM that the pixel clock reads, one link each cycle.
// Contract: link_value_i answers link_index_o one cycle later. Pulse sample_i while the page is
//           not being scanned out; every digit of a value is then from the same cycle.
// Latency:  1 cycle from read_link_i to read_value_o.
module link_sampler #(
  parameter int Links = 1  // up to 64
) (
  input  logic        clk_link_i,
  input  logic        rst_link_i,
  input  logic        sample_i,
  output logic [5:0]  link_index_o,
  input  logic [31:0] link_value_i,
  input  logic        clk_pix_i,
  input  logic [5:0]  read_link_i,
  output logic [31:0] read_value_o
);
  logic asking_q, answered_q;
  logic [5:0] answered_index_q;

  always_ff @(posedge clk_link_i) begin
    answered_q       <= asking_q;
    answered_index_q <= link_index_o;
    if (rst_link_i || sample_i) begin
      asking_q     <= !rst_link_i;
      link_index_o <= '0;
    end else if (link_index_o == 6'(Links - 1)) begin
      asking_q <= 1'b0;
    end else if (asking_q) begin
      link_index_o <= link_index_o + 1'b1;
    end
  end

  block_ram #(.Width(32), .Depth(64)) u_values (
    .clk_write_i    (clk_link_i),
    .write_i        (answered_q),
    .write_address_i(answered_index_q),
    .write_data_i   (link_value_i),
    .clk_read_i     (clk_pix_i),
    .read_address_i (read_link_i),
    .read_data_o    (read_value_o)
  );
endmodule
