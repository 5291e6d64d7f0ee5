// Finds the material of each cell that a ray has met, through a cache of its own.
//
// That takes up to five reads, each at an address given by the last (docs/design/window.md), after
// up to two for plain light or a normal. As in a lane, the jobs go round a ring that never stalls, with
// one read on each turn; a job that misses repeats its turn. So they come out in any order, each with
// the payload that it brought.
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
  output cell_light_pkg::plain_light_t light_o,
  output logic [PayloadBits-1:0]  payload_o
);
  import ray_pkg::*, window_pkg::*, cache_pkg::*, cell_light_pkg::*;

  localparam bit HasLight = Fitted.plain_light;

  typedef enum logic [3:0] {
    Free, ReadOwnType, ReadDescriptor, ReadIndex, ReadType, ReadColours, Idle, ReadByte,
    ReadLightDescriptor = 4'b1000, ReadChunksSky, ReadSky, ReadSkyAndLamps, ReadNormalTable, ReadNormal
  } step_e;
  typedef enum logic [1:0] {Uniform, Palette, Direct, Bytes} form_e;

  localparam int Words = Fitted.textures || Fitted.water || Fitted.daylight ? 2 : 1;  // the second is a recipe
  localparam int PaletteWords = 8;
  localparam logic [15:0] Inherit = 16'h0FFF;  // a design's cell has its block's type

  typedef struct packed {
    step_e                  step;
    logic [11:0]            cell_number;
    mem_pkg::line_t         where;  // the front cell's slot, or else `texel`; then the address in a descriptor
    logic [15:0]            value;  // a slot, then what the last read gave: an index, a type
    fragment_pkg::normal_t  normal;
    // These are only for plain light.
    logic [11:0]            light;  // the front cell's place in its page, then its plain_light_t
    logic                   in_design;
    logic [19:0]            texel;  // among those of all designs
  } job_t;
  localparam int RestBits = $bits(job_t) - $bits(step_e);

  // What a step reads. It is worked out a cycle ahead, since each of these steers a whole word.
  typedef struct packed {
    logic own_type, descriptor, index, half, colours, light_table, sky, lamps, normal_table, normal;
    logic in_page;  // at the address that a descriptor gave
  } reads_t;

  function automatic reads_t reads_of(step_e step);
    reads_t reads = '{
      own_type: Fitted.customs && step == ReadOwnType, descriptor: step == ReadDescriptor, index: step == ReadIndex,
      half: step inside {ReadType, ReadByte}, colours: step == ReadColours,
      light_table: HasLight && step inside {ReadLightDescriptor, ReadChunksSky},
      sky: HasLight && step == ReadSky, lamps: HasLight && step == ReadSkyAndLamps,
      normal_table: Fitted.normals && step == ReadNormalTable, normal: Fitted.normals && step == ReadNormal,
      in_page: 1'b0};
    reads.in_page = reads.index || reads.half || reads.sky || reads.lamps || reads.normal;
    return reads;
  endfunction

  // A signal's suffix is the cycle of the turn in which it is valid.
  job_t job_0, job_6, job_7;
  /* verilator lint_off UNUSEDSIGNAL */  // only an address needs `in_page`
  reads_t reads_0, reads_6;
  /* verilator lint_on UNUSEDSIGNAL */

  // Cycle 1: the table, and the word within it.  2: the word's address.
  mem_pkg::line_t table_1;
  logic [18:0] word_1;
  logic [mem_pkg::LineBits+1:0] address_2;
  logic [19:0] texel_0;

  assign texel_0 = HasLight ? job_0.texel : job_0.where[19:0];

  function automatic mem_pkg::line_t table_if(logic chosen, mem_pkg::line_t line);
    return line & {mem_pkg::LineBits{chosen}};
  endfunction

  function automatic logic [18:0] word_if(logic chosen, logic [18:0] word);
    return word & {19{chosen}};
  endfunction

  always_ff @(posedge clk_i) begin
    table_1 <= table_if(reads_0.descriptor, settings_i.chunk_table) | table_if(reads_0.colours, settings_i.colour_table) |
               table_if(reads_0.own_type, look_i.design_cells) | table_if(reads_0.light_table, look_i.light_table) |
               table_if(reads_0.normal_table, look_i.normal_table) | table_if(reads_0.in_page, job_0.where);
    word_1 <= word_if(reads_0.descriptor || reads_0.normal_table, 19'(job_0.value[13:0])) |
              word_if(reads_0.index, 19'(job_0.cell_number[11:3]) + 19'(PaletteWords)) |
              word_if(reads_0.half, 19'(job_0.value[11:1])) | word_if(reads_0.colours, 19'({job_0.value[11:0], 1'b0})) |
              word_if(reads_0.own_type, texel_0[19:1]) | word_if(reads_0.normal, 19'(job_0.cell_number[11:1])) |
              word_if(reads_0.light_table, 19'(job_0.where[12:0])) |
              word_if(reads_0.sky, 19'(job_0.light[11:3])) | word_if(reads_0.lamps, 19'(job_0.light[11:2]));
    address_2 <= {table_1, 2'b00} + $bits(address_2)'(word_1);
  end

  // Cycle 5: the word.  6: the part of it that is wanted.
  logic [Words-1:0][31:0] words_5, words_6, words_7;
  logic [31:0] data_5;
  step_e step_5, step_6;
  logic [2:0] cell_5, front_5;
  logic [RestBits-1:0] rest_6;
  miss_t miss_5;
  logic odd_5, high_half_5, missed_6, inherits_6, takes_byte_6, finds_materials_6;
  logic [15:0] half_5, half_6;
  logic [3:0] nibble_6;
  form_e form_6;
  mem_pkg::line_t line_6;
  plain_light_t light_6;

  /* verilator lint_off PINCONNECTEMPTY */  // these lines are not nodes
  line_cache #(.Cache(MaterialCache), .LineBits(mem_pkg::LineBits), .Lines(Lines), .Words(Words)) cache (
    .clk_i, .fill_i, .line_i(address_2[mem_pkg::LineBits+1:2]), .word_i(address_2[1:Words-1]),
    .data_o(words_5), .layers_o(), .miss_o(miss_5));
  /* verilator lint_on PINCONNECTEMPTY */
  delay_line #(.Width($bits(step_e) + 6), .Cycles(5)) choice_to_5 (
    .clk_i, .data_i({job_0.step, job_0.cell_number[2:0], job_0.light[2:0]}), .data_o({step_5, cell_5, front_5}));
  delay_line #(.Width(RestBits), .Cycles(6)) job_to_6 (.clk_i, .data_i(job_0[RestBits-1:0]), .data_o(rest_6));
  delay_line #(.Cycles(3)) odd_to_5 (.clk_i, .data_i(address_2[0]), .data_o(odd_5));
  delay_line #(.Cycles(5)) half_to_5 (
    .clk_i, .data_o(high_half_5),
    .data_i(reads_0.own_type ? texel_0[0] : reads_0.normal ? job_0.cell_number[0] : !reads_0.half || job_0.value[0]));

  assign job_6  = {step_6, rest_6};
  assign data_5 = odd_5 ? words_5[Words-1] : words_5[0];
  assign half_5 = high_half_5 ? data_5[31:16] : data_5[15:0];

  always_ff @(posedge clk_i) begin
    step_6           <= step_5;
    reads_6          <= reads_of(step_5);
    words_6          <= words_5;
    missed_6         <= miss_5.valid;
    miss_o           <= miss_5;
    miss_o.valid     <= miss_5.valid && !(step_5 inside {Free, Idle});
    half_6           <= half_5;
    inherits_6       <= half_5 == Inherit;
    nibble_6         <= data_5[4*cell_5+:4];
    takes_byte_6     <= step_5 == ReadByte;
    finds_materials_6 <= step_5 == ReadDescriptor && form_e'(data_5[1:0]) != Uniform;
    form_6           <= form_e'(data_5[1:0]);
    line_6           <= data_5[4+:mem_pkg::LineBits];
    light_6.sky      <= level_in(data_5, {front_5[2] && !step_5[0], front_5[1:0]});
    light_6.lamps    <= step_5[0] ? level_in(data_5, {1'b1, front_5[1:0]}) : '0;
  end

  // Cycle 7: the next step. A finished job leaves its place to a new one.
  logic finishes_6, finds_page_6, seeks_normals_q;
  logic [15:0] next_value_6;
  step_e first_step, after_light_6, next_step_6;
  cell_t front;

  assign finishes_6 = room_i && (job_6.step == Idle || (reads_6.colours && !missed_6));
  assign after_light_6 = Fitted.customs && job_6.in_design ? ReadOwnType : ReadDescriptor;
  assign front = neighbour_of(cell_in_slot(block_index_i.slot, block_index_i.cell_number),
                              3'(4'b0001 << block_index_i.front.plane >> 1), {3{block_index_i.front.positive}});

  assign finds_page_6 = form_6[0] && !job_6.step[0];  // of light, or of normals

  always_comb begin
    unique case (job_6.step)
      ReadOwnType:    next_step_6 = inherits_6 ? ReadDescriptor : ReadColours;
      ReadDescriptor: next_step_6 = form_6 == Uniform ? ReadColours : form_6 == Palette ? ReadIndex :
                                    form_6 == Direct ? ReadType : ReadByte;
      ReadIndex:      next_step_6 = ReadType;
      ReadType,
      ReadByte:       next_step_6 = ReadColours;
      default:        next_step_6 = job_6.step;
    endcase
    if (HasLight && job_6.step[3]) begin
      next_step_6 = !reads_6.light_table || !finds_page_6 ? after_light_6 : form_6[1] ? ReadSkyAndLamps : ReadSky;
    end
    if (Fitted.normals && job_6.step[3]) next_step_6 = finds_page_6 ? ReadNormal : ReadDescriptor;

    next_value_6 = half_6;
    if (takes_byte_6) next_value_6 = {8'd0, job_6.cell_number[0] ? half_6[15:8] : half_6[7:0]};
    if (reads_6.index) next_value_6 = 16'(nibble_6);
    if (finds_materials_6) next_value_6 = 16'(job_6.cell_number) >> form_6[0];
  end

  always_comb begin
    if (!wanted_i) first_step = Idle;
    else if (HasLight) first_step = block_index_i.front.unknown ? ReadChunksSky : ReadLightDescriptor;
    else if (Fitted.customs && block_index_i.in_design) first_step = ReadOwnType;
    else first_step = seeks_normals_q && block_index_i.slot[13:11] == 0 ? ReadNormalTable : ReadDescriptor;
  end

  always_ff @(posedge clk_i) begin
    job_7   <= job_6;
    words_7 <= job_6.step == Idle ? '0 : words_6;
    if (!missed_6) begin
      job_7.step <= next_step_6;
      if (reads_6.descriptor || reads_6.light_table || reads_6.normal_table) job_7.where <= line_6;
      if (reads_6.normal) job_7.normal <= half_6;
      if (reads_6.sky || reads_6.lamps) job_7.light[7:0] <= light_6;
      if (reads_6.light_table && !finds_page_6) job_7.light[7:0] <= {half_6[15:12], 4'd0};
      if (reads_6.descriptor || reads_6.index || reads_6.half || reads_6.own_type && !inherits_6) job_7.value <= next_value_6;
    end
    valid_o         <= finishes_6;
    ready_o         <= job_6.step == Free || finishes_6;
    seeks_normals_q <= Fitted.normals && look_i.effects.normals && look_i.effects.daylight;

    job_0   <= job_7;
    reads_0 <= ready_o ? reads_of(first_step) : reads_of(job_7.step);
    if (ready_o) begin
      job_0 <= '{step: valid_i ? first_step : Free,
                 cell_number: block_index_i.cell_number, value: 16'(block_index_i.slot),
                 normal: {1'b0, job_7.normal.along}, where: job_7.where,
                 light: place_in_page(front), in_design: block_index_i.in_design,
                 texel: {block_index_i.variant, block_index_i.texel_number}};
      if (HasLight) job_0.where[12:0] <= 13'(chunk_slot(front));
      else if (Fitted.customs) job_0.where[19:0] <= {block_index_i.variant, block_index_i.texel_number};
    end
    // Synthesis keeps an unused bit of a RAM, unless it is constant.
    if (!HasLight && !Fitted.normals) job_0.step[3] <= 1'b0;
    if (!HasLight) job_0.light <= '0;
    if (!HasLight || !Fitted.customs) {job_0.in_design, job_0.texel} <= '0;
    if (!Fitted.normals) job_0.normal <= '0;
    if (rst_i) job_0.step <= Free;
  end

  // A payload waits in RAM while its job goes round.
  (* ram_style = "distributed" *) logic [PayloadBits-1:0] payloads[8];
  logic [2:0] place_q = '0;

  always_ff @(posedge clk_i) begin
    if (ready_o) payloads[place_q] <= payload_i;
    place_q <= place_q + 1'b1;
  end

  localparam logic [31:0] RecipeBits = {{11{Fitted.water}}, Fitted.daylight, {20{Fitted.textures}}};

  assign material_o = {Fitted.normals ? job_7.normal : '0, (Fitted.textures || Fitted.normals) && job_7.value[15],
                       64'(words_7) & {RecipeBits, 32'hFFFF_FFFF}};
  assign light_o    = HasLight ? job_7.light[7:0] : '0;
  assign payload_o  = payloads[place_q];
endmodule
