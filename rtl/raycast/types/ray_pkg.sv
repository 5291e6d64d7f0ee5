// Rays, and the positions and distances that they are made of. docs/design/raycaster.md explains the
// arithmetic. Throughout the raycaster, arrays of three are indexed by axis: x, y (up), z.
package ray_pkg;
  localparam int X = 0, Y = 1, Z = 2;

  typedef logic [31:0] component_t;  // of a direction: signed, 2^30 is 1
  typedef logic [13:0] texel_t;      // a position in eighths of a block, modulo 2048 blocks
  typedef logic [17:0] advance_t;    // blocks along an axis for each block along the ray, Q0.18

  // A frame is drawn in tiles of 16 x 8 pixels, of which this many may be open at once.
  localparam int OpenTiles = 8;

  typedef struct packed {
    logic [$clog2(OpenTiles)-1:0] tile;
    logic [2:0]                   y;
    logic [3:0]                   x;
  } pixel_id_t;

  typedef struct packed {
    logic [$clog2(OpenTiles)-1:0] slot;
    logic [5:0]                   x, y;  // counted in tiles
  } tile_t;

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
    logic        too_far;   // 1024 blocks or more: `distance` then means nothing
    logic [19:0] distance;  // in blocks, Q10.10
    plane_e      plane;
  } crossing_t;

  // Where a ray starts and gives up.
  typedef struct packed {
    texel_t [2:0] origin;
    logic [1:0]   ring;
    logic [12:0]  limit;  // a distance in texels
  } course_t;

  typedef logic [2:0][12:0] crossed_t;  // planes between texels, since the origin

  // What the shader needs to know of a ray's direction.
  typedef struct packed {
    logic [2:0][7:0] cosine;        // of its angle to each axis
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
