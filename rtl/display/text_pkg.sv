// The types of the character driver, which depends on nothing else in the SoC.
package text_pkg;
  localparam int Latency = 6;  // of text_driver, in pixel clocks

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

  typedef logic [7:0] link_t;  // a page file's package names them: LinkPc for {pc:08x}
  typedef logic [2:0] page_t;

  // Which values a sample highlights.
  typedef enum logic [1:0] {
    MarkNone,     // for the first sample, which has nothing to be compared with
    MarkChanged,  // those that differ from the sample before
    MarkMore      // those, and the ones that are highlighted already
  } marking_e;

  // A link as it was sampled.
  typedef struct packed {
    logic        marked;
    logic        absent;
    logic [31:0] value;
  } sample_t;

  // The rest is what tools/text_rom makes of a page file.

  typedef struct packed {
    int left, top, columns;  // in cells, and the same for every page
    int pages;
    int rows;                // different ones, in all pages together
    int links, fields, name_bytes;
    int paper, mark;         // the background, and that of a highlighted field
  } layout_t;

  localparam layout_t NoPages = '{0, 0, 2, 1, 1, 1, 2, 2, 0, 0};

  // Each page has this many entries in the row map: a row's number from 1, or 0 below the page.
  localparam int MapRows = 64;

  typedef struct packed {
    logic        live;
    colour_t     foreground;
    logic [10:0] content;  // a character; if `live`, the place of one among those of all fields
  } page_cell_t;

  typedef enum logic [2:0] {
    FormatHex, FormatBits, FormatDecimal, FormatZeros, FormatName, FormatHexOrBlank, FormatText
  } format_e;

  // Fields take their places in order, and each from its last character to its first.
  typedef struct packed {
    link_t      link;
    format_e    format;
    logic       quiet;       // never highlighted
    logic [5:0] last;        // its width, less 1
    logic [7:0] names;       // where its names start, in units of 8 bytes
    logic [2:0] name_shift;  // each takes 2^name_shift bytes
    logic [6:0] last_name;
  } field_t;

  // row * columns + column, for a constant `columns`. Shifts and adds keep the DSP blocks free.
  function automatic logic [12:0] cell_index(logic [7:0] column, logic [6:0] row,
                                             logic [6:0] columns);
    cell_index = 13'(column);
    for (int i = 0; i < 7; i++) if (columns[i]) cell_index += 13'(row) << i;
  endfunction
endpackage
