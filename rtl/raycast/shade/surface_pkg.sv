// What passes between the stages of the shader.
package surface_pkg;
  import ray_pkg::*, cell_light_pkg::*, fragment_pkg::*;

  // An event's part in its pixel.
  typedef struct packed {
    pixel_id_t   pixel;
    logic        ends, murky, layered;
    range_t      distance;
    range_t      left;  // the medium before it; all ones if it has not
    // Of the water or glass that begins here, in 256ths: at once, and more for each block.
    logic [7:0]  opacity;
    logic [5:0]  density;
  } layer_t;

  // What a fragment's ray and its neighbours add to it.
  typedef struct packed {
    logic       hidden;  // by a moving box
    logic [7:0] occlusion;
    logic [6:0] sheen;
    logic [7:0] cosine, halo;
    logic [1:0] shine;  // of a star or the sun's disc, in thirds of white
  } setting_t;

  // A fragment, ready for its three channels. Weights go from 0 to Whole.
  typedef struct packed {
    layer_t      layer;
    logic [15:0] top, side;
    logic [8:0]  top_weight;
    logic [8:0]  gain;  // Q1.8
    logic        unlit;
    logic [7:0]  sky_light;
    lights_t     lights;
    logic [2:0][7:0] lamps;  // the stored light in 256ths; but plain light has only its level, as red
    logic [8:0]  fog;
    logic [7:0]  elevation, halo;
    logic [1:0]  shine;
  } surface_t;

  /* verilator lint_off UNUSEDSIGNAL */  // each depends on a few of the effects

  // Whether a surface has more to it than a colour and its face's light.
  function automatic bit is_rich(settings_pkg::effects_t fitted);
    return fitted.textures || fitted.occlusion || fitted.daylight || fitted.outline || fitted.light;
  endfunction

  // Whether a fragment depends on its ray's heading or on its neighbours.
  function automatic bit has_setting(settings_pkg::effects_t fitted);
    return is_rich(fitted) || fitted.water || fitted.boxes;
  endfunction

  // From a surface to its blue, in `painter`.
  function automatic int painting_cycles(settings_pkg::effects_t fitted);
    return is_rich(fitted) ? 11 : 7;
  endfunction

  /* verilator lint_on UNUSEDSIGNAL */
endpackage
