// The raycaster's registers as its stages see them, and what it counts.
package settings_pkg;
  import colour_pkg::*, ray_pkg::*;

  typedef struct packed {
    texel_t     texel;
    logic [3:0] fraction;  // the eye is half a step beyond this
  } eye_t;

  // The registers. None of them changes during a frame.
  typedef struct packed {
    logic                 native;
    logic                 banded;
    ring_t                first_ring;
    ring_t                last_ring;
    eye_t [2:0]           eye;
    component_t [2:0]     corner;
    component_t [2:0]     right;
    component_t [2:0]     down;
    logic [10:0]          view;
    height_t              ceiling;  // the highest layer that a climbing ray looks at
    logic [10:0]          fog_start;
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
    logic normals, light, plain_light, boxes, outline, lamp_casts, shadows, lamp, daylight, customs, water, occlusion, textures;
  } effects_t;

  // The registers that only a raycaster with effects has.
  typedef struct packed {
    effects_t         effects;
    rgb_t             ambient;
    rgb_t             sunlight;
    rgb_t             glow;
    rgb_t             lamplight;
    logic [2:0]       sun_negative;
    advance_t [2:0]   sun;
    logic [10:0]      shadow_reach;
    height_t [3:0]    shadow_ceilings;  // by ring
    texel_t [2:0]     lamp;
    logic [13:0]      lamp_fade;
    logic [15:0]      murk_colour;
    logic [5:0]       murk_density;
    logic [7:0]       sharpness;
    logic [2:0][10:0] outline;
    mem_pkg::line_t   customs;
    mem_pkg::line_t   design_cells;
    mem_pkg::line_t   boxes;
    logic [6:0]       box_count;
    mem_pkg::line_t   light_table;
    mem_pkg::line_t   normal_table;
    logic [7:0]       stars;
  } look_t;

  typedef struct packed {
    logic [31:0] cycles;
    logic [31:0] passes;
    logic [31:0] retries;
    logic [31:0] fills;
    logic [31:0] hits;
  } counters_t;
endpackage
