// Takes finished rays from the lanes, works out which cell and face each has hit, and queues them
// for the material ring.
// Contract: `room_o` falls in time for the results already on their way down the lanes.
module result_queue #(
  parameter int Lanes = 4
) (
  input  logic                clk_i,
  input  logic                rst_i,
  input  logic [2:0][10:0]    eye_block_i,
  output logic                room_o,
  input  ray_pkg::result_t    result_i,
  output logic                valid_o,
  input  logic                ready_i,
  output ray_pkg::face_t      face_o,
  output logic [12:0]         slot_o,  // the chunk's
  output logic [11:0]         cell_o   // within the chunk
);
  import ray_pkg::*;

  function automatic logic [3:0] shuffle(logic [3:0] nibble);
    localparam logic [15:0][3:0] Permutation = 64'h6B1E_4D08_F3A9_52C7;
    return Permutation[nibble];
  endfunction

  // A signal's suffix is its cycle.
  cell_t cell_2, cell_3;
  logic valid_3, positive_0, positive_3, room;
  logic [3:0] hash_3;
  ending_t ending_3;
  face_t face_3;

  /* verilator lint_off PINCONNECTEMPTY */  // only the cell is wanted
  cell_locator locator (.clk_i, .eye_block_i, .place_i(result_i.place), .block_o(), .cell_o(cell_2));
  /* verilator lint_on PINCONNECTEMPTY */

  always_comb begin
    unique case (result_i.ending.plane)  // a ray sees the faces that look back at it
      PlaneX:  positive_0 = result_i.place.negative[X];
      PlaneY:  positive_0 = result_i.place.negative[Y];
      default: positive_0 = result_i.place.negative[Z];
    endcase
  end

  delay_line #(.Width(2 + $bits(ending_t)), .Cycles(3)) ending_to_3 (
    .clk_i, .data_i({result_i.valid, positive_0, result_i.ending}),
    .data_o({valid_3, positive_3, ending_3}));

  always_ff @(posedge clk_i) begin
    cell_3 <= cell_2;
    hash_3 <= shuffle(shuffle(cell_2.at[X][3:0] ^ cell_2.at[Z][7:4]) ^ cell_2.at[Z][3:0]);
    room_o <= room;
  end

  assign face_3 = '{ending: ending_3, positive: positive_3,
                    speckle: shuffle(hash_3 ^ cell_3.at[Y][3:0] ^ cell_3.at[X][7:4])};

  fifo #(.Width($bits(face_t) + 13 + 12), .Depth(32), .Slack(Lanes + 6)) queue (
    .clk_i, .rst_i, .in_valid_i(valid_3), .in_ready_o(room),
    .in_data_i({face_3, chunk_slot(cell_3), child_number(cell_3, 2), child_number(cell_3, 0)}),
    .out_valid_o(valid_o), .out_ready_i(ready_i), .out_data_o({face_o, slot_o, cell_o}));
endmodule
