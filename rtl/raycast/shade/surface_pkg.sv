// What passes between the stages of effect_shader.
package surface_pkg;
  import ray_pkg::*, fragment_pkg::*;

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
endpackage
