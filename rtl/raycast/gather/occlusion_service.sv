// Finds which neighbours of each event are solid, as service_pkg describes. They are the same all
// over a quarter of a face, so most are known from the pixels before.
module occlusion_service #(
  parameter int CacheLines = 256,
  parameter int Depth      = 256,  // events under way
  parameter bit Far        = 0
) (
  input  logic                            clk_i,
  input  logic                            rst_i,
  input  cache_pkg::fill_t                fill_i,
  input  cache_pkg::miss_t                miss_i,
  output cache_pkg::miss_t                miss_o,

  output logic                            room_o,
  input  logic                            ask_i,
  input  fragment_pkg::corner_t           corner_i,
  input  logic [5:0]                      asked_place_i,  // any hash of the face's quarter
  output logic                            awaited_o,
  output logic                            answered_o,
  input  logic                            take_i,
  input  logic [5:0]                      given_place_i,  // the same, with the neighbours
  output fragment_pkg::neighbours_t [1:0] solid_o
);
  import ray_pkg::*, window_pkg::*, fragment_pkg::*, service_pkg::*;

  typedef logic [$clog2(Depth):0] tag_t;

  logic asked, known, waiting, ready, found, fresh;
  corner_t asked_corner, corner;
  tag_t tag, found_tag;
  neighbours_t [1:0] found_solid, answer;

  delay_line #(.Width(1 + $bits(corner_t)), .Cycles(AskingCycles)) asking (
    .clk_i, .data_i({ask_i, corner_i}), .data_o({asked, asked_corner}));

  assign awaited_o = asked && !known;

  fifo #(.Width($bits(corner_t)), .Slack(Slack)) questions (
    .clk_i, .rst_i, .in_valid_i(awaited_o), .in_ready_o(room_o), .in_data_i(asked_corner),
    .out_valid_o(waiting), .out_ready_i(ready), .out_data_o(corner));
  occlusion_fetch #(.BrickLines(CacheLines), .Far(Far), .TagBits($bits(tag_t))) fetch (
    .clk_i, .rst_i, .valid_i(waiting), .ready_o(ready), .tag_i(tag), .corner_i(corner), .fill_i, .miss_i, .miss_o,
    .valid_o(found), .tag_o(found_tag), .solid_o(found_solid));
  reorder_buffer #(.Width($bits(answer)), .Depth(Depth)) answers (
    .clk_i, .rst_i, .clear_i(fill_i.clear), .cleared_place_i(fill_i.line[$clog2(Depth)-1:0]),
    .claim_i(waiting && ready), .tag_o(tag), .answer_i(found), .tag_i(found_tag), .data_i(found_solid),
    .valid_o(answered_o), .take_i, .data_o(answer));
  delay_line #(.Cycles(2)) giving (.clk_i, .data_i(take_i), .data_o(fresh));
  memo #(.KeyBits($bits(cell_t) + 5), .AnswerBits($bits(answer)), .Places(64)) memo (
    .clk_i, .clear_i(fill_i.clear), .cleared_place_i(fill_i.line[5:0]), .ask_i, .place_i(asked_place_i),
    .key_i({cell_at(corner_i.front, corner_i.ring), corner_i.plane, corner_i.upper_in_cell}),
    .unique_i(corner_i.in_design), .known_o(known),
    .answered_place_i(given_place_i), .fresh_i(fresh), .answer_i(answer), .answer_o(solid_o));
endmodule
