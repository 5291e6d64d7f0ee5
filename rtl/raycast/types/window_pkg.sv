// The nodes of the voxel window, and how a cell is numbered in them. docs/design/window.md
// describes the data.
package window_pkg;
  import ray_pkg::*;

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
    logic [13:0] wide, high;  // in texels
  } box_t;

  // What a look-up reads. The last three follow one another into a custom block.
  typedef enum logic [2:0] {
    AllLevels,
    // The chunk's node is known to say Mixed here. Without this, two rays could evict each other's
    // nodes in turn for ever.
    BrickOnly,
    BelowRegion,  // likewise the region's node, where the far rings make those evict each other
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
    ring_t           ring;
    logic [2:0][7:0] at;  // y has only 7 bits
  } cell_t;

  /* verilator lint_off UNUSEDSIGNAL */  // each of these picks a few bits of a cell

  // The number of the cell's child among 4 x 4 x 4 that are 2^level cells wide.
  function automatic logic [5:0] child_number(cell_t c, int level);
    return {c.at[Y][level+1], c.at[Z][level+1], c.at[X][level+1],
            c.at[Y][level], c.at[Z][level], c.at[X][level]};
  endfunction

  function automatic cell_t cell_at(texel_t [2:0] texel, ring_t ring);
    cell_t c = '{ring: ring, at: '0};
    for (int axis = 0; axis < 3; axis++) c.at[axis] = 8'(texel[axis][15:3] >> ring);
    return c;
  endfunction

  function automatic logic [11:0] cell_in_chunk(cell_t c);
    return {child_number(c, 2), child_number(c, 0)};
  endfunction

  // A texel's number among the 512 of a custom block.
  function automatic logic [8:0] texel_in_block(texel_t [2:0] t);
    return {t[Y][2], t[Z][2], t[X][2], t[Y][1], t[Z][1], t[X][1], t[Y][0], t[Z][0], t[X][0]};
  endfunction

  function automatic logic [7:0] region_number(cell_t c);
    return {c.ring, c.at[Y][6], c.at[Z][7:6], c.at[X][7:6]};
  endfunction

  // Rings 4 and 5 have half as many layers of slots, and share those of one ring.
  function automatic logic [13:0] chunk_slot(cell_t c);
    return {c.ring[2] ? {3'd4, c.ring[0]} : {c.ring, c.at[Y][6]}, c.at[Y][5:4], c.at[Z][7:4], c.at[X][7:4]};
  endfunction

  // The inverse of chunk_slot() and cell_in_chunk(), in the first four rings.
  function automatic cell_t cell_in_slot(logic [13:0] slot, logic [11:0] n);
    return '{ring: 3'(slot[12:11]),
             at: {slot[7:4], n[10], n[7], n[4], n[1], 1'b0, slot[10:8], n[11], n[8], n[5], n[2],
                  slot[3:0], n[9], n[6], n[3], n[0]}};
  endfunction

  /* verilator lint_on UNUSEDSIGNAL */

  // One cell on, along each of these axes.
  function automatic cell_t neighbour_of(cell_t c, logic [2:0] axes, logic [2:0] upwards);
    cell_t next = c;
    for (int axis = 0; axis < 3; axis++) next.at[axis] = c.at[axis] + {{7{axes[axis] && !upwards[axis]}}, axes[axis]};
    return next;
  endfunction
endpackage
