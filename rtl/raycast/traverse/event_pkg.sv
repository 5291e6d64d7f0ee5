// What the lanes find: each place where a ray ends, or enters water or glass.
package event_pkg;
  import ray_pkg::*, window_pkg::*;

  // What a lane reports of a ray. It goes on after entering water or glass.
  typedef enum logic [1:0] {Escapes, Hits, Enters} event_e;

  typedef struct packed {
    payload_t    payload;
    event_e      what;
    logic        murky;     // the ray started in water or glass
    logic        layered;   // this is not its first event
    range_t      left;      // where it left the water or glass before this; all ones if it has not
    plane_e      plane;     // NoPlane: the ray starts here
    logic [17:0] distance;  // in blocks, Q11.7
  } report_t;

  // An event as it leaves a lane. Until result_queue, `left` is where the ray last turned wet or dry.
  typedef struct packed {
    logic            valid;
    logic            of_beam;
    report_t         report;
    logic            wet;
    ring_t           ring;
    logic            at_seam;  // the ray has just come from a finer ring, to a face that this one hides
    logic [2:0]      negative;
    crossed_t        crossed;
    logic [2:0][2:0] beyond;  // the last plane crossed, in eighths of a texel
    logic            in_design;
    link_t           variant;
  } result_t;

  // A shadow ray's end.
  typedef struct packed {
    logic            valid;
    logic            blocked;
    shadow_payload_t payload;
  } verdict_t;

  // Each goes from lane to lane a cycle ahead of the thing itself, and keeps its place for it.
  typedef struct packed {
    logic result, verdict;
  } claims_t;

  typedef struct packed {
    report_t    report;
    logic       positive;  // the face looks up its axis
    logic [3:0] speckle;   // a fixed random darkening, which tells one block from the next
  } face_t;

  // Where an event happened.
  typedef struct packed {
    ring_t           ring;
    logic            at_seam;
    plane_e          crossed;   // these two are the face's, unless that has been turned at a seam
    logic            positive;
    texel_t [2:0]    texel;
    logic [2:0][2:0] eighths;  // of the texel
    logic            in_design;
  } point_t;

  // The way from a cell to the one that lights its face.
  typedef struct packed {
    logic   unknown;  // at a seam, where that one is in another ring
    plane_e plane;    // NoPlane: it is the same cell
    logic   positive;
  } front_t;

  // Where to find a block's type, and its plain light.
  typedef struct packed {
    logic [13:0] slot;
    logic [11:0] cell_number;
    logic        in_design;
    link_t       variant;
    logic [8:0]  texel_number;
    front_t      front;
  } block_index_t;

  /* verilator lint_off UNUSEDSIGNAL */  // each of these needs a few fields of a record

  function automatic logic has_material(report_t report);
    return report.what != Escapes;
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

  /* verilator lint_on UNUSEDSIGNAL */
endpackage
