// Scatters stars over the sky, by a hash of the direction. One in eight is bright, and half are faint.
// Latency: 6 cycles.
module star_finder (
  input  logic            clk_i,
  input  logic [7:0]      density_i,
  input  logic [2:0][7:0] cosines_i,
  input  logic [1:0]      negative_i,
  output logic [1:0]      shine_o  // 0 where there is none
);
  localparam int Rounds = 5;

  typedef struct packed {
    logic [15:0] a, b;
  } hash_t;

  function automatic hash_t stir(hash_t hash);
    logic [15:0] sum = {hash.a[6:0], hash.a[15:7]} + hash.b;
    return '{a: sum, b: {hash.b[13:0], hash.b[15:14]} ^ sum};
  endfunction

  /* verilator lint_off UNUSEDSIGNAL */  // most of the last b
  hash_t [Rounds:1] hash_q;
  /* verilator lint_on UNUSEDSIGNAL */

  always_ff @(posedge clk_i) begin
    hash_q[1] <= stir({6'b101101, negative_i, cosines_i});
    for (int round = 2; round <= Rounds; round++) hash_q[round] <= stir(hash_q[round-1]);
    if (hash_q[Rounds].a >= 16'(density_i)) shine_o <= '0;
    else shine_o <= &hash_q[Rounds].b[10:8] ? 2'd3 : hash_q[Rounds].b[10] ? 2'd2 : 2'd1;
  end
endmodule
