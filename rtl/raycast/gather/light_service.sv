// Finds the lamp's light on each event's face and whether the sun's is blocked, as service_pkg
// describes. Both depend only on the texel in front of the face, which neighbouring pixels share.
module light_service #(
  parameter int Depth      = 256,  // events under way
  parameter bit HasShadows = 0
) (
  input  logic                    clk_i,
  input  logic                    rst_i,
  input  settings_pkg::look_t     look_i,
  /* verilator lint_off UNUSEDSIGNAL */  // only `clear` and its count; only the front
  input  cache_pkg::fill_t        fill_i,
  input  fragment_pkg::corner_t   corner_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic                    shadow_valid_o,
  input  logic                    shadow_ready_i,
  output ray_pkg::launch_t        shadow_o,
  output event_pkg::verdict_t     verdict_o,  // through the lanes, and back
  input  event_pkg::verdict_t     verdict_i,

  output logic                    room_o,
  input  logic                    ask_i,
  input  ray_pkg::ring_t          front_ring_i,
  input  logic                    positive_i,
  input  logic                    sunlit_i,
  output logic [7:0]              asked_place_o,
  output logic                    awaited_o,
  output logic                    answered_o,
  input  logic                    take_i,
  input  logic [7:0]              given_place_i,  // that one, with the lighting
  output fragment_pkg::lighting_t lighting_o
);
  import ray_pkg::*, fragment_pkg::*, service_pkg::*;

  typedef struct packed {
    texel_t [2:0] front;
    ring_t        ring;
    plane_e       plane;
    logic         positive, sunlit;
  } question_t;

  logic asked, known, waiting, ready, fresh;
  question_t asking, asked_question, question;
  lighting_t answer;

  assign asking = {corner_i.front, front_ring_i, corner_i.plane, positive_i, sunlit_i};
  // A patch of any face fills the places evenly.
  assign asked_place_o = {asking.front[X][3:0] ^ asking.front[Y][3:0], asking.front[Z][3:0] ^ asking.front[Y][3:0]};
  assign awaited_o     = asked && !known;

  delay_line #(.Width(1 + $bits(question_t)), .Cycles(AskingCycles)) asking_delay (
    .clk_i, .data_i({ask_i, asking}), .data_o({asked, asked_question}));
  fifo #(.Width($bits(question_t)), .Slack(Slack)) questions (
    .clk_i, .rst_i, .in_valid_i(awaited_o), .in_ready_o(room_o), .in_data_i(asked_question),
    .out_valid_o(waiting), .out_ready_i(ready), .out_data_o(question));
  light_finder #(.Depth(Depth), .HasShadows(HasShadows)) finder (
    .clk_i, .rst_i, .look_i, .clear_i(fill_i.clear), .cleared_place_i(fill_i.line[$clog2(Depth)-1:0]),
    .valid_i(waiting), .ready_o(ready), .front_i(question.front), .ring_i(question.ring),
    .plane_i(question.plane), .positive_i(question.positive), .sunlit_i(question.sunlit),
    .shadow_valid_o, .shadow_ready_i, .shadow_o, .verdict_o, .verdict_i,
    .valid_o(answered_o), .take_i, .lighting_o(answer));
  delay_line #(.Cycles(2)) giving (.clk_i, .data_i(take_i), .data_o(fresh));
  memo #(.KeyBits(46), .AnswerBits($bits(answer)), .Places(256)) memo (
    .clk_i, .clear_i(fill_i.clear), .cleared_place_i(fill_i.line[7:0]), .ask_i, .place_i(asked_place_o),
    .key_i({asking.front[X][15:4], asking.front[Z][15:4], asking.front[Y], asking.ring, asking.plane, positive_i}),
    .unique_i(1'b0), .known_o(known),
    .answered_place_i(given_place_i), .fresh_i(fresh), .answer_i(answer), .answer_o(lighting_o));
endmodule
