// Finds which neighbours of the texel in front of a face are solid: three cells, and inside a
// custom block three texels as well. Custom blocks, water and absent chunks count as empty.
//
// The jobs go round a ring that never stalls, with one look-up on each turn, and come out in any
// order.
// Throughput: 1 turn per cycle, with 10 jobs in the ring.
module occlusion_fetch #(
  parameter int BrickLines = 256,
  parameter bit Far        = 0,
  parameter int TagBits    = 1
) (
  input  logic                            clk_i,
  input  logic                            rst_i,  // held for at least 10 cycles, to empty the ring
  input  logic                            valid_i,
  output logic                            ready_o,
  input  logic [TagBits-1:0]              tag_i,
  input  fragment_pkg::corner_t           corner_i,

  input  cache_pkg::fill_t                fill_i,
  input  cache_pkg::miss_t                miss_i,
  output cache_pkg::miss_t                miss_o,

  output logic                            valid_o,
  output logic [TagBits-1:0]              tag_o,
  output fragment_pkg::neighbours_t [1:0] solid_o
);
  import ray_pkg::*, window_pkg::*, cache_pkg::*, fragment_pkg::*;

  typedef struct packed {
    logic               busy;
    logic               among_texels;
    logic               along_v, along_u;  // the neighbour of this turn
    depth_e             depth;
    neighbours_t [1:0]  solid;
    logic [TagBits-1:0] tag;
    corner_t            corner;
  } job_t;

  // A signal's suffix is the cycle of the turn in which it is valid.
  job_t job_0, job_1, job_2, job_8, job_9;

  // Cycle 1: the way to the neighbour.  2: its texel.
  texel_t [2:0] step_1, texel_2;
  texel_t width_0;
  logic [2:0] moves_0, upwards_0;
  logic outside_2, outside_7;

  assign width_0   = job_0.among_texels ? 16'd1 : 16'd8 << job_0.corner.ring;
  assign upwards_0 = job_0.among_texels ? job_0.corner.upper_in_texel : job_0.corner.upper_in_cell;
  assign moves_0   = 3'(job_0.along_u) << u_axis(job_0.corner.plane) |
                     3'(job_0.along_v) << v_axis(job_0.corner.plane);
  assign outside_2 = job_2.among_texels &&
                     {texel_2[Z][3], texel_2[Y][3], texel_2[X][3]} != job_2.corner.odd_block;

  always_ff @(posedge clk_i) begin
    {job_1, job_2} <= {job_0, job_1};
    for (int axis = 0; axis < 3; axis++) begin
      if (job_0.busy) step_1[axis] <= !moves_0[axis] ? '0 : upwards_0[axis] ? width_0 : -width_0;
      if (job_1.busy) texel_2[axis] <= job_1.corner.front[axis] + step_1[axis];
    end
  end

  // Cycle 7: what is there.
  miss_t miss_7, miss_8;
  kind_e kind_7;
  logic absent_7, solid_8;

  /* verilator lint_off PINCONNECTEMPTY */  // only the kind is wanted
  window_probe #(.BrickLines(BrickLines), .Far(Far), .Customs(1)) probe (
    .clk_i, .fill_i, .texel_i(texel_2), .ring_i(job_2.corner.ring), .link_i(job_2.corner.variant),
    .depth_i(job_2.among_texels ? Design : job_2.depth),
    .miss_o(miss_7), .absent_o(absent_7), .kind_o(kind_7), .box_o(), .link_o());
  /* verilator lint_on PINCONNECTEMPTY */
  delay_line #(.Cycles(5)) outside_to_7 (.clk_i, .data_i(outside_2), .data_o(outside_7));
  delay_line #(.Width($bits(job_t)), .Cycles(6)) job_to_8 (.clk_i, .data_i(job_2), .data_o(job_8));

  // Cycle 9: the next neighbour: beside u, beside v, the corner. A finished job makes way.
  logic finishes_8;

  assign finishes_8 = job_8.busy && !miss_8.valid && job_8.along_u && job_8.along_v &&
                      job_8.among_texels == job_8.corner.in_design;

  always_ff @(posedge clk_i) begin
    miss_8       <= miss_7;
    solid_8      <= kind_7 == Solid && !absent_7 && !outside_7;
    miss_o       <= miss_i.valid ? miss_i : miss_8;
    miss_o.valid <= miss_i.valid || (job_8.busy && miss_8.valid);

    job_9       <= job_8;
    job_9.depth <= miss_8.valid ? depth_after(miss_8.cache, Far) : AllLevels;
    if (!miss_8.valid) begin
      if (job_8.among_texels) job_9.solid[1] <= {solid_8, job_8.solid[1][2:1]};
      else job_9.solid[0] <= {solid_8, job_8.solid[0][2:1]};
      if (job_8.along_u && job_8.along_v) {job_9.among_texels, job_9.along_v} <= 2'b10;
      else {job_9.along_v, job_9.along_u} <= {1'b1, job_8.along_v};
    end
    valid_o <= finishes_8;
    ready_o <= finishes_8 || !job_8.busy;

    job_0 <= job_9;
    if (ready_o) job_0 <= '{busy: valid_i, along_u: 1'b1, tag: tag_i, corner: corner_i, depth: AllLevels, default: '0};
    if (rst_i) job_0.busy <= 1'b0;
  end

  assign {tag_o, solid_o} = {job_9.tag, job_9.solid};
endmodule
