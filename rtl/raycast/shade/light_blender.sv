// One channel of the stored light at a point on a face, between the middles of the four nearest cells.
// A neighbour behind a wall counts as no different from the cell in front.
// Latency: 3 cycles.
module light_blender (
  input  logic                   clk_i,
  input  logic [3:0]             front_i,
  input  cell_light_pkg::rise_t  beside_u_i,
  input  cell_light_pkg::rise_t  beside_v_i,
  input  cell_light_pkg::rise_t  corner_i,
  input  logic [2:0]             u_i,  // from the middle of the face, in 16ths
  input  logic [2:0]             v_i,
  output cell_light_pkg::blend_t level_o
);
  import cell_light_pkg::*;

  // A rise times a distance, signed.
  function automatic logic [63:0][5:0] all_gains();
    logic [63:0][5:0] gains;
    for (int n = 0; n < 64; n++) gains[n] = n / 8 == int'(Walled) ? '0 : 6'(((n / 8 ^ 4) - 4) * (n % 8));
    return gains;
  endfunction
  localparam logic [63:0][5:0] Gains = all_gains();

  function automatic logic [63:0][1:0] all_areas();
    logic [63:0][1:0] areas;
    for (int n = 0; n < 64; n++) areas[n] = 2'(n / 8 * (n % 8) / 16);
    return areas;
  endfunction
  localparam logic [63:0][1:0] Areas = all_areas();

  // A signal's suffix is its cycle. The twist is how far the corner is from the plane of the others.
  logic [3:0] front_1, front_2, twist_1;
  logic [5:0] along_u_1, along_v_1;
  logic [1:0] area_1;
  logic walled_1;
  logic [6:0] slopes_2;
  logic [3:0] rest_2;
  /* verilator lint_off UNUSEDSIGNAL */  // it is rounded
  logic [7:0] level_3;
  /* verilator lint_on UNUSEDSIGNAL */

  always_ff @(posedge clk_i) begin
    {front_2, front_1}             <= {front_1, front_i};
    {along_u_1, along_v_1, area_1} <= {Gains[{beside_u_i, u_i}], Gains[{beside_v_i, v_i}], Areas[{u_i, v_i}]};
    twist_1  <= 4'($signed(corner_i)) - 4'($signed(beside_u_i)) - 4'($signed(beside_v_i));
    walled_1 <= beside_u_i == Walled || beside_v_i == Walled || corner_i == Walled;
    slopes_2 <= 7'($signed(along_u_1)) + 7'($signed(along_v_1));
    rest_2   <= walled_1 ? 4'd1 : twist_1 == 1 ? 4'd1 + 4'(area_1) : &twist_1 ? 4'd1 - 4'(area_1) : 4'd1;
    level_3  <= {front_2, 4'd0} + 8'($signed(slopes_2)) + 8'($signed(rest_2));
  end

  assign level_o = level_3[7:1];
endmodule
