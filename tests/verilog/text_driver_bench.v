// voxbeam_text_driver, with the pages of examples/counter. A field must have the same pixels as the
// expected characters have when they are drawn in the layer.
module text_driver_bench;
  localparam Latency = 6, SampleCycles = 200;
  localparam Count = 0, State = 1;           // the links
  localparam Column = 45, FirstRow = 26;     // of the fields
  localparam [23:0] Yellow = 24'hfcdc58;     // colour 8, in which the page shows values

  reg clk = 0, rst = 1;
  always #5 clk = !clk;

  reg sample = 0, show_page = 0;
  reg [10:0] x = 0;
  reg [9:0] y = 0;
  reg [7:0] character = 0;
  reg [31:0] value = 0, count = 0, state = 0;
  wire [7:0] link;
  wire [23:0] rgb;

  voxbeam_text_driver driver (
    .clk_link_i(clk), .rst_link_i(rst), .sample_i(sample), .marking_i(2'd0), .sampling_o(),
    .link_index_o(link), .link_value_i(value), .link_absent_i(1'b0),
    .clk_pix_i(clk), .x_i(x), .y_i(y), .show_page_i(show_page), .page_i(3'd0),
    .layer_index_o(), .layer_cell_i({4'd1, 4'd8, character}), .opaque_o(), .rgb_o(rgb));

  always @(posedge clk) value <= link == Count ? count : link == State ? state : 0;

  task read_cell(input page, input integer column, input integer row, output [63:0] ink);
    integer i;
    begin
      show_page = page;
      for (i = 0; i < 64 + Latency; i = i + 1) begin
        if (i >= Latency) ink[i-Latency] = rgb == Yellow;
        x = 8 * column + i % 8;
        y = 8 * row + i / 8 % 8;
        @(negedge clk);
      end
    end
  endtask

  integer wrong = 0;

  task expect_text(input integer row, input [8*4-1:0] text);
    integer i;
    reg [63:0] shown, drawn;
    for (i = 0; i < 4; i = i + 1) begin
      character = text[8*(3-i)+:8];
      read_cell(1, Column + i, row, shown);
      read_cell(0, Column + i, row, drawn);
      if (shown !== drawn || (drawn != 0) !== (character != " ")) begin
        $display("row %0d does not show the '%c' of \"%s\"", row, character, text);
        wrong = wrong + 1;
      end
    end
  endtask

  task take_sample;
    begin
      sample = 1;
      @(negedge clk) sample = 0;
      repeat (SampleCycles) @(negedge clk);
    end
  endtask

  initial begin
    repeat (2) @(negedge clk);
    {rst, count, state} = {1'b0, 32'hbeef, 32'd2};
    take_sample;
    expect_text(FirstRow, "4887");
    expect_text(FirstRow + 2, "beef");
    expect_text(FirstRow + 4, "1011");
    expect_text(FirstRow + 6, "fall");
    count = 'h0123;
    expect_text(FirstRow + 2, "beef");  // until the next sample
    take_sample;
    expect_text(FirstRow, "  29");
    expect_text(FirstRow + 2, "0123");
    if (wrong == 0) $display("PASS");
    $finish;
  end
endmodule
