// Remembers the answers to the last few questions, which neighbouring pixels mostly ask again.
//
// Questions and answers pass in the same order, some time apart. So the questions are noted at one end
// and the answers at the other, and a place's two halves agree with no signal between them.
// Contract:   it must be cleared before use. Each question that is not known is answered in its turn.
// Latency:    3 cycles from a question to `known_o`; none to `answer_o`.
// Throughput: 1 question and 1 answer per cycle.
module memo #(
  parameter int KeyBits    = 1,
  parameter int AnswerBits = 1,
  parameter int Places     = 16
) (
  input  logic                      clk_i,
  input  logic                      clear_i,
  input  logic [$clog2(Places)-1:0] cleared_place_i,

  input  logic                      ask_i,
  input  logic [$clog2(Places)-1:0] place_i,   // any hash of the question
  input  logic [KeyBits-1:0]        key_i,     // with the place, it tells the whole question
  input  logic                      unique_i,  // or else it does not, and the answer is not to be kept
  output logic                      known_o,

  input  logic [$clog2(Places)-1:0] answered_place_i,
  input  logic                      fresh_i,
  input  logic [AnswerBits-1:0]     answer_i,
  output logic [AnswerBits-1:0]     answer_o   // that one if it is fresh, and else the one that is known
);
  // A signal's suffix is its cycle. The top bit of a key says that the place is filled.
  logic [$clog2(Places)-1:0] place_1;
  logic [KeyBits:0] key_1, key_2, key_3, found_1, found_2;
  logic write_1, follows_1, follows_2;

  word_ram #(.Width(KeyBits + 1), .Depth(Places)) keys (
    .clk_i, .write_i(write_1), .write_address_i(place_1), .write_data_i(key_1),
    .read_address_i(place_i), .read_data_o(found_1));

  always_ff @(posedge clk_i) begin
    write_1   <= ask_i || clear_i;
    place_1   <= clear_i ? cleared_place_i : place_i;
    key_1     <= {!clear_i && !unique_i, key_i};
    follows_1 <= write_1 && place_1 == place_i;  // the place was read while being written
    {key_3, key_2, found_2, follows_2} <= {key_2, key_1, found_1, follows_1};
    known_o   <= key_2[KeyBits] && (follows_2 ? key_3 == key_2 : found_2 == key_2);
  end

  (* ram_style = "distributed" *) logic [AnswerBits-1:0] answers[Places];

  always_ff @(posedge clk_i) if (fresh_i) answers[answered_place_i] <= answer_i;
  assign answer_o = fresh_i ? answer_i : answers[answered_place_i];
endmodule
