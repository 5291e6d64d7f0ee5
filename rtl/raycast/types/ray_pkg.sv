// Rays, and the positions and distances that they are made of. docs/design/raycaster.md explains the
// arithmetic. Throughout the raycaster, arrays of three are indexed by axis: x, y (up), z.
package ray_pkg;
  localparam int X = 0, Y = 1, Z = 2;

  typedef logic [31:0] component_t;  // of a direction: signed, 2^30 is 1
  typedef logic [15:0] texel_t;      // a position in eighths of a block, modulo 8192 blocks
  typedef logic [2:0] ring_t;
  typedef logic [14:0] range_t;      // a distance along a ray, in 1/16 block
  typedef logic [9:0] height_t;      // a height in layers of 8 blocks, modulo 1024
  typedef logic [17:0] advance_t;    // blocks along an axis for each block along the ray, Q0.18

  // A frame is drawn in tiles of 16 x 8 pixels, of which at most this many may be open at once.
  localparam int OpenTiles = 8;

  typedef struct packed {
    logic [$clog2(OpenTiles)-1:0] tile;
    logic [2:0]                   y;
    logic [3:0]                   x;
  } pixel_id_t;

  typedef struct packed {
    logic [$clog2(OpenTiles)-1:0] slot;
    logic [5:0]                   x, y;  // counted in tiles
    logic [15:0]                  line;  // its top-left one within the picture
  } tile_t;

  // One axis's part of a direction that is just under 1 long.
  typedef struct packed {
    logic     negative;
    advance_t advance;
  } part_t;

  // From a direction to its ray, in ray_builder.
  function automatic int building_cycles(int pace);
    return 19 + pace;
  endfunction

  // What a ray carries, untouched, from set-up to the shader.
  typedef struct packed {
    pixel_id_t  pixel;
    logic [7:0] elevation;  // sine of the angle above the horizon, Q0.8; 0 below it
  } payload_t;

  // How fast a ray crosses one axis's planes.
  typedef struct packed {
    logic        parallel;  // it never does
    logic        shallow;   // `blocks` is Q12.6 and not Q4.14
    logic [17:0] blocks;    // along the ray from one plane to the next, just under 1 / advance
  } stride_t;

  typedef struct packed {
    payload_t       payload;
    logic [2:0]     negative;
    stride_t [2:0]  stride;
    advance_t [2:0] advance;
  } ray_t;

  typedef enum logic [1:0] {NoPlane, PlaneX, PlaneY, PlaneZ} plane_e;

  // The point at which a ray crosses a plane. Compared as numbers, no two crossings are equal.
  typedef struct packed {
    logic        too_far;   // beyond any view: `distance` then means nothing
    logic [20:0] distance;  // in blocks, Q11.10
    plane_e      plane;
  } crossing_t;

  typedef logic [2:0][13:0] crossed_t;  // planes between texels, since the origin

  typedef enum logic [1:0] {Sight, Beam, Shadow} purpose_e;

  // Where a ray starts and gives up. A shadow ray starts in the middle of a texel, and ends after
  // `range`. Any other comes from the eye, and starts after `range`.
  typedef struct packed {
    purpose_e         purpose;
    ring_t            ring;
    logic [2:0][15:0] place;  // that texel, or the planes crossed by then
    range_t           range;
  } course_t;

  typedef struct packed {
    ray_t    ray;
    course_t course;
  } launch_t;

  // How many times its own size away a box is as large as a beam: four times the logarithm of that.
  // A beam with a 0 is too wide to trace.
  typedef struct packed {
    logic [4:0] wide, high;
  } reach_t;

  // So many tiles may have their beams under way.
  localparam int Beams = 16;

  // The payloads of the other rays.
  typedef struct packed {
    logic [3:0]               spare;
    logic [$clog2(Beams)-1:0] beam;
    reach_t                   reach;
  } beam_payload_t;

  typedef struct packed {
    logic [9:0] tag;
    logic [7:0] lamp;
  } shadow_payload_t;

  // From the eye to the first plane that a ray crosses, in 1/128 block, less a half.
  function automatic logic [3:0] first_gap(logic [3:0] eye_fraction, logic negative);
    return eye_fraction ^ {4{!negative}};
  endfunction

  // The planes that a ray has surely crossed, and the eighths of a texel beyond the last, from its
  // advance times its distance in Q11.7.
  /* verilator lint_off UNUSEDSIGNAL */  // the product's low bits are dropped
  function automatic logic [16:0] planes_in(logic [35:0] travelled, logic [3:0] gap);
    return 17'((travelled[35:17] + 19'({~gap, 1'b1})) >> 2);
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  // What the shader needs to know of a ray's direction.
  typedef struct packed {
    logic [2:0][7:0] cosine;        // of its angle to each axis
    logic [1:0]      negative;      // along z and x
    logic [11:0]     scale;         // depth into the picture for each block along the ray, Q0.12
    logic [7:0]      sun_nearness;  // 32 more for each halving of the angle, from 0 at a right angle
  } heading_t;

  // The axis that a face looks along, and the two that lie in it. On a side face, v is up.
  function automatic logic [1:0] normal_axis(plane_e plane);
    return plane == PlaneX ? 2'(X) : plane == PlaneY ? 2'(Y) : 2'(Z);
  endfunction

  function automatic logic [1:0] u_axis(plane_e plane);
    return plane == PlaneX ? 2'(Z) : 2'(X);
  endfunction

  function automatic logic [1:0] v_axis(plane_e plane);
    return plane == PlaneY ? 2'(Z) : 2'(Y);
  endfunction
endpackage
