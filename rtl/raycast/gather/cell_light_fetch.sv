// Reads the light of the cell in front of a face, and of up to three of its neighbours, through a
// cache of its own. A chunk with no page has the same light all through, and takes one read.
// Bounced light, where a chunk has any, takes three more at the end.
//
// The jobs go round a ring that never stalls, with one read on each turn, and come out in any order.
// Throughput: 1 turn per cycle, with 10 jobs in the ring.
module cell_light_fetch #(
  parameter int Lines   = 256,
  parameter int TagBits = 1
) (
  input  logic                          clk_i,
  input  logic                          rst_i,  // held for at least 10 cycles, to empty the ring
  input  mem_pkg::line_t                table_i,
  input  logic                          valid_i,
  output logic                          ready_o,
  input  logic [TagBits-1:0]            tag_i,
  input  fragment_pkg::light_question_t question_i,

  input  cache_pkg::fill_t              fill_i,
  input  cache_pkg::miss_t              miss_i,
  output cache_pkg::miss_t              miss_o,

  output logic                          valid_o,
  output logic [TagBits-1:0]            tag_o,
  output cell_light_pkg::surroundings_t surroundings_o
);
  import ray_pkg::*, window_pkg::*, cache_pkg::*, cell_light_pkg::*, fragment_pkg::*;

  // What the address of a read follows from, and then the rest.
  typedef struct packed {
    sheet_kind_e    sheet;
    logic           in_page;  // and not in the table
    logic           has_lamps;
    mem_pkg::line_t page;     // or the number of a sheet
  } source_t;

  typedef struct packed {
    logic               busy;
    logic               has_bounce;
    logic               along_v, along_u;  // the cell of this turn
    source_t            source;
    light_question_t    question;
    logic [TagBits-1:0] tag;
    surroundings_t      found;
  } job_t;

  // A signal's suffix is the cycle of the turn in which it is valid.
  job_t job_0, job_8, job_9;

  // Cycle 1: the cell.  2: the table or the page, and the word within it.  3: the word's address.
  cell_t cell_1;
  source_t source_1;
  mem_pkg::line_t table_q, base_2;
  logic [11:0] place_1;
  logic [13:0] slot_1;
  logic [5:0] in_sheet_1;
  sheet_t sheet_1;
  logic [17:0] word_2;
  logic [mem_pkg::LineBits+1:0] address_3;
  logic [2:0] on_edge_0;
  logic straddles_1;  // some of the neighbours are in other chunks

  assign place_1    = place_in_page(cell_1);
  assign slot_1     = chunk_slot(cell_1);
  assign sheet_1    = source_1.sheet == SheetOfChunks ? FirstSheetOfChunks | sheet_t'(slot_1[12:6]) : sheet_t'(source_1.page);
  assign in_sheet_1 = source_1.sheet == SheetOfChunks ? slot_1[5:0] :
                      source_1.sheet == SheetOfBricks ? child_number(cell_1, 2) : child_number(cell_1, 0);
  for (genvar axis = 0; axis < 3; axis++) begin : g_edge
    assign on_edge_0[axis] = job_0.question.front.at[axis][3:0] == {4{job_0.question.upwards[axis]}};
  end

  always_ff @(posedge clk_i) begin
    cell_1 <= neighbour_of(job_0.question.front,
                           job_0.question.u & {3{job_0.along_u}} | job_0.question.v & {3{job_0.along_v}},
                           job_0.question.upwards);
    straddles_1         <= (on_edge_0 & (job_0.question.u | job_0.question.v)) != 0;
    {source_1, table_q} <= {job_0.source, table_i};
    base_2              <= source_1.in_page ? source_1.page : table_q;
    word_2              <= source_1.sheet != NoSheet ? {sheet_1, in_sheet_1[5:1]} : !source_1.in_page ? 18'(slot_1) :
                           source_1.has_lamps ? 18'({place_1[11:2], 1'b0}) : 18'(place_1[11:3]);
    address_3           <= {base_2, 2'b00} + $bits(address_3)'(word_2);
  end

  // Cycle 6: the words.  7: the levels in them, or the descriptor.
  logic [1:0][31:0] words_6;
  logic [31:0] word_6;
  logic [2:0] x_6;
  logic odd_6, upper_6, in_page_6, has_lamps_6, straddles_8;
  miss_t miss_6, miss_7, miss_8;
  levels_t levels_7;
  /* verilator lint_off UNUSEDSIGNAL */  // its spare bits, and those beyond the SDRAM
  descriptor_t descriptor_7;
  /* verilator lint_on UNUSEDSIGNAL */
  logic in_page_7;
  logic [15:0] half_7;

  /* verilator lint_off PINCONNECTEMPTY */  // these lines are not nodes
  line_cache #(.Cache(LightCache), .LineBits(mem_pkg::LineBits), .Lines(Lines), .Words(2)) cache (
    .clk_i, .fill_i, .line_i(address_3[mem_pkg::LineBits+1:2]), .word_i(address_3[1]),
    .data_o(words_6), .layers_o(), .miss_o(miss_6));
  /* verilator lint_on PINCONNECTEMPTY */
  delay_line #(.Cycles(3)) odd_to_6 (.clk_i, .data_i(address_3[0]), .data_o(odd_6));
  delay_line #(.Width(6), .Cycles(5)) choice_to_6 (
    .clk_i, .data_i({in_sheet_1[0], source_1.in_page, source_1.has_lamps, place_1[2] && !source_1.has_lamps, place_1[1:0]}),
    .data_o({upper_6, in_page_6, has_lamps_6, x_6}));
  delay_line #(.Cycles(7)) straddles_to_8 (.clk_i, .data_i(straddles_1), .data_o(straddles_8));

  assign word_6 = words_6[odd_6];

  always_ff @(posedge clk_i) begin
    {miss_7, in_page_7, descriptor_7} <= {miss_6, in_page_6, word_6};
    half_7   <= upper_6 ? word_6[31:16] : word_6[15:0];
    levels_7 <= {level_in(word_6, x_6), level_in(words_6[0], {1'b1, x_6[1:0]}),
                 level_in(words_6[1], {1'b0, x_6[1:0]}), level_in(words_6[1], {1'b1, x_6[1:0]})} &
                {4'hF, {12{has_lamps_6}}};
  end

  // Cycle 8: the cell's levels, unless they are in a page that has only now been found.
  levels_t levels_8;
  source_t source_8;
  logic [15:0] half_8;
  logic has_levels_8, finds_bounce_8;

  paced_delay #(.Width($bits(job_t)), .Cycles(8), .Pace(1)) job_to_8 (
    .clk_i, .valid_i(1'b1), .data_i(job_0), .data_o(job_8));

  always_ff @(posedge clk_i) begin
    {miss_8, half_8} <= {miss_7, half_7};
    has_levels_8     <= !miss_7.valid && (in_page_7 || !descriptor_7.has_page);
    finds_bounce_8   <= !miss_7.valid && !in_page_7 && descriptor_7.has_bounce;
    levels_8         <= in_page_7 ? levels_7 : {descriptor_7.sky, 12'd0};
    source_8         <= '{sheet: NoSheet, in_page: 1'b1, has_lamps: descriptor_7.has_lamps,
                          page: mem_pkg::line_t'(descriptor_7.page)};
  end

  // Cycle 9: the next cell: the front, beside u, beside v, the corner; then the next sheet. A finished job makes way.
  function automatic rise_t rise(logic [3:0] from, logic [3:0] to);
    logic [4:0] difference = 5'(to) - 5'(from);
    return difference[4:2] inside {3'b000, 3'b111} ? difference[2:0] : Walled;
  endfunction

  logic is_front_8, has_bounce_8, has_all_levels_8, finishes_8;

  assign is_front_8       = !job_8.along_u && !job_8.along_v;
  assign has_bounce_8     = job_8.has_bounce || is_front_8 && finds_bounce_8;
  assign has_all_levels_8 = has_levels_8 &&
      (is_front_8 ? !job_8.source.in_page || job_8.question.u == 0 : job_8.along_u && job_8.along_v);
  assign finishes_8       = job_8.busy &&
      (job_8.source.sheet == NoSheet ? has_all_levels_8 && !has_bounce_8 : job_8.source.sheet == SheetOfCells && !miss_8.valid);

  always_ff @(posedge clk_i) begin
    miss_o       <= miss_i.valid ? miss_i : miss_8;
    miss_o.valid <= miss_i.valid || (job_8.busy && miss_8.valid);

    job_9            <= job_8;
    job_9.has_bounce <= has_bounce_8;
    if (job_8.source.sheet != NoSheet) begin
      job_9.found.bounce <= half_8;
      if (!miss_8.valid) begin
        job_9.source.sheet <= sheet_kind_e'(job_8.source.sheet + 2'd1);
        job_9.source.page  <= mem_pkg::line_t'(half_8);
      end
    end else if (has_levels_8) begin
      {job_9.along_v, job_9.along_u} <= {job_8.along_v, job_8.along_u} + 2'd1;
      if (straddles_8) job_9.source.in_page <= 1'b0;
      if (is_front_8) job_9.found.front <= levels_8;
      else begin
        {job_9.found.beside_v, job_9.found.beside_u} <= {job_8.found.corner, job_8.found.beside_v};
        for (int i = 0; i < 4; i++) job_9.found.corner[i] <= rise(job_8.found.front[i], levels_8[i]);
      end
      if (has_all_levels_8) begin
        {job_9.along_v, job_9.along_u, job_9.source.in_page} <= '0;
        job_9.source.sheet                                   <= SheetOfChunks;
      end
    end else if (!miss_8.valid) begin
      job_9.source <= source_8;
    end
    valid_o <= finishes_8;
    ready_o <= finishes_8 || !job_8.busy;

    job_0 <= job_9;
    if (ready_o) begin
      job_0 <= '{busy: valid_i, tag: tag_i, question: question_i, source: source_t'(0), default: '0};
      {job_0.source.page, job_0.found.front} <= {job_9.source.page, job_9.found.front};  // which saves a choice
    end
    if (rst_i) job_0.busy <= 1'b0;
  end

  assign {tag_o, surroundings_o} = {job_9.tag, job_9.found};
endmodule
