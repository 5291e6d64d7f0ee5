// Channels, weights and dithering.
package colour_pkg;
  typedef logic [2:0][7:0] rgb_t;  // red is [2]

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
