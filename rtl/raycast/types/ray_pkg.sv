// Types shared along the raycaster's pipeline. docs/design/raycaster.md explains the arithmetic and
// docs/design/window.md the data. Arrays of three are indexed by axis: x, y (up), z.
package ray_pkg;
  localparam int X = 0, Y = 1, Z = 2;

  // ---- Settings ----

  typedef logic [31:0] component_t;  // of a direction: signed, 2^30 is 1
  typedef logic [2:0][7:0] rgb_t;    // red is [2]

  typedef logic [13:0] texel_t;       // a position in eighths of a block, modulo 2048 blocks
  typedef logic [17:0] advance_t;     // blocks along an axis for each block along the ray, Q0.18

  typedef struct packed {
    texel_t     texel;
    logic [3:0] fraction;  // the eye is half a step beyond this
  } eye_t;

  // The registers. None of them changes during a frame.
  typedef struct packed {
    logic                 native;
    logic                 banded;
    logic [1:0]           first_ring;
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
    logic boxes, outline, lamp_casts, shadows, lamp, daylight, customs, water, occlusion, textures;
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
    logic [9:0]       shadow_reach;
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
  } look_t;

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

  // ---- The window ----

  // What a node says of one child.
  typedef enum logic [1:0] {Air, Solid, Water, Mixed} kind_e;
  localparam kind_e Absent = Solid;  // its meaning in a region node

  // Which level layers of 4 x 4 children are all air or all water, in one half of a node.
  typedef struct packed {
    logic       both;  // with the same kind
    logic [1:0] each;  // the upper one is [1]
  } layers_t;

  // An aligned box, as its size less one. It is as wide along z as along x.
  typedef struct packed {
    logic [11:0] wide, high;  // in texels
  } box_t;

  // What a look-up reads. The last three follow one another into a custom block.
  typedef enum logic [2:0] {
    AllLevels,
    // The chunk's node is known to say Mixed here. Without this, two rays could evict each other's
    // nodes in turn for ever.
    BrickOnly,
    SectionTable = 3'b100,  // gives the page of the chunk's section
    Section,                // gives the variant in the cell
    Design                  // gives the kinds of that variant's texels
  } depth_e;

  typedef logic [10:0] link_t;  // a page or a variant

  // What a ray finds where it is.
  typedef enum logic [2:0] {
    Passable,
    Boundary,  // water or glass begins or ends
    Matter,
    Unloaded,
    Custom,
    Linked,    // the next step into a custom block
    Missed     // a node that it needs is not in the caches
  } finding_e;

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

  function automatic cell_t cell_at(texel_t [2:0] texel, logic [1:0] ring);
    cell_t c = '{ring: ring, at: '0};
    for (int axis = 0; axis < 3; axis++) c.at[axis] = 8'(texel[axis][13:3] >> ring);
    return c;
  endfunction

  function automatic logic [11:0] cell_in_chunk(cell_t c);
    return {child_number(c, 2), child_number(c, 0)};
  endfunction

  // A texel's number among the 512 of a custom block.
  function automatic logic [8:0] texel_in_block(texel_t [2:0] t);
    return {t[Y][2], t[Z][2], t[X][2], t[Y][1], t[Z][1], t[X][1], t[Y][0], t[Z][0], t[X][0]};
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

  // The brick cache holds the custom blocks' pages too, as lines with this bit set.
  localparam int CustomsBit = 19;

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
    layers_t [1:0]  layers;  // with the last word: of the node's upper half, and its lower
  } fill_t;

  // ---- Results ----

  // What a lane reports of a ray. It goes on after entering or leaving water or glass.
  typedef enum logic [1:0] {Escapes, Hits, Leaves, Enters} event_e;

  typedef struct packed {
    payload_t    payload;
    event_e      what;
    logic        wet;       // the ray was in water or glass until here
    logic        layered;   // this is not its first event
    plane_e      plane;     // NoPlane: the ray starts here
    logic [17:0] distance;  // in blocks, Q10.8
  } report_t;

  // An event as it leaves a lane.
  typedef struct packed {
    logic            valid;
    report_t         report;
    logic [1:0]      ring;
    logic [2:0]      negative;
    crossed_t        crossed;
    logic [2:0][2:0] beyond;  // the last plane crossed, in eighths of a texel
    logic            in_design;
    link_t           variant;
  } result_t;

  typedef struct packed {
    report_t    report;
    logic       positive;  // the face looks up its axis
    logic [3:0] speckle;   // a fixed random darkening, which tells one block from the next
  } face_t;

  // Where an event happened.
  typedef struct packed {
    logic [1:0]      ring;
    texel_t [2:0]    texel;
    logic [2:0][2:0] eighths;  // of the texel
    logic            in_design;
  } point_t;

  // Where to find a block's type.
  typedef struct packed {
    logic [12:0] slot;
    logic [11:0] cell_number;
    logic        in_design;
    link_t       variant;
    logic [8:0]  texel_number;
  } whereabouts_t;

  typedef enum logic [2:0] {
    NoPattern, Turf, Bricks, Planks, Setts, Frame, Weave, Dapples
  } pattern_e;

  typedef struct packed {
    logic [5:0]      density;
    logic [4:0]      opacity;
    logic            glows;
    pattern_e        pattern;
    logic            flat;     // the noise is stretched across
    logic            upright;  // or upwards
    logic [2:0][4:0] amplitude;
  } recipe_t;

  typedef struct packed {
    logic        built;
    recipe_t     recipe;
    logic [15:0] side;  // RGB565
    logic [15:0] top;
  } material_t;

  // ---- Effects ----

  // What the shader needs to know of a ray's direction.
  typedef struct packed {
    logic [2:0][7:0] cosine;        // of its angle to each axis
    logic [11:0]     scale;         // depth into the picture for each block along the ray, Q0.12
    logic [7:0]      sun_nearness;  // 32 more for each halving of the angle, from 0 at a right angle
  } outlook_t;

  // The texel in front of a face, and which way the nearest corner lies.
  typedef struct packed {
    texel_t [2:0] front;
    logic [1:0]   ring;
    plane_e       plane;
    logic [2:0]   upper_in_cell;   // the point is in the upper half, on each axis
    logic [2:0]   upper_in_texel;
    logic         in_design;
    link_t        variant;
    logic [2:0]   odd_block;       // the lowest bits of the block that was hit
  } corner_t;

  // Which of the three neighbours nearest to a point on a face are solid.
  typedef struct packed {
    logic corner, beside_v, beside_u;
  } neighbours_t;

  typedef struct packed {
    logic [7:0] sun;
    logic [7:0] lamp;
  } lights_t;

  // All that has been found out about one event.
  typedef struct packed {
    face_t             face;
    point_t            point;
    material_t         material;
    neighbours_t [1:0] solid;  // cells, and in [1] the texels of a custom block
    lights_t           lights;
  } fragment_t;

  // The pixels of a tile within one moving box's bounds, or the end of the tile's boxes.
  typedef struct packed {
    tile_t      tile;
    logic       ends;
    logic [6:0] box;
    logic [3:0] faded;
    logic [3:0] left, right;
    logic [2:0] top, bottom;
  } box_job_t;

  // The last moving box of the list that covers a pixel.
  typedef struct packed {
    logic [17:0] nearness;  // `distance` over the depth of its surface, Q4.14; 0 if there is none
    logic [15:0] distance;  // in blocks, Q8.8
    logic [15:0] colour;
  } box_pixel_t;

  // An event's part in its pixel.
  typedef struct packed {
    pixel_id_t   pixel;
    logic        ends, wet, layered;
    logic [13:0] distance;  // in blocks, Q10.4
    // Of the water or glass that begins here, in 256ths: at once, and more for each block.
    logic [7:0]  opacity;
    logic [5:0]  density;
  } layer_t;

  // A fragment, ready for its three channels. Weights go from 0 to Whole.
  typedef struct packed {
    layer_t      layer;
    logic [15:0] top, side;
    logic [8:0]  top_weight;
    logic [8:0]  gain;  // Q1.8
    logic        unlit;
    logic [7:0]  sky_light;
    lights_t     lights;
    logic [8:0]  fog;
    logic [7:0]  elevation, halo;
    logic        sun_disc;
  } surface_t;

  /* verilator lint_off UNUSEDSIGNAL */  // each of these needs a few fields of a record

  function automatic logic has_material(report_t report);
    return report.what inside {Hits, Enters};
  endfunction

  function automatic logic has_face(report_t report);
    return has_material(report) && report.plane != NoPlane;
  endfunction

  function automatic logic is_top(face_t face);
    return face.report.plane == PlaneY && face.positive;
  endfunction

  // A point's place within its cell along one axis, in 64ths.
  function automatic logic [5:0] place_in_cell(point_t point, logic [1:0] axis);
    return 6'({point.texel[axis], point.eighths[axis]} >> point.ring);
  endfunction

  function automatic corner_t corner_of(face_t face, point_t point, link_t variant);
    corner_t corner = '{ring: point.ring, plane: face.report.plane, in_design: point.in_design,
                        variant: variant, default: '0};
    for (int axis = 0; axis < 3; axis++) begin
      logic across = face.report.plane == plane_e'(axis + 1);
      corner.front[axis]          = point.texel[axis] + {{13{across && !face.positive}}, across};
      corner.upper_in_cell[axis]  = point.texel[axis][4'd2+4'(point.ring)];
      corner.upper_in_texel[axis] = point.eighths[axis][2];
      corner.odd_block[axis]      = point.texel[axis][3];
    end
    return corner;
  endfunction

  /* verilator lint_on UNUSEDSIGNAL */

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

  // ---- Colours ----

  // The shaders take a pixel's channels one after another.
  localparam logic [1:0] Blue = 0, Green = 1, Red = 2;

  localparam logic [8:0] Whole = 256;  // of a weight

  // One channel of an RGB565 colour, widened so that all ones stays all ones.
  function automatic logic [7:0] level_of(logic [15:0] colour, logic [1:0] channel);
    unique case (channel)
      Blue:    return {colour[4:0], colour[4:2]};
      Green:   return {colour[10:5], colour[10:9]};
      default: return {colour[15:11], colour[15:13]};
    endcase
  endfunction

  // The 4 x 4 Bayer matrix.
  function automatic logic [3:0] dither_threshold(logic [1:0] x, logic [1:0] y);
    return {x[0] ^ y[0], y[0], x[1] ^ y[1], y[1]};
  endfunction
endpackage
