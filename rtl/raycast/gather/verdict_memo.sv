// Remembers which of the last faces were in shadow. A shadow ray depends only on where it starts,
// which the pixels of one texel share, so all but the first of them need none.
//
// Questions and answers pass in the same order, some time apart. So the starts are noted at one end
// and the verdicts at the other, as in material_memo.
// Contract: it must be cleared before use. Questions are at least 3 cycles apart.
// Latency:  3 cycles from a question to `known_o` and `place_o`; 1 from `answered_place_i`.
module verdict_memo (
  input  logic                  clk_i,
  /* verilator lint_off UNUSEDSIGNAL */  // only `clear` and its count
  input  cache_pkg::fill_t      fill_i,
  /* verilator lint_on UNUSEDSIGNAL */

  input  logic                  ask_i,
  input  ray_pkg::texel_t [2:0] front_i,
  input  logic [1:0]            ring_i,
  input  logic [2:0]            face_i,
  output logic                  known_o,
  output logic [7:0]            place_o,

  input  logic [7:0]            answered_place_i,
  output logic                  blocked_o,
  input  logic                  note_i,
  input  logic                  blocked_i
);
  import ray_pkg::*;

  // A place and its key tell the whole start. A patch of any face fills the places evenly.
  typedef struct packed {
    logic        filled;
    logic [2:0]  face;
    logic [1:0]  ring;
    logic [13:4] x, z;
    texel_t      y;
  } key_t;

  // A signal's suffix is its cycle.
  logic [7:0] place_0, place_1;
  key_t key_1, found_1, found_2;
  logic write_1;

  assign place_0 = {front_i[X][3:0] ^ front_i[Y][3:0], front_i[Z][3:0] ^ front_i[Y][3:0]};

  block_ram #(.Width($bits(key_t)), .Depth(256)) keys (
    .clk_write_i(clk_i), .write_i(write_1), .write_address_i(place_1), .write_data_i(key_1),
    .clk_read_i(clk_i), .read_address_i(place_0), .read_data_o(found_1));

  always_ff @(posedge clk_i) begin
    write_1 <= ask_i || fill_i.clear;
    if (ask_i) {place_1, key_1} <= {place_0, 1'b1, face_i, ring_i, front_i[X][13:4], front_i[Z][13:4], front_i[Y]};
    if (fill_i.clear) {place_1, key_1.filled} <= {fill_i.line[7:0], 1'b0};
    found_2 <= found_1;
    known_o <= found_2 == key_1;
  end

  assign place_o = place_1;

  (* ram_style = "distributed" *) logic verdicts[256];
  logic [7:0] noted_place_q;
  logic notes_q, noted_q;

  always_ff @(posedge clk_i) begin
    {notes_q, noted_place_q, noted_q} <= {note_i, answered_place_i, blocked_i};
    if (notes_q) verdicts[noted_place_q] <= noted_q;
    blocked_o <= verdicts[answered_place_i];
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (ask_i && !fill_i.clear) questions_are_apart: assert (!$past(ask_i) && !$past(ask_i, 2));
  end
`endif
endmodule
