// A map for Yosys's techmap. Yosys leaves it to Verilog's rules to widen an operand, which linters
// warn of. This gives each operator its operands at the width that it works in.

(* techmap_celltype = "$add $sub $and $or $xor $xnor $eq $ne $lt $le $gt $ge $shl $shr $sshl $sshr" *)
module exact_operator #(
  parameter _TECHMAP_CELLTYPE_ = "",
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1
) (
  input  [A_WIDTH-1:0] A,
  input  [B_WIDTH-1:0] B,
  output [Y_WIDTH-1:0] Y
);
  localparam Type = _TECHMAP_CELLTYPE_;
  localparam Shifts = Type == "$shl" || Type == "$shr" || Type == "$sshl" || Type == "$sshr";
  localparam Compares = Type == "$eq" || Type == "$ne" || Type == "$lt" || Type == "$le" ||
                        Type == "$gt" || Type == "$ge";
  localparam Other = Compares ? B_WIDTH : Y_WIDTH;
  localparam AWidth = (Shifts || Compares) && A_WIDTH > Other ? A_WIDTH : Other;
  localparam BWidth = Shifts ? B_WIDTH : AWidth;
  localparam YWidth = Compares ? 1 : AWidth;

  wire _TECHMAP_FAIL_ = A_WIDTH == AWidth && B_WIDTH == BWidth && Y_WIDTH == YWidth;
  wire [AWidth-1:0] a = {{AWidth{A_SIGNED != 0 ? A[A_WIDTH-1] : 1'b0}}, A};
  wire [BWidth-1:0] b = {{BWidth{B_SIGNED != 0 ? B[B_WIDTH-1] : 1'b0}}, B};
  wire [YWidth-1:0] y;
  assign Y = y;

  (* techmap_chtype = Type *)
  _TECHMAP_PLACEHOLDER_ #(
    .A_SIGNED(A_SIGNED), .B_SIGNED(B_SIGNED), .A_WIDTH(AWidth), .B_WIDTH(BWidth), .Y_WIDTH(YWidth)
  ) _TECHMAP_REPLACE_ (.A(a), .B(b), .Y(y));
endmodule

(* techmap_celltype = "$not" *)
module exact_inverse #(parameter A_SIGNED = 0, A_WIDTH = 1, Y_WIDTH = 1) (
  input  [A_WIDTH-1:0] A,
  output [Y_WIDTH-1:0] Y
);
  wire _TECHMAP_FAIL_ = A_WIDTH == Y_WIDTH;
  wire [Y_WIDTH-1:0] a = {{Y_WIDTH{A_SIGNED != 0 ? A[A_WIDTH-1] : 1'b0}}, A};
  assign Y = ~a;
endmodule

(* techmap_celltype = "$logic_not" *)
module exact_not #(parameter A_SIGNED = 0, A_WIDTH = 1, Y_WIDTH = 1) (
  input  [A_WIDTH-1:0] A,
  output [Y_WIDTH-1:0] Y
);
  wire _TECHMAP_FAIL_ = A_WIDTH == 1;
  assign Y = A == {A_WIDTH{1'b0}};
endmodule

// A part-select, whose index would have to be of one width. Beyond the ends it now gives zeros.
(* techmap_celltype = "$shiftx" *)
module exact_select #(parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1) (
  input  [A_WIDTH-1:0] A,
  input  [B_WIDTH-1:0] B,
  output [Y_WIDTH-1:0] Y
);
  wire [B_WIDTH-1:0] back = -B;
  assign Y = B_SIGNED != 0 && B[B_WIDTH-1] ? A << back : A >> B;
endmodule
