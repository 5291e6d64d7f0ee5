// Remembers the materials of the last few cells that were hit. Nine rays in ten meet one of them
// again, and need no turn in material_fetch.
//
// Questions and answers pass in the same order, some time apart. So the cells are noted at one end
// and their materials at the other, and a place's two halves agree with no signal between them.
// Contract: it must be cleared before use. Each end's inputs hold still for a cycle before its
//           output is used. Notes are at least 3 cycles apart.
module material_memo (
  input  logic                    clk_i,
  /* verilator lint_off UNUSEDSIGNAL */  // only `clear` and its count; only the cell
  input  cache_pkg::fill_t        fill_i,
  input  event_pkg::block_index_t block_index_i,
  /* verilator lint_on UNUSEDSIGNAL */

  input  logic [3:0]              asked_place_i,  // any hash of the cell
  output logic                    known_o,
  input  logic                    note_cell_i,

  input  logic [3:0]              answered_place_i,
  input  logic                    wanted_i,       // if not, `material_o` is 0
  output fragment_pkg::material_t material_o,
  input  logic                    note_material_i,
  input  fragment_pkg::material_t material_i
);
  import fragment_pkg::*;

  typedef struct packed {
    logic        filled;
    logic [12:0] slot;
    logic [11:0] cell_number;
  } key_t;

  (* ram_style = "distributed" *) key_t keys[16];
  (* ram_style = "distributed" *) material_t materials[16];
  key_t key, found_q, noted_q;
  logic [3:0] place_q;
  logic notes_q;

  // A custom block has a material for each texel, so it is noted as a cell that is never known.
  assign key     = '{filled: 1'b1, slot: block_index_i.slot, cell_number: block_index_i.cell_number};
  assign known_o = found_q == key && !block_index_i.in_design;

  always_ff @(posedge clk_i) begin
    found_q        <= keys[asked_place_i];
    notes_q        <= note_cell_i || fill_i.clear;
    place_q        <= fill_i.clear ? fill_i.line[3:0] : asked_place_i;
    noted_q        <= key;
    noted_q.filled <= !fill_i.clear && !block_index_i.in_design;
    if (notes_q) keys[place_q] <= noted_q;

    material_o <= wanted_i ? materials[answered_place_i] : '0;
    if (note_material_i) materials[answered_place_i] <= material_i;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (note_cell_i) cells_are_noted_apart: assert (!$past(note_cell_i) && !$past(note_cell_i, 2));
    if (note_material_i) begin
      materials_are_noted_apart: assert (!$past(note_material_i) && !$past(note_material_i, 2));
    end
    if (note_cell_i) question_holds_still: assert ($stable({asked_place_i, key}));
  end
`endif
endmodule
