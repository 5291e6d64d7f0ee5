// Yosys techmap rules that turn a design into what the model checker takes.

// Time moves in steps, and a clock that is high in a step has an edge at the end of it. Free clock
// inputs therefore give every ratio and phase, edges that coincide, and clocks that stop.
module \$dff (CLK, D, Q);
  parameter WIDTH = 1;
  parameter CLK_POLARITY = 1;
  input CLK;
  input [WIDTH-1:0] D;
  output [WIDTH-1:0] Q;

  wire _TECHMAP_FAIL_ = !CLK_POLARITY;
  \$ff #(.WIDTH(WIDTH)) _TECHMAP_REPLACE_ (.D(CLK ? D : Q), .Q(Q));
endmodule

// A cover is reached by a run that refutes its opposite.
module \$cover (A, EN);
  input A, EN;

  \$assert _TECHMAP_REPLACE_ (.A(!A), .EN(EN));
endmodule
