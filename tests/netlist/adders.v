// For techmap: Yosys's adder cell as one addition, which write_verilog can express and a simulator
// runs far faster than a chain of gates.
(* techmap_celltype = "$alu" *)
module adder (A, B, CI, BI, X, Y, CO);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  input CI, BI;
  output [Y_WIDTH-1:0] X, Y, CO;

  wire [Y_WIDTH-1:0] a, b_plain;
  \$pos #(.A_SIGNED(A_SIGNED), .A_WIDTH(A_WIDTH), .Y_WIDTH(Y_WIDTH)) widen_a (.A(A), .Y(a));
  \$pos #(.A_SIGNED(B_SIGNED), .A_WIDTH(B_WIDTH), .Y_WIDTH(Y_WIDTH)) widen_b (.A(B), .Y(b_plain));

  wire [Y_WIDTH-1:0] b = BI ? ~b_plain : b_plain;
  wire [Y_WIDTH:0] sum = a + b + CI;
  assign X  = a ^ b;
  assign Y  = sum[Y_WIDTH-1:0];
  assign CO = (sum ^ {1'b0, X}) >> 1;
endmodule
