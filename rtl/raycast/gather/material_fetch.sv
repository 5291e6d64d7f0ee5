// Finds the material of each cell that a ray has met, through a cache of its own.
//
// That takes up to five reads, each at an address given by the last (docs/design/window.md). As in a
// lane, the jobs go round a ring that never stalls, with one read on each turn; a job that misses
// repeats its turn. So they come out in any order, each with the payload that it brought.
// Contract:   a job leaves in the cycle after one with `room_i`.
// Throughput: 1 turn per cycle, with 8 jobs in the ring.
module material_fetch #(
  parameter int Lines       = 256,
  parameter int PayloadBits = 1,
  parameter settings_pkg::effects_t Fitted = '0  // a material has only what these need
) (
  input  logic                    clk_i,
  input  logic                    rst_i,  // held for at least 8 cycles, to empty the ring
  /* verilator lint_off UNUSEDSIGNAL */  // the tables' addresses
  input  settings_pkg::settings_t settings_i,
  input  settings_pkg::look_t     look_i,
  /* verilator lint_on UNUSEDSIGNAL */

  input  logic                    valid_i,
  output logic                    ready_o,
  input  logic                    wanted_i,  // if not, the job only goes round once
  input  event_pkg::block_index_t block_index_i,
  input  logic [PayloadBits-1:0]  payload_i,

  input  cache_pkg::fill_t        fill_i,
  output cache_pkg::miss_t        miss_o,

  input  logic                    room_i,
  output logic                    valid_o,
  output fragment_pkg::material_t material_o,
  output logic [PayloadBits-1:0]  payload_o
);
  import cache_pkg::*;

  typedef enum logic [2:0] {
    Free, ReadOwnType, ReadDescriptor, ReadIndex, ReadType, ReadColours, Idle
  } step_e;
  typedef enum logic [1:0] {Uniform, Palette, Direct, DirectToo} form_e;

  localparam int Words = Fitted.textures || Fitted.water || Fitted.daylight ? 2 : 1;  // the second is a recipe
  localparam int PaletteWords = 8;
  localparam logic [15:0] Inherit = 16'h0FFF;  // a design's cell has its block's type

  typedef struct packed {
    step_e                    step;
    logic [PayloadBits-1:0] payload;
    logic [11:0]              cell_number;
    mem_pkg::line_t           where;  // a cell among the designs', then the address in the descriptor
    logic [15:0]              value;  // a slot, then what the last read gave: an index, a type
  } job_t;

  // A signal's suffix is the cycle of the turn in which it is valid.
  job_t job_0, job_5, job_6, job_7;

  // Cycle 1: the table, and the word within it.  2: the word's address.
  mem_pkg::line_t table_1;
  logic [18:0] word_1;
  logic [mem_pkg::LineBits+1:0] address_2;

  always_ff @(posedge clk_i) begin
    unique case (job_0.step)
      ReadDescriptor: {table_1, word_1} <= {settings_i.chunk_table, 19'(job_0.value)};
      ReadIndex:      {table_1, word_1} <= {job_0.where, 19'(job_0.cell_number[11:3]) + 19'(PaletteWords)};
      ReadType:       {table_1, word_1} <= {job_0.where, 19'(job_0.value[15:1])};
      default:        {table_1, word_1} <= {settings_i.colour_table, 19'({job_0.value[11:0], 1'b0})};
    endcase
    if (Fitted.customs && job_0.step == ReadOwnType) {table_1, word_1} <= {look_i.design_cells, job_0.where[19:1]};
    address_2 <= {table_1, 2'b00} + $bits(address_2)'(word_1);
  end

  // Cycle 5: the word.  6: the part of it that is wanted.
  logic [Words-1:0][31:0] words_5, words_6, words_7;
  logic [31:0] data_5;
  miss_t miss_5;
  logic odd_5, high_half_5, missed_6, inherits_6;
  logic [15:0] half_5, half_6;
  logic [3:0] nibble_6;
  form_e form_6;
  mem_pkg::line_t line_6;

  /* verilator lint_off PINCONNECTEMPTY */  // these lines are not nodes
  line_cache #(.Cache(MaterialCache), .LineBits(mem_pkg::LineBits), .Lines(Lines), .Words(Words)) cache (
    .clk_i, .fill_i, .line_i(address_2[mem_pkg::LineBits+1:2]), .word_i(address_2[1:Words-1]),
    .data_o(words_5), .layers_o(), .miss_o(miss_5));
  /* verilator lint_on PINCONNECTEMPTY */
  delay_line #(.Width($bits(job_t)), .Cycles(5)) job_to_5 (.clk_i, .data_i(job_0), .data_o(job_5));
  delay_line #(.Cycles(3)) odd_to_5 (.clk_i, .data_i(address_2[0]), .data_o(odd_5));
  delay_line #(.Cycles(5)) half_to_5 (
    .clk_i, .data_i(job_0.step == ReadOwnType ? job_0.where[0] : job_0.step != ReadType || job_0.value[0]),
    .data_o(high_half_5));

  assign data_5 = odd_5 ? words_5[Words-1] : words_5[0];
  assign half_5 = high_half_5 ? data_5[31:16] : data_5[15:0];

  always_ff @(posedge clk_i) begin
    {job_6, words_6} <= {job_5, words_5};
    missed_6         <= miss_5.valid;
    miss_o           <= miss_5;
    miss_o.valid     <= miss_5.valid && !(job_5.step inside {Free, Idle});
    half_6           <= half_5;
    inherits_6       <= half_5 == Inherit;
    nibble_6         <= data_5[4*job_5.cell_number[2:0]+:4];
    form_6           <= form_e'(data_5[1:0]);
    line_6           <= data_5[4+:mem_pkg::LineBits];
  end

  // Cycle 7: the next step. A finished job leaves its place to a new one.
  logic finishes_6;
  step_e first_step;

  assign finishes_6 = room_i && (job_6.step == Idle || (job_6.step == ReadColours && !missed_6));
  assign first_step = !wanted_i ? Idle : Fitted.customs && block_index_i.in_design ? ReadOwnType : ReadDescriptor;

  always_ff @(posedge clk_i) begin
    job_7   <= job_6;
    words_7 <= job_6.step == Idle ? '0 : words_6;
    if (!missed_6) begin
      unique case (job_6.step)
        ReadOwnType: begin
          if (inherits_6) job_7.step <= ReadDescriptor;
          else {job_7.step, job_7.value} <= {ReadColours, half_6};
        end
        ReadDescriptor: begin
          job_7.where <= line_6;
          job_7.value <= form_6 == Uniform ? half_6 : 16'(job_6.cell_number);
          job_7.step  <= form_6 == Uniform ? ReadColours : form_6 == Palette ? ReadIndex : ReadType;
        end
        ReadIndex: {job_7.step, job_7.value} <= {ReadType, 16'(nibble_6)};
        ReadType:  {job_7.step, job_7.value} <= {ReadColours, half_6};
        default:   ;
      endcase
    end
    valid_o <= finishes_6;
    ready_o <= job_6.step == Free || finishes_6;

    job_0 <= job_7;
    if (ready_o) begin
      job_0 <= '{step: valid_i ? first_step : Free, payload: payload_i,
                 cell_number: block_index_i.cell_number, value: 16'(block_index_i.slot),
                 where: Fitted.customs ? mem_pkg::line_t'({block_index_i.variant, block_index_i.texel_number})
                                : job_7.where};
    end
    if (rst_i) job_0.step <= Free;
  end

  localparam logic [31:0] RecipeBits = {{11{Fitted.water}}, Fitted.daylight, {20{Fitted.textures}}};

  assign material_o = {Fitted.textures && job_7.value[15], 64'(words_7) & {RecipeBits, 32'hFFFF_FFFF}};
  assign payload_o  = job_7.payload;
endmodule
