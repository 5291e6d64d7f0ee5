// Types shared along the raycaster's pipeline. docs/raycaster.md explains the arithmetic and
// docs/window.md the data. Arrays of three are indexed by axis: x, y (up), z.
package ray_pkg;
  localparam int X = 0, Y = 1, Z = 2;

  // ---- Settings ----

  typedef logic [31:0] component_t;  // of a direction: signed, 2^30 is 1
  typedef logic [2:0][7:0] rgb_t;    // red is [2]

  typedef struct packed {
    logic [10:0] block;
    logic [6:0]  fraction;  // the eye is half a step beyond this
  } eye_t;

  // The registers. None of them changes during a frame.
  typedef struct packed {
    logic                 native;
    logic [1:0]           last_ring;
    eye_t [2:0]           eye;
    component_t [2:0]     corner;
    component_t [2:0]     right;
    component_t [2:0]     down;
    logic [9:0]           view;
    logic [6:0]           headroom;
    logic [9:0]           fog_start;
    logic [15:0]          fog_density;
    rgb_t                 horizon;
    rgb_t                 zenith;
    logic [2:0][1:0][7:0] light;  // by axis, then 1 for the face that looks up that axis
    mem_pkg::line_t       target;
    mem_pkg::line_t       region_nodes;
    mem_pkg::line_t       chunk_nodes;
    mem_pkg::line_t       brick_nodes;
    mem_pkg::line_t       chunk_table;
    mem_pkg::line_t       colour_table;
  } settings_t;

  typedef struct packed {
    logic [31:0] cycles;
    logic [31:0] passes;
    logic [31:0] retries;
    logic [31:0] fills;
    logic [31:0] hits;
  } counters_t;

  // ---- Rays ----

  // A frame is drawn in tiles of 16 x 8 pixels, of which this many may be open at once.
  localparam int OpenTiles = 8;

  typedef struct packed {
    logic [$clog2(OpenTiles)-1:0] tile;
    logic [2:0]                   y;
    logic [3:0]                   x;
  } pixel_id_t;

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

  typedef logic [17:0] advance_t;  // blocks along an axis for each block along the ray, Q0.18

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

  // Where a ray is.
  typedef struct packed {
    logic [1:0]      ring;
    logic [2:0]      negative;
    logic [2:0][9:0] crossed;  // planes crossed since the eye
  } place_t;

  // ---- The window ----

  // What a node says of one child.
  typedef enum logic [1:0] {Air, Solid, Water, Mixed} kind_e;
  localparam kind_e Absent = Solid;  // its meaning in a region node

  // What a ray finds in its cell. Missed: a node that it needs is not in the caches.
  typedef enum logic [1:0] {Empty, Matter, Unloaded, Missed} finding_e;

  typedef struct packed {
    logic [1:0]      ring;
    logic [2:0][7:0] at;  // y has only 7 bits
  } cell_t;

  /* verilator lint_off UNUSEDSIGNAL */  // each of these picks a few bits of a cell

  // The number of the cell's child among 4 x 4 x 4 that are 2^level cells wide.
  function automatic logic [5:0] child_number(cell_t c, int level);
    return {c.at[Y][level+1], c.at[Z][level+1], c.at[X][level+1],
            c.at[Y][level], c.at[Z][level], c.at[X][level]};
  endfunction

  function automatic logic [6:0] region_number(cell_t c);
    return {c.ring, c.at[Y][6], c.at[Z][7:6], c.at[X][7:6]};
  endfunction

  function automatic logic [12:0] chunk_slot(cell_t c);
    return {c.ring, c.at[Y][6:4], c.at[Z][7:4], c.at[X][7:4]};
  endfunction

  /* verilator lint_on UNUSEDSIGNAL */

  // ---- Caches ----

  typedef enum logic [1:0] {RegionCache, ChunkCache, BrickCache, MaterialCache} cache_e;

  // A cache's request for a line, numbered from that cache's base address.
  typedef struct packed {
    logic           valid;
    cache_e         cache;
    logic [3:0]     ticket;  // equal for any two lines that would evict each other
    mem_pkg::line_t line;
  } miss_t;

  // One word of a line, on its way to every cache of one kind.
  typedef struct packed {
    logic           valid;
    logic           clear;  // instead: every cache forgets the place where `line` would go
    cache_e         cache;
    mem_pkg::line_t line;
    logic [1:0]     word;
    logic [31:0]    data;
  } fill_t;

  // ---- Results ----

  // What the shader needs to know about the end of a ray, but for the block's colour.
  typedef struct packed {
    payload_t    payload;
    logic        hit;       // else it sees sky, and the rest means nothing
    plane_e      plane;     // NoPlane: the eye is inside the block
    logic [11:0] distance;  // in blocks, Q10.2
  } ending_t;

  // A finished ray as it leaves a lane.
  typedef struct packed {
    logic    valid;
    ending_t ending;
    place_t  place;
  } result_t;

  typedef struct packed {
    ending_t    ending;
    logic       positive;  // the face looks up its axis
    logic [3:0] speckle;   // a fixed random darkening, which tells one block from the next
  } face_t;

  typedef struct packed {
    face_t       face;
    logic [15:0] colour;  // RGB565
  } fragment_t;
endpackage
