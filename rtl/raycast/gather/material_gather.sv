// Takes the place of hit_gather where an event needs only its material, and is its pixel's only one.
// Their order then does not matter, so each goes along with its own question.
// Contract:   a fragment holds still for 3 cycles.
// Throughput: 1 event in 3 cycles.
module material_gather #(
  parameter int CacheLines = 256,
  parameter settings_pkg::effects_t Fitted = '0
) (
  input  logic                    clk_i,
  input  logic                    rst_i,
  input  settings_pkg::settings_t settings_i,
  input  settings_pkg::look_t     look_i,
  input  logic                    valid_i,
  output logic                    ready_o,
  input  event_pkg::face_t        face_i,
  input  event_pkg::block_index_t block_index_i,
  input  cache_pkg::fill_t        fill_i,
  output cache_pkg::miss_t        miss_o,
  output logic                    valid_o,
  output fragment_pkg::fragment_t fragment_o
);
  import event_pkg::*, fragment_pkg::*;

  logic found;
  face_t face;
  material_t material;
  cell_light_pkg::plain_light_t light;

  material_fetch #(.Lines(CacheLines), .Fitted(Fitted), .PayloadBits($bits(face_t))) fetch (
    .clk_i, .rst_i, .settings_i, .look_i, .valid_i, .ready_o, .wanted_i(has_material(face_i.report)),
    .block_index_i, .payload_i(face_i), .fill_i, .miss_o,
    .room_i(!found && !valid_o), .valid_o(found), .material_o(material), .light_o(light), .payload_o(face));

  always_ff @(posedge clk_i) begin
    valid_o <= found;
    if (found) fragment_o <= '{face: face, material: material, plain_light: light, point: '0, solid: '0, lights: '0};
  end
endmodule
