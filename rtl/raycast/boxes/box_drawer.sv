// Draws the moving boxes into a buffer for each open tile, ahead of the tile's rays.
//
// A box is where three slabs overlap. The reciprocal of the depth at which a ray meets a slab's
// side is a product, so its outline needs no division.
// One slab of one pixel goes in on each cycle.
// Contract: `box_o` follows `pixel_i` by 2 cycles, once that tile is in `ready_o`.
module box_drawer #(
  parameter int Tiles    = ray_pkg::OpenTiles,
  parameter bit Textured = 1
) (
  input  logic                          clk_i,
  input  logic                          rst_i,  // held for at least 40 cycles, to empty the pipeline
  input  mem_pkg::line_t                address_i,
  input  logic [6:0]                    count_i,
  input  logic                          clear_i,
  output logic                          idle_o,  // the list has been loaded
  input  cache_pkg::fill_t              fill_i,
  output cache_pkg::miss_t              miss_o,

  input  logic                          open_i,
  input  ray_pkg::tile_t                tile_i,
  output logic [ray_pkg::OpenTiles-1:0] ready_o,
  /* verilator lint_off UNUSEDSIGNAL */  // by the tiles
  input  ray_pkg::pixel_id_t            pixel_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output box_pkg::box_pixel_t           box_o
);
  import ray_pkg::*, box_pkg::*, colour_pkg::*;

  typedef enum logic [1:0] {Idle, Drawing, Ending} step_e;

  typedef struct packed {
    step_e      step;
    logic [1:0] slab;  // 1 to 3
    logic       shown;
    pixel_id_t  pixel;
  } work_t;

  // A signal's suffix is its cycle.
  work_t work_0, work_6, work_7, work_8;
  logic [6:0] bounds_of;
  logic [1:0][31:0] bounds;
  logic [3:0][15:0] paint_8;  // the distance, then three colours
  /* verilator lint_off UNUSEDSIGNAL */  // the gaps between fields
  logic [3:0][31:0] slab_2;
  work_t work_9;
  /* verilator lint_on UNUSEDSIGNAL */
  /* verilator lint_off UNUSEDSIGNAL */  // the tile's line
  box_job_t job;
  /* verilator lint_on UNUSEDSIGNAL */
  logic job_waiting, done_q;
  step_e step_q;
  logic [1:0] slab_q;

  box_list list (
    .clk_i, .rst_i, .address_i, .count_i, .clear_i, .idle_o, .fill_i, .miss_o,
    .bounds_of_i(bounds_of), .bounds_o(bounds),
    .line_of_i(job.box), .line_i(step_q == Drawing ? slab_q : '0), .line_o(slab_2));
  box_scanner scanner (
    .clk_i, .rst_i, .count_i, .open_i, .tile_i, .bounds_of_o(bounds_of), .bounds_i(bounds),
    .valid_o(job_waiting), .ready_i(done_q), .job_o(job));

  // ---- Cycle 0: the next pixel and slab ----

  logic [3:0] x_q;
  logic [2:0] y_q;
  logic [Tiles-1:0] clean, used;
  logic [$clog2(Tiles)-1:0] slot;

  assign slot = $bits(slot)'(job.tile.slot);

  always_ff @(posedge clk_i) begin
    done_q <= 1'b0;
    unique case (step_q)
      Idle: begin
        if (job_waiting && !done_q) step_q <= job.ends ? Ending : clean[slot] ? Drawing : Idle;
        {x_q, y_q, slab_q} <= {job.left, job.top, 2'd1};
      end
      Drawing: begin
        slab_q <= slab_q == 3 ? 2'd1 : slab_q + 1'b1;
        if (slab_q == 3) begin
          x_q <= x_q == job.right ? job.left : x_q + 1'b1;
          if (x_q == job.right) y_q <= y_q + 1'b1;
          if (x_q == job.right && y_q == job.bottom) {step_q, done_q} <= {Idle, 1'b1};
        end
      end
      default: {step_q, done_q} <= {Idle, 1'b1};
    endcase
    if (rst_i) {step_q, done_q} <= {Idle, 1'b0};
  end

  assign work_0 = '{step: step_q, slab: slab_q, shown: dither_threshold(x_q[1:0], y_q[1:0]) >= job.faded,
                    pixel: '{tile: job.tile.slot, y: y_q, x: x_q}};

  // ---- Cycle 5: how fast the ray crosses the slab.  8: how near it meets each side ----

  typedef struct packed {
    logic        outside;  // the eye is not between the two sides
    logic        flipped;  // its texels count towards the eye
    logic [1:0]  spare;
    logic [9:0]  texture;  // half of it, in each of the first two slabs
    logic [17:0] to_near;
    logic [13:0] eye;
    logic [17:0] to_far;
  } sides_t;

  logic [9:0] x_2;
  logic [8:0] y_2;
  /* verilator lint_off UNUSEDSIGNAL */  // the products' low bits are dropped, and the rates wrap
  logic [25:0] across_3;
  logic [24:0] down_3;
  logic [23:0] rate_5;
  logic [35:0] near_7, far_7;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [23:0] corner_3, partial_4, down_4;
  sides_t sides_6;
  logic [17:0] speed_6, front_7, front_8, back_8;
  logic [9:0] texture_7, texture_8;
  logic [7:0] cosine_7, cosine_8;
  logic recedes_6, recedes_7, outside_7, outside_8, misses_8;

  delay_line #(.Width(19), .Cycles(2)) place_to_2 (
    .clk_i, .data_i({job.tile.x, x_q, job.tile.y, y_q}), .data_o({x_2, y_2}));
  delay_line #(.Width($bits(sides_t)), .Cycles(4)) sides_to_6 (
    .clk_i, .data_i({slab_2[2], slab_2[3]}), .data_o(sides_6));
  delay_line #(.Width($bits(work_t)), .Cycles(6)) work_to_6 (.clk_i, .data_i(work_0), .data_o(work_6));
  multiplier #(.WidthA(16), .WidthB(10), .SignedA(1)) across (
    .clk_i, .a_i(slab_2[1][15:0]), .b_i(x_2), .product_o(across_3));
  multiplier #(.WidthA(16), .WidthB(9), .SignedA(1)) down (
    .clk_i, .a_i(slab_2[1][31:16]), .b_i(y_2), .product_o(down_3));
  multiplier to_near (.clk_i, .a_i(speed_6), .b_i(sides_6.to_near), .product_o(near_7));
  multiplier to_far (.clk_i, .a_i(speed_6), .b_i(sides_6.to_far), .product_o(far_7));

  assign front_7 = near_7[30:13] | {18{near_7[35:31] != 0}};

  always_ff @(posedge clk_i) begin
    corner_3  <= slab_2[0][23:0];
    partial_4 <= corner_3 + across_3[23:0];
    down_4    <= down_3[23:0];
    rate_5    <= partial_4 + down_4;
    speed_6   <= rate_5[22:5] ^ {18{rate_5[23]}};
    {recedes_6, recedes_7, outside_7} <= {rate_5[23], recedes_6, sides_6.outside};
    {work_7, work_8, work_9}          <= {work_6, work_7, work_8};
    {texture_7, cosine_7}             <= {sides_6.texture, speed_6[16:9] | {8{speed_6[17]}}};
    // Before a box's first pixel, its first line has come the same way.
    if (work_6.step == Idle) paint_8 <= {sides_6[31:0], sides_6[63:32]};
    if (work_7.step == Drawing) begin
      {texture_8, cosine_8}          <= {texture_7, cosine_7};
      {front_8, outside_8, misses_8} <= {front_7, outside_7, outside_7 && recedes_7};
      back_8 <= recedes_7 ? front_7 : far_7[30:13] | {18{far_7[35:31] != 0}};
    end
  end

  // ---- Cycle 9: the ray is in the box after the last slab that it enters, until it leaves one ----

  box_face_t box_9, box_10;
  logic [17:0] leaves_9;
  logic entered_9, missed_9, first_8, covers_10, ends_10;
  pixel_id_t pixel_10;

  assign first_8 = work_8.slab == 1;

  always_ff @(posedge clk_i) begin
    if (work_8.step == Drawing) begin
      if (outside_8 && (first_8 || !entered_9 || front_8 < box_9.nearness)) begin
        {box_9.nearness, box_9.distance, box_9.colour} <= {front_8, paint_8[0], paint_8[work_8.slab]};
        {box_9.plane, box_9.cosine}                    <= {work_8.slab, cosine_8};
      end
      if (work_8.slab != 3) box_9.texture <= {texture_8, box_9.texture[19:10]};
      if (first_8 || back_8 > leaves_9) leaves_9 <= back_8;
      entered_9 <= outside_8 || (entered_9 && !first_8);
      missed_9  <= misses_8 || (missed_9 && !first_8);
    end

    covers_10 <= work_9.step == Drawing && work_9.slab == 3 && work_9.shown && entered_9 && !missed_9 &&
                 leaves_9 < box_9.nearness;
    {box_10, pixel_10, ends_10} <= {box_9, work_9.pixel, work_9.step == Ending};
  end

  // ---- With its texel, into the tile's buffer ----

  localparam int Mapping = Textured ? 25 : 0, PixelBits = 7 + $clog2(Tiles);

  box_pixel_t drawn;
  box_face_t face;
  box_texel_t texel;
  pixel_id_t pixel;
  logic covers, wipes, ends;
  logic [PixelBits-1:0] wiped;

  if (Textured) begin : g_texels
    box_mapper mapper (
      .clk_i, .speed_i(speed_6), .backwards_i(recedes_6 != sides_6.flipped), .eye_i(sides_6.eye),
      .valid_i(covers_10), .nearness_i(box_10.nearness), .distance_i(box_10.distance), .texel_o(texel));
  end else begin : g_no_texels
    assign texel = '0;
  end

  paced_delay #(.Width($bits(box_face_t)), .Cycles(Mapping)) face_delay (
    .clk_i, .valid_i(covers_10), .data_i(box_10), .data_o(face));
  paced_delay #(.Width($bits(pixel_id_t) + 2), .Cycles(Mapping), .Pace(1)) pixel_delay (
    .clk_i, .valid_i(1'b1), .data_i({pixel_10, covers_10, ends_10}), .data_o({pixel, covers, ends}));
  box_wiper #(.Tiles(Tiles)) wiper (
    .clk_i, .rst_i, .open_i, .opened_i($bits(slot)'(tile_i.slot)), .claim_i(step_q == Drawing), .claimed_i(slot),
    .clean_o(clean), .used_o(used), .busy_i(covers), .wipes_o(wipes), .pixel_o(wiped));

  always_comb begin
    drawn = '{face: face, texel: texel};
    if (!covers) drawn.face.nearness = '0;
    if (!Textured) {drawn.face.texture, drawn.face.plane, drawn.face.cosine} = '0;
  end

  always_ff @(posedge clk_i) begin
    if (ends) ready_o[pixel.tile] <= 1'b1;
    if (open_i) ready_o[tile_i.slot] <= 1'b0;
  end

  box_pixel_t stored;
  logic is_used_q;

  block_ram #(.Width($bits(box_pixel_t)), .Depth(2 ** PixelBits)) pixels (
    .clk_write_i(clk_i), .write_i(covers || wipes), .write_address_i(covers ? PixelBits'(pixel) : wiped),
    .write_data_i(drawn),
    .clk_read_i(clk_i), .read_address_i(PixelBits'(pixel_i)), .read_data_o(stored));

  always_ff @(posedge clk_i) begin
    is_used_q <= used[$bits(slot)'(pixel_i.tile)];
    box_o     <= stored;
    if (!is_used_q) box_o.face.nearness <= '0;
  end
endmodule
