// Finds the colour of each cell that was hit, through a cache of its own.
//
// That takes up to four reads, each at an address given by the last (docs/window.md). As in a
// lane, the rays go round a ring that never stalls, with one read on each turn; a ray that misses
// repeats its turn. A ray that sees sky takes one turn.
// Contract:   `fragment_room_i` may fall up to 2 fragments late.
// Throughput: 1 turn per cycle, with 8 rays in the ring.
module material_ring #(
  parameter int Lines = 256
) (
  input  logic               clk_i,
  input  logic               rst_i,  // held for at least 8 cycles, to empty the ring
  input  mem_pkg::line_t     chunk_table_i,
  input  mem_pkg::line_t     colour_table_i,

  input  logic               valid_i,
  output logic               ready_o,
  input  ray_pkg::face_t     face_i,
  input  logic [12:0]        slot_i,  // the chunk's
  input  logic [11:0]        cell_i,  // within the chunk

  input  ray_pkg::fill_t     fill_i,
  output ray_pkg::miss_t     miss_o,

  input  logic               fragment_room_i,
  output logic               fragment_valid_o,
  output ray_pkg::fragment_t fragment_o
);
  import ray_pkg::*;

  typedef enum logic [2:0] {Free, ReadDescriptor, ReadIndex, ReadType, ReadColour, Done} step_e;
  typedef enum logic [1:0] {Uniform, Palette, Direct, DirectToo} form_e;

  localparam int PaletteWords = 8;

  typedef struct packed {
    step_e          step;
    face_t          face;
    logic [11:0]    cell_number;
    mem_pkg::line_t types;  // the address in the descriptor
    logic [15:0]    value;  // what the last read gave: a slot, an index, a type, then a colour
  } job_t;

  // A signal's suffix is the cycle of the turn in which it is valid.
  job_t job_0, job_5, job_6, job_7;

  // Cycle 1: the table, and the word within it.  2: the word's address.
  mem_pkg::line_t table_1;
  logic [15:0] word_1;
  logic [mem_pkg::LineBits+1:0] address_2;

  always_ff @(posedge clk_i) begin
    unique case (job_0.step)
      ReadDescriptor: {table_1, word_1} <= {chunk_table_i, job_0.value};
      ReadIndex:      {table_1, word_1} <= {job_0.types, 16'(job_0.cell_number[11:3]) + 16'(PaletteWords)};
      ReadType:       {table_1, word_1} <= {job_0.types, job_0.value >> 1};
      default:        {table_1, word_1} <= {colour_table_i, job_0.value};
    endcase
    address_2 <= {table_1, 2'b00} + $bits(address_2)'(word_1);
  end

  // Cycle 5: the word.  6: the part of it that is wanted.
  logic [31:0] data_5;
  miss_t miss_5;
  logic high_half_5, missed_6;
  logic [15:0] half_6;
  logic [3:0] nibble_6;
  form_e form_6;
  mem_pkg::line_t line_6;

  line_cache #(.Cache(MaterialCache), .LineBits(mem_pkg::LineBits), .Lines(Lines)) cache (
    .clk_i, .fill_i, .line_i(address_2[mem_pkg::LineBits+1:2]), .word_i(address_2[1:0]),
    .data_o(data_5), .miss_o(miss_5));
  delay_line #(.Width($bits(job_t)), .Cycles(5)) job_to_5 (.clk_i, .data_i(job_0), .data_o(job_5));

  always_comb begin
    unique case (job_5.step)
      ReadType:   high_half_5 = job_5.value[0];
      ReadColour: high_half_5 = !(job_5.face.ending.plane == PlaneY && job_5.face.positive);
      default:    high_half_5 = 1'b1;
    endcase
  end

  always_ff @(posedge clk_i) begin
    job_6        <= job_5;
    missed_6     <= miss_5.valid;
    miss_o       <= miss_5;
    miss_o.valid <= miss_5.valid && !(job_5.step inside {Free, Done});
    half_6       <= high_half_5 ? data_5[31:16] : data_5[15:0];
    nibble_6     <= data_5[4*job_5.cell_number[2:0]+:4];
    form_6       <= form_e'(data_5[1:0]);
    line_6       <= data_5[4+:mem_pkg::LineBits];
  end

  // Cycle 7: the next step. A finished job leaves its place to a new one.
  logic finishes_6;
  assign finishes_6 = job_6.step == Done || (job_6.step == ReadColour && !missed_6);

  always_ff @(posedge clk_i) begin
    job_7 <= job_6;
    if (!missed_6) begin
      unique case (job_6.step)
        ReadDescriptor: begin
          job_7.types <= line_6;
          job_7.value <= form_6 == Uniform ? half_6 : 16'(job_6.cell_number);
          job_7.step  <= form_6 == Uniform ? ReadColour : form_6 == Palette ? ReadIndex : ReadType;
        end
        ReadIndex:  {job_7.step, job_7.value} <= {ReadType, 16'(nibble_6)};
        ReadType:   {job_7.step, job_7.value} <= {ReadColour, half_6};
        ReadColour: {job_7.step, job_7.value} <= {Done, half_6};
        default:    ;
      endcase
    end
    fragment_valid_o <= finishes_6 && fragment_room_i;
    ready_o          <= job_6.step == Free || (finishes_6 && fragment_room_i);

    job_0 <= job_7;
    if (ready_o) begin
      job_0 <= '{step: !valid_i ? Free : face_i.ending.hit ? ReadDescriptor : Done, face: face_i,
                 cell_number: cell_i, types: job_7.types, value: 16'(slot_i)};
    end
    if (rst_i) job_0.step <= Free;
  end

  assign fragment_o = '{face: job_7.face, colour: job_7.value};
endmodule
