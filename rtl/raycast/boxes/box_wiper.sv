// Wipes the boxes of a past tile out of its buffer, in the cycles in which no box is being drawn.
// Contract: a buffer is claimed only while it is `clean_o`, and stays so until it is opened again.
module box_wiper #(
  parameter int Tiles = ray_pkg::OpenTiles
) (
  input  logic                     clk_i,
  input  logic                     rst_i,
  input  logic                     open_i,
  input  logic [$clog2(Tiles)-1:0] opened_i,
  input  logic                     claim_i,
  input  logic [$clog2(Tiles)-1:0] claimed_i,
  output logic [Tiles-1:0]         clean_o,
  output logic [Tiles-1:0]         used_o,   // it has been claimed since it was opened
  input  logic                     busy_i,   // the buffers take no wipe in this cycle
  output logic                     wipes_o,
  output logic [$clog2(Tiles)+6:0] pixel_o
);
  logic [$clog2(Tiles)-1:0] slot_q;
  logic [6:0] place_q;

  assign pixel_o = {slot_q, place_q};

  always_ff @(posedge clk_i) begin
    if (!wipes_o) begin
      wipes_o <= !clean_o[slot_q];
      if (clean_o[slot_q]) slot_q <= slot_q + 1'b1;
    end else if (!busy_i) begin
      place_q <= place_q + 1'b1;
      if (&place_q) {wipes_o, clean_o[slot_q]} <= 2'b01;
    end
    if (claim_i) used_o[claimed_i] <= 1'b1;
    if (open_i && used_o[opened_i]) {used_o[opened_i], clean_o[opened_i]} <= '0;
    if (rst_i) {slot_q, place_q, wipes_o, clean_o, used_o} <= '0;
  end
endmodule
