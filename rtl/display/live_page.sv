// Looks up the cell of a compiled page under a position, and fills in those of its fields.
// Contract: marked_i and character_i answer place_o one cycle later.
// Latency:  4 cycles.
module live_page
  import text_pkg::*;
#(
  parameter layout_t Layout = NoPages,
  parameter logic [Layout.pages*MapRows*8-1:0]                     RowMap = '0,
  parameter logic [Layout.rows*Layout.columns*$bits(page_cell_t)-1:0] Cells  = '0
) (
  input  logic        clk_i,
  input  logic        show_i,
  input  page_t       page_i,
  input  logic [7:0]  column_i,
  input  logic [6:0]  row_i,
  output logic [10:0] place_o,
  input  logic        marked_i,
  input  logic [7:0]  character_i,
  output logic        covers_o,  // the page is shown, and the position is on it
  output cell_t       cell_o
);
  localparam int CellBits = $bits(page_cell_t);
  localparam int CellCount = Layout.rows * Layout.columns;
  localparam int MapEntries = Layout.pages * MapRows;
  typedef logic [$clog2(CellCount)-1:0] index_t;
  typedef logic [$clog2(MapEntries)-1:0] entry_t;

  (* rom_style = "block" *) logic [CellBits-1:0] cells[CellCount];
  (* rom_style = "logic" *) logic [6:0] row_map[MapEntries];
  initial for (int i = 0; i < CellCount; i++) cells[i] = Cells[i*CellBits+:CellBits];
  initial for (int i = 0; i < MapEntries; i++) row_map[i] = RowMap[8*i+:7];

  logic [7:0] column, column_q;  // from the page's top left; large to the left of it and above it
  logic [6:0] row, row_number_q;
  logic within_q, covers;
  logic [1:0] covers_q;
  page_cell_t read_q, waiting_q;

  assign column  = column_i - 8'(Layout.left);
  assign row     = row_i - 7'(Layout.top);
  assign covers  = within_q && row_number_q != 0;
  assign place_o = read_q.content;

  always_ff @(posedge clk_i) begin
    if (covers) read_q <= cells[index_t'(cell_index(column_q, row_number_q - 1'b1, 7'(Layout.columns)))];
  end

  always_ff @(posedge clk_i) begin
    within_q <= show_i && column < 8'(Layout.columns) && row < 7'(MapRows) &&
                int'(page_i) < Layout.pages;
    if (show_i) {column_q, row_number_q} <= {column, row_map[entry_t'({page_i, row[5:0]})]};
    {covers_o, covers_q} <= {covers_q, covers};
    waiting_q <= read_q;
    if (covers_q[1]) begin
      cell_o <= '{colour_t'(Layout.paper), waiting_q.foreground, 8'(waiting_q.content)};
      if (waiting_q.live) cell_o.character <= character_i;
      if (waiting_q.live && marked_i) cell_o.background <= colour_t'(Layout.mark);
    end
  end
endmodule
