// The moving boxes, on their way from the list to the pixels.
package box_pkg;
  import ray_pkg::*;

  // The pixels of a tile within one moving box's bounds, or the end of the tile's boxes.
  typedef struct packed {
    tile_t      tile;
    logic       ends;
    logic [6:0] box;
    logic [3:0] faded;
    logic [3:0] left, right;
    logic [2:0] top, bottom;
  } box_job_t;

  // The last moving box of the list that covers a pixel, and where the ray meets it.
  typedef struct packed {
    logic [17:0] nearness;  // `distance` over the depth of its surface, Q4.14; 0 if there is none
    logic [15:0] distance;  // in blocks, Q8.8
    logic [15:0] colour;
    logic [19:0] texture;   // the low bits of a recipe
    plane_e      plane;     // of its face, among its own axes
    logic [7:0]  cosine;    // nearly that of the angle at which the ray meets it
  } box_face_t;

  typedef logic [2:0][7:0] box_texel_t;  // along its own axes

  typedef struct packed {
    box_face_t  face;
    box_texel_t texel;
  } box_pixel_t;
endpackage
