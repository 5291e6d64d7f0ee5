// What is known of a tile's beam. docs/design/raycaster.md explains why it changes no pixel.
package beam_pkg;
  import ray_pkg::*;

  typedef logic [$clog2(Beams)-1:0] beam_t;

  // A direction's part along one axis, in 2^-12 and so that the numbers are in the parts' order.
  typedef logic [12:0] rank_t;

  // The box round a tile's directions.
  typedef struct packed {
    rank_t [2:0] least, greatest;
    reach_t      reach;
  } bounds_t;

  // Where rays may start.
  typedef struct packed {
    ring_t  ring;
    range_t range;
  } start_t;

  // One ring's part of a beam.
  typedef struct packed {
    beam_t  beam;
    start_t start;
  } round_t;

  /* verilator lint_off UNUSEDSIGNAL */  // the low bits
  function automatic rank_t rank_of(part_t part);
    return {1'b1, part.advance[17:6]} ^ {13{part.negative}};
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  // The least or the greatest part that has this rank.
  function automatic part_t part_of(rank_t rank, logic greatest);
    return '{negative: !rank[12], advance: {rank[11:0], {6{greatest}}} ^ {18{!rank[12]}}};
  endfunction
endpackage
