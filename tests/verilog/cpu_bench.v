// voxbeam_cpu runs programs/squares.S from a ROM on its io bus, with a RAM on another clock.
module cpu_bench;
  localparam RomBase = 32'h0001_0000, Results = 32'h1000_0000;

  reg clk_cpu = 0, clk_mem = 0, rst = 1;
  always #10 clk_cpu = !clk_cpu;
  always #7 clk_mem = !clk_mem;

  wire io_valid, io_write, valid, ready, write, wnext, rvalid;
  wire [31:0] address, io_wdata, wdata;
  wire [21:0] line;
  wire [23:0] word;
  wire [3:0] wstrobe;
  reg [31:0] io_rdata = 0, sum = 0, ram[0:63];
  reg [7:0] rom[0:255];

  voxbeam_cpu cpu (
    .clk_cpu_i(clk_cpu), .rst_cpu_i(rst), .timer_irq_i(1'b0), .external_irq_i(1'b0),
    .io_valid_o(io_valid), .io_write_o(io_write), .io_address_o(address), .io_strobe_o(),
    .io_wdata_o(io_wdata), .io_error_i(1'b0), .io_rdata_i(io_rdata),
    .clk_mem_i(clk_mem), .rst_mem_i(rst), .mem_valid_o(valid), .mem_ready_i(ready),
    .mem_write_o(write), .mem_line_o(line), .mem_wnext_i(wnext), .mem_wdata_o(wdata),
    .mem_wstrobe_o(wstrobe), .mem_rvalid_i(rvalid), .mem_rdata_i(ram[word[5:0]]));

  mem_port port (clk_mem, valid, write, line, ready, wnext, rvalid, word);

  integer i, lane;
  always @(posedge clk_mem) begin
    for (lane = 0; lane < 4; lane = lane + 1) begin
      if (wnext && wstrobe[lane]) ram[word[5:0]][8*lane+:8] <= wdata[8*lane+:8];
    end
  end

  wire [7:0] at = address - RomBase;
  always @(posedge clk_cpu) begin
    if (io_valid && !io_write) io_rdata <= {rom[at+3], rom[at+2], rom[at+1], rom[at]};
    if (io_valid && io_write && address == Results) sum <= io_wdata;
    if (io_valid && io_write && address == Results + 4) begin
      if (sum === 4900 && io_wdata === 70 && ram[11] === {16'd576, 16'd529}) $display("PASS");
      else $display("the sum is %0d, its root %0d, and RAM ends in %h", sum, io_wdata, ram[11]);
      $finish;
    end
  end

  reg [8*256-1:0] rom_file;
  initial begin
    for (i = 0; i < 256; i = i + 1) {rom[i], ram[i/4]} = 0;
    if ($value$plusargs("rom=%s", rom_file)) $readmemh(rom_file, rom);
    repeat (8) @(negedge clk_cpu);
    rst = 0;
    repeat (5000) @(negedge clk_cpu);
    $display("the program did not end");
    $finish;
  end
endmodule
