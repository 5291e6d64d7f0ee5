// Finds each event's material, as service_pkg describes. Nine rays in ten meet one of the last few
// cells again, and need no turn in material_fetch.
module material_service #(
  parameter int CacheLines = 256,
  parameter int Depth      = 256,  // events under way
  parameter settings_pkg::effects_t Fitted = '0
) (
  input  logic                    clk_i,
  input  logic                    rst_i,
  input  settings_pkg::settings_t settings_i,
  input  settings_pkg::look_t     look_i,
  input  cache_pkg::fill_t        fill_i,
  output cache_pkg::miss_t        miss_o,

  output logic                    room_o,
  input  logic                    ask_i,
  input  event_pkg::block_index_t block_index_i,
  output logic                    awaited_o,
  output logic                    answered_o,
  input  logic                    take_i,
  /* verilator lint_off UNUSEDSIGNAL */  // unless it Remembers
  input  logic [3:0]              asked_place_i,  // any hash of the cell
  input  logic [3:0]              given_place_i,  // the same, with the material
  /* verilator lint_on UNUSEDSIGNAL */
  output fragment_pkg::material_t material_o,
  output cell_light_pkg::plain_light_t light_o
);
  import event_pkg::*, cell_light_pkg::*, fragment_pkg::*, service_pkg::*;

  // Plain light comes with the material, and is not the same for all of a cell's faces.
  localparam bit Remembers = Depth > 16 && !Fitted.plain_light;
  localparam int MaterialBits = $bits(material_t) - (Fitted.normals ? 0 : $bits(normal_t));
  localparam int AnswerBits = MaterialBits + (Fitted.plain_light ? $bits(plain_light_t) : 0);

  typedef logic [$clog2(Depth):0] tag_t;

  logic asked, known, waiting, ready, found;
  block_index_t asked_index, block_index;
  tag_t tag, found_tag;
  /* verilator lint_off UNUSEDSIGNAL */  // without normals
  material_t found_material;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [MaterialBits-1:0] answer, given;
  plain_light_t found_light;
  logic [AnswerBits-1:0] whole_answer;

  delay_line #(.Width(1 + $bits(block_index_t)), .Cycles(AskingCycles)) asking (
    .clk_i, .data_i({ask_i, block_index_i}), .data_o({asked, asked_index}));

  assign awaited_o         = asked && !known;
  assign material_o        = material_t'(given);
  assign {light_o, answer} = $bits({light_o, answer})'(whole_answer);

  fifo #(.Width($bits(block_index_t)), .Slack(Slack)) questions (
    .clk_i, .rst_i, .in_valid_i(awaited_o), .in_ready_o(room_o), .in_data_i(asked_index),
    .out_valid_o(waiting), .out_ready_i(ready), .out_data_o(block_index));
  material_fetch #(.Lines(CacheLines), .Fitted(Fitted), .PayloadBits($bits(tag_t))) fetch (
    .clk_i, .rst_i, .settings_i, .look_i, .valid_i(waiting), .ready_o(ready), .wanted_i(1'b1),
    .block_index_i(block_index), .payload_i(tag), .fill_i, .miss_o,
    .room_i(1'b1), .valid_o(found), .material_o(found_material), .light_o(found_light), .payload_o(found_tag));
  reorder_buffer #(.Width(AnswerBits), .Depth(Depth)) answers (
    .clk_i, .rst_i, .clear_i(fill_i.clear), .cleared_place_i(fill_i.line[$clog2(Depth)-1:0]),
    .claim_i(waiting && ready), .tag_o(tag), .answer_i(found), .tag_i(found_tag),
    .data_i(AnswerBits'({found_light, found_material[MaterialBits-1:0]})),
    .valid_o(answered_o), .take_i, .data_o(whole_answer));

  if (Remembers) begin : g_memo
    logic fresh;

    delay_line #(.Cycles(2)) giving (.clk_i, .data_i(take_i), .data_o(fresh));
    // A custom block has a material for each texel.
    memo #(.KeyBits(26), .AnswerBits(MaterialBits), .Places(16)) memo (
      .clk_i, .clear_i(fill_i.clear), .cleared_place_i(fill_i.line[3:0]), .ask_i, .place_i(asked_place_i),
      .key_i({block_index_i.slot, block_index_i.cell_number}), .unique_i(block_index_i.in_design), .known_o(known),
      .answered_place_i(given_place_i), .fresh_i(fresh), .answer_i(answer), .answer_o(given));
  end else begin : g_no_memo
    assign {known, given} = {1'b0, answer};
  end
endmodule
