// Colours one pixel of a cell from the font and the palette.
// Latency: 2 cycles.
module glyph_painter (
  input  logic            clk_i,
  input  text_pkg::cell_t cell_i,
  input  logic [2:0]      x_i,       // within the cell
  input  logic [2:0]      y_i,
  output logic            opaque_o,  // 0: what lies under the text shows through
  output logic [23:0]     rgb_o
);
  localparam int GlyphRows = $bits(font_pkg::Glyphs) / 8;

  (* rom_style = "block" *) logic [7:0] font[GlyphRows];
  initial for (int i = 0; i < GlyphRows; i++) font[i] = font_pkg::Glyphs[8*i+:8];

  logic [7:0] glyph_row_q;
  logic [2:0] x_q;
  text_pkg::colour_t foreground_q, background_q, colour;
  logic ink;

  assign ink    = glyph_row_q[x_q];
  assign colour = ink ? foreground_q : background_q;

  always_ff @(posedge clk_i) begin
    glyph_row_q  <= font[{cell_i.character, y_i}];
    x_q          <= x_i;
    foreground_q <= cell_i.foreground;
    background_q <= cell_i.background;

    opaque_o <= ink || background_q != '0;
    rgb_o    <= palette_pkg::Rgb[colour];
  end
endmodule
