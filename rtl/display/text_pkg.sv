// The types of the character driver, which depends on nothing else in the SoC.
package text_pkg;
  typedef logic [3:0] colour_t;  // a number in palette.txt

  typedef struct packed {
    logic [10:0] x;
    logic [9:0]  y;
  } position_t;  // in pixels from the top left; a cell is 8x8

  typedef struct packed {
    colour_t    background;  // 0 is transparent
    colour_t    foreground;
    logic [7:0] character;
  } cell_t;

  // A cell of a compiled page.
  typedef struct packed {
    logic       live;
    colour_t    background;
    colour_t    foreground;
    logic [8:0] content;  // a character; if `live`, 6 bits of link and 3 that choose a hex digit
  } page_cell_t;

  // row * columns + column, for a constant `columns`. Shifts and adds keep the DSP blocks free.
  function automatic logic [12:0] cell_index(logic [7:0] column, logic [6:0] row,
                                             logic [6:0] columns);
    cell_index = 13'(column);
    for (int i = 0; i < 7; i++) if (columns[i]) cell_index += 13'(row) << i;
  endfunction
endpackage
