// voxbeam_raycaster looks over a red plain under a blue sky, with the horizon in the middle of its
// first tile. A whole frame would take Icarus many minutes, so the bench ends with that tile.
module raycaster_bench;
  // Where the window's tables and the picture are, in bytes.
  localparam Regions = 'h000_0000, Chunks = 'h010_0000, Table = 'h020_0000, Colours = 'h030_0000;
  localparam Picture = 'h040_0000, Bricks = 'h100_0000;
  localparam RowWords = 200, TileWords = 8, TileRows = 8;
  localparam [15:0] Red = 16'hf800, Green = 16'h07e0, Blue = 16'h001f;

  reg clk = 0, rst = 1;
  always #5 clk = !clk;

  reg io_valid = 0;
  reg [15:0] offset = 0;
  reg [31:0] io_wdata = 0, rdata;
  wire idle, fetch_valid, fetch_ready, rvalid, store_valid, store_ready, wnext;
  wire [21:0] fetch_line, store_line;
  wire [23:0] fetch_word, store_word;
  wire [31:0] wdata;

  voxbeam_raycaster raycaster (
    .clk_cpu_i(clk), .rst_cpu_i(rst), .io_valid_i(io_valid), .io_write_i(1'b1),
    .io_offset_i(offset), .io_wdata_i(io_wdata), .io_rdata_o(), .idle_o(idle),
    .clk_ray_i(clk), .rst_ray_i(rst),
    .fetch_valid_o(fetch_valid), .fetch_ready_i(fetch_ready), .fetch_line_o(fetch_line),
    .fetch_rvalid_i(rvalid), .fetch_rdata_i(rdata),
    .store_valid_o(store_valid), .store_ready_i(store_ready), .store_line_o(store_line),
    .store_wnext_i(wnext), .store_wdata_o(wdata));

  mem_port fetch (clk, fetch_valid, 1'b0, fetch_line, fetch_ready, , rvalid, fetch_word);
  mem_port store (clk, store_valid, 1'b1, store_line, store_ready, wnext, , store_word);

  // The world, laid out as docs/design/window.md says: air from y = 64 up, and blocks of type 1 below.
  always @* begin
    case (4 * fetch_word & ~'hf_ffff)
      Regions: rdata = fetch_word[6] ? 32'h0000_0000 : 32'hffff_ffff;
      Chunks:  rdata = 32'h5555_5555;
      Table:   rdata = 32'h0001_0000;
      Colours: rdata = fetch_word[17:0] == 2 ? {Green, Red} : 0;
      default: rdata = 0;
    endcase
  end

  // Speckle and dither touch each channel's lowest bits.
  function is(input [15:0] pixel, input [15:0] colour);
    is = ((pixel ^ colour) & 16'he71c) === 0;
  endfunction

  wire [23:0] row = (store_word - Picture / 4) / RowWords;
  wire [23:0] column = (store_word - Picture / 4) % RowWords;
  wire [15:0] expected = row < TileRows / 2 ? Blue : Red;
  integer words = 0, wrong = 0;

  always @(posedge clk) begin
    if (wnext && row < TileRows && column < TileWords) begin
      words = words + 1;
      if (!is(wdata[15:0], expected) || !is(wdata[31:16], expected)) begin
        $display("word %0d of row %0d is %h", column, row, wdata);
        wrong = wrong + 1;
      end
      if (words == TileRows * TileWords) begin
        if (wrong == 0 && idle === 0) $display("PASS");
        $finish;
      end
    end
  end

  task write(input [15:0] register, input [31:0] value);
    begin
      {io_valid, offset, io_wdata} = {1'b1, register, value};
      @(negedge clk) io_valid = 0;
    end
  endtask

  initial begin
    repeat (8) @(negedge clk);
    rst = 0;
    write('h0c, Picture);
    write('h10, 10 << 16);      // the eye, a block above the ground
    write('h14, 65 << 16);
    write('h18, 10 << 16);
    write('h24, 7 << 26);       // the top row looks up by 7/16,
    write('h28, 1 << 30);       // along z
    write('h30, 1 << 24);
    write('h44, -(1 << 27));    // and each row by 1/8 less
    write('h50, 1 << 16 | 100); // headroom and view
    write('h58, 'h0000ff);      // the sky
    write('h5c, 'h0000ff);
    write('h64, 'hffff);        // full light on the tops
    write('h70, Regions);
    write('h74, Chunks);
    write('h78, Bricks);
    write('h7c, Table);
    write('h80, Colours);
    write('h00, 1);
    repeat (6000) @(negedge clk);
    $display("only %0d words of the first tile were stored", words);
    $finish;
  end
endmodule
