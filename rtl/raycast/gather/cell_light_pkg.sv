// The light that is stored for each cell. docs/design/light.md describes the data.
package cell_light_pkg;
  import window_pkg::*;

  // Light has four channels: the lamps' three, numbered as in colour_pkg, and the sky's.
  localparam int Sky = 3;

  typedef logic [3:0][3:0] levels_t;
  localparam levels_t OpenSky = 16'hF000;

  typedef struct packed {
    logic [3:0] sky, lamps;
  } plain_light_t;

  // A neighbour's level less the cell's own, signed.
  typedef logic [2:0] rise_t;
  localparam rise_t Walled = 3'b100;  // they are too far apart for light to pass between them

  // Of the cell in front of a face, and of its three neighbours that are nearest to the point.
  typedef struct packed {
    logic [15:0] bounce;  // the cell's own, in RGB565
    rise_t [3:0] corner, beside_v, beside_u;
    levels_t     front;
  } surroundings_t;

  typedef logic [6:0] blend_t;  // a level, Q4.3

  typedef struct packed {
    logic [3:0]  sky;  // of every cell, unless it has a page
    logic [23:0] page;
    logic        spare;
    logic        has_bounce, has_lamps, has_page;
  } descriptor_t;

  // Bounced light lies in sheets of 64 halfwords, which are numbered from the light table. Three are
  // read: for the sheet of the chunk's bricks, for that of the brick's cells, and for the light.
  typedef logic [12:0] sheet_t;
  localparam sheet_t FirstSheetOfChunks = 384;
  typedef enum logic [1:0] {NoSheet, SheetOfChunks, SheetOfBricks, SheetOfCells} sheet_kind_e;

  /* verilator lint_off UNUSEDSIGNAL */  // it picks a few bits of a cell
  function automatic logic [11:0] place_in_page(cell_t c);
    return {c.at[ray_pkg::Y][3:0], c.at[ray_pkg::Z][3:0], c.at[ray_pkg::X][3:0]};
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  // Each byte of a page's word has one bit of eight levels.
  function automatic logic [3:0] level_in(logic [3:0][7:0] word, logic [2:0] number);
    return {word[3][number], word[2][number], word[1][number], word[0][number]};
  endfunction

  // The share of the sky's light that each level lets in, in 128ths. It is flat at both ends.
  function automatic logic [127:0][7:0] all_sky_shares();
    logic [127:0][7:0] shares;
    for (int n = 0; n < 128; n++) shares[n] = 8'(12 + (n * n * (180 - n) * 141 >> 20));
    return shares;
  endfunction
  localparam logic [127:0][7:0] SkyShares = all_sky_shares();

  // The light that each level of a lamp gives, in 256ths. No level is above 120.
  function automatic logic [127:0][7:0] all_lamp_lights();
    logic [127:0][7:0] lights;
    for (int n = 0; n < 128; n++) lights[n] = 8'(n * (n + 64) * 189 >> 14);
    return lights;
  endfunction
  localparam logic [127:0][7:0] LampLights = all_lamp_lights();
endpackage
