// Looks up the cell of a compiled page under a position, and turns live cells into hex digits.
// Contract: value_i answers link_o one cycle later.
// Latency:  3 cycles.
module live_page #(
  // These five are the constants of the page's generated package.
  parameter int Left    = 0,
  parameter int Top     = 0,
  parameter int Columns = 2,
  parameter int Rows    = 1,
  parameter logic [Columns*Rows*$bits(text_pkg::page_cell_t)-1:0] Cells = '0
) (
  input  logic            clk_i,
  input  logic            show_i,
  input  logic [7:0]      column_i,
  input  logic [6:0]      row_i,
  output logic [5:0]      link_o,
  input  logic [31:0]     value_i,
  output logic            covers_o,  // the page is shown, and the position is on it
  output text_pkg::cell_t cell_o
);
  localparam int CellBits = $bits(text_pkg::page_cell_t);
  localparam int IndexBits = $clog2(Columns * Rows);

  (* rom_style = "block" *) logic [CellBits-1:0] rom[Columns*Rows];
  initial for (int i = 0; i < Columns * Rows; i++) rom[i] = Cells[i*CellBits+:CellBits];

  function automatic logic [7:0] hex_digit(logic [3:0] nibble);
    return nibble < 10 ? "0" + 8'(nibble) : "a" - 8'd10 + 8'(nibble);
  endfunction

  logic [7:0] column;  // from the page's top left; large to the left of it and above it
  logic [6:0] row;
  logic covers;
  logic [1:0] covers_q;
  text_pkg::page_cell_t read_q, linked_q;

  assign column = column_i - 8'(Left);
  assign row    = row_i - 7'(Top);
  assign covers = show_i && column < 8'(Columns) && row < 7'(Rows);
  assign link_o = read_q.content[8:3];

  always_ff @(posedge clk_i) begin
    {covers_o, covers_q} <= {covers_q, covers};
    if (covers) read_q <= rom[IndexBits'(text_pkg::cell_index(column, row, 7'(Columns)))];
    linked_q <= read_q;
    if (covers_q[1]) begin
      cell_o <= '{linked_q.background, linked_q.foreground, linked_q.content[7:0]};
      if (linked_q.live) cell_o.character <= hex_digit(value_i[4*linked_q.content[2:0]+:4]);
    end
  end
endmodule
