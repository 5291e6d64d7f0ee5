// Finds the stored light round each event, as service_pkg describes, but gives it three cycles later. It is
// the same all over a quarter of a face, or over a whole one that is not smoothed.
module cell_light_service #(
  parameter int CacheLines = 256,
  parameter int Depth      = 256  // events under way
) (
  input  logic                          clk_i,
  input  logic                          rst_i,
  input  mem_pkg::line_t                table_i,
  input  cache_pkg::fill_t              fill_i,
  input  cache_pkg::miss_t              miss_i,
  output cache_pkg::miss_t              miss_o,

  output logic                          room_o,
  input  logic                          ask_i,
  /* verilator lint_off UNUSEDSIGNAL */  // only the front, the plane and the quarter
  input  fragment_pkg::corner_t         corner_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  ray_pkg::ring_t                front_ring_i,
  input  logic                          smooth_i,
  input  logic [5:0]                    asked_place_i,  // any hash of the question
  output logic                          awaited_o,
  output logic                          answered_o,
  input  logic                          take_i,
  input  logic [5:0]                    given_place_i,  // the same, two cycles after its event has left
  output cell_light_pkg::surroundings_t surroundings_o
);
  import ray_pkg::*, window_pkg::*, cell_light_pkg::*, fragment_pkg::*, service_pkg::*;

  typedef logic [$clog2(Depth):0] tag_t;

  typedef struct packed {
    cell_t      front;
    plane_e     plane;  // NoPlane unless it is smoothed
    logic [2:0] upwards;
  } key_t;

  logic asked, known, waiting, ready, found, fresh;
  key_t asking, asked_key, key;
  light_question_t question;
  tag_t tag, found_tag;
  logic [5:0] given_place_q;
  surroundings_t found_surroundings, answer, answer_q, remembered;

  assign asking = '{front: cell_at(corner_i.front, front_ring_i), plane: smooth_i ? corner_i.plane : NoPlane,
                    upwards: smooth_i ? corner_i.upper_in_cell : '0};
  assign question = '{front: key.front, upwards: key.upwards,
                      u: 3'(key.plane != NoPlane) << u_axis(key.plane), v: 3'(key.plane != NoPlane) << v_axis(key.plane)};
  assign awaited_o = asked && !known;

  delay_line #(.Width(1 + $bits(key_t)), .Cycles(AskingCycles)) asking_delay (
    .clk_i, .data_i({ask_i, asking}), .data_o({asked, asked_key}));
  fifo #(.Width($bits(key_t)), .Slack(Slack)) questions (
    .clk_i, .rst_i, .in_valid_i(awaited_o), .in_ready_o(room_o), .in_data_i(asked_key),
    .out_valid_o(waiting), .out_ready_i(ready), .out_data_o(key));
  cell_light_fetch #(.Lines(CacheLines), .TagBits($bits(tag_t))) fetch (
    .clk_i, .rst_i, .table_i, .valid_i(waiting), .ready_o(ready), .tag_i(tag), .question_i(question),
    .fill_i, .miss_i, .miss_o, .valid_o(found), .tag_o(found_tag), .surroundings_o(found_surroundings));
  reorder_buffer #(.Width($bits(answer)), .Depth(Depth)) answers (
    .clk_i, .rst_i, .clear_i(fill_i.clear), .cleared_place_i(fill_i.line[$clog2(Depth)-1:0]),
    .claim_i(waiting && ready), .tag_o(tag), .answer_i(found), .tag_i(found_tag), .data_i(found_surroundings),
    .valid_o(answered_o), .take_i, .data_o(answer));
  delay_line #(.Cycles(3)) giving (.clk_i, .data_i(take_i), .data_o(fresh));
  memo #(.KeyBits($bits(key_t)), .AnswerBits($bits(answer)), .Places(64)) memo (
    .clk_i, .clear_i(fill_i.clear), .cleared_place_i(fill_i.line[5:0]), .ask_i, .place_i(asked_place_i),
    .key_i(asking), .unique_i(1'b0), .known_o(known),
    .answered_place_i(given_place_q), .fresh_i(fresh), .answer_i(answer_q), .answer_o(remembered));

  // Synthesis may take the first of these two into the memo's RAM, and leave only the second after it.
  delay_line #(.Width($bits(answer)), .Cycles(2)) rest (.clk_i, .data_i(remembered), .data_o(surroundings_o));

  always_ff @(posedge clk_i) {given_place_q, answer_q} <= {given_place_i, answer};
endmodule
