// What is looked up for an event: its block's material, its neighbours and its light.
package fragment_pkg;
  import ray_pkg::*, window_pkg::*, event_pkg::*, cell_light_pkg::*;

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

  // A unit vector, in 16ths.
  typedef struct packed {
    logic       negative;
    logic [3:0] size;
  } lean_t;

  typedef struct packed {
    logic        present;
    lean_t [2:0] along;
  } normal_t;

  typedef struct packed {
    normal_t     normal;
    logic        built;
    recipe_t     recipe;
    logic [15:0] side;  // RGB565
    logic [15:0] top;
  } material_t;

  // The texel in front of a face, the face's ring, and which way the nearest corner lies.
  typedef struct packed {
    texel_t [2:0] front;
    ring_t        ring;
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

  // What light_finder says of a face.
  typedef struct packed {
    logic       sun_blocked;
    logic [7:0] lamp;
  } lighting_t;

  // All that has been found out about one event.
  typedef struct packed {
    face_t             face;
    point_t            point;
    material_t         material;
    neighbours_t [1:0] solid;  // cells, and in [1] the texels of a custom block
    lights_t           lights;
    plain_light_t      plain_light;
  } fragment_t;

  // The cell in front of a face, and which of its neighbours to blend its light with.
  typedef struct packed {
    cell_t      front;
    logic [2:0] u, v;     // each is one axis, or both are none
    logic [2:0] upwards;  // on each axis
  } light_question_t;

  /* verilator lint_off UNUSEDSIGNAL */  // they need a few fields of a record
  function automatic corner_t corner_of(face_t face, point_t point, link_t variant);
    corner_t corner = '{ring: point.ring, plane: face.report.plane,
                        in_design: point.in_design, variant: variant, default: '0};
    for (int axis = 0; axis < 3; axis++) begin
      logic across = point.crossed == plane_e'(axis + 1);
      corner.front[axis]          = point.texel[axis] + {{15{across && !point.positive}}, across};
      corner.upper_in_cell[axis]  = point.texel[axis][4'd2+4'(point.ring)];
      corner.upper_in_texel[axis] = point.eighths[axis][2];
      corner.odd_block[axis]      = point.texel[axis][3];
    end
    // The light on a step at a seam is that just before its upper edge.
    if (point.crossed != PlaneY && face.report.plane == PlaneY) begin
      corner.front[Y] = (point.texel[Y] | ~(16'hFFF8 << point.ring)) + 1'b1;
    end
    // Ripples blur what falls on water: four texels share their light, and one ray to the sun.
    for (int axis = 0; axis < 3; axis++) begin
      if (face.report.what == Enters && !point.in_design && face.report.plane != plane_e'(axis + 1)) begin
        corner.front[axis][0] = 1'b0;
      end
    end
    return corner;
  endfunction

  // The cosine of the angle at which the sun meets a face, or 0 from behind it.
  function automatic logic [7:0] sun_on(face_t face, settings_pkg::look_t look);
    logic [1:0] axis = normal_axis(face.report.plane);
    return look.effects.daylight && has_face(face.report) && look.sun_negative[axis] != face.positive ?
        look.sun[axis][17:10] : '0;
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */
endpackage
