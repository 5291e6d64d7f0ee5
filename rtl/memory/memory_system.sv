// The SDRAM as its four clients see it: the arbiter and the controller behind the mem bus.
module memory_system #(
  parameter int ClockHz    = 100_000_000,
  parameter int RowBits    = 13,
  parameter int ColumnBits = 9,
  parameter int DataBits   = 16
) (
  input  logic                   clk_i,
  input  logic                   rst_i,
  input  sdram_pkg::capture_t    capture_i,  // steady while a read is under way

  input  mem_pkg::mem_request_t  scan_request_i,
  output mem_pkg::mem_response_t scan_response_o,
  input  mem_pkg::mem_request_t  cpu_request_i,
  output mem_pkg::mem_response_t cpu_response_o,
  input  mem_pkg::mem_request_t  fetch_request_i,
  output mem_pkg::mem_response_t fetch_response_o,
  input  mem_pkg::mem_request_t  store_request_i,
  output mem_pkg::mem_response_t store_response_o,

  // Each of these needs one more register in its pad.
  output sdram_pkg::command_e    sdram_command_o,
  output logic [1:0]             sdram_bank_o,
  output logic [RowBits-1:0]     sdram_address_o,
  output logic [DataBits/8-1:0]  sdram_dqm_o,
  output logic                   sdram_dq_enable_o,
  output logic [DataBits-1:0]    sdram_dq_o,
  input  logic [DataBits-1:0]    sdram_dq_i
);
  import mem_pkg::*;

  localparam int Scan = 0, Cpu = 1, Fetch = 2, Store = 3, Clients = 4;
  // Scan-out's runs outweigh the slowest run of any other client by enough to keep it fed. The
  // CPU's cache blocks and the raycaster's stores are two lines long.
  localparam int RunLines[Clients] = '{8, 2, 4, 2};

  mem_request_t requests[Clients];
  mem_response_t responses[Clients];
  logic [Clients-1:0] client_ready, client_wnext, client_rvalid, client;
  logic valid, ready, write, wnext;
  line_t line;
  logic [31:0] wdata, rdata;
  logic [3:0] wstrobe;

  assign requests[Scan]   = scan_request_i;
  assign requests[Cpu]    = cpu_request_i;
  assign requests[Fetch]  = fetch_request_i;
  assign requests[Store]  = store_request_i;
  assign scan_response_o  = responses[Scan];
  assign cpu_response_o   = responses[Cpu];
  assign fetch_response_o = responses[Fetch];
  assign store_response_o = responses[Store];

  for (genvar c = 0; c < Clients; c++) begin : g_response
    assign responses[c] = '{
      ready: client_ready[c], wnext: client_wnext[c], rvalid: client_rvalid[c], rdata: rdata
    };
  end

  mem_arbiter #(.Clients(Clients), .RunLines(RunLines)) arbiter (
    .clk_i, .rst_i,
    .requests_i(requests), .ready_o(client_ready), .wnext_o(client_wnext),
    .valid_o(valid), .ready_i(ready), .write_o(write), .line_o(line), .client_o(client),
    .wdata_o(wdata), .wstrobe_o(wstrobe), .wnext_i(wnext)
  );

  sdram_controller #(
    .ClockHz(ClockHz), .RowBits(RowBits), .ColumnBits(ColumnBits), .DataBits(DataBits),
    .Clients(Clients)
  ) controller (
    .clk_i, .rst_i, .capture_i,
    .valid_i(valid), .ready_o(ready), .write_i(write), .line_i(line), .client_i(client),
    .wdata_i(wdata), .wstrobe_i(wstrobe), .wnext_o(wnext),
    .rvalid_o(client_rvalid), .rdata_o(rdata),
    .sdram_command_o, .sdram_bank_o, .sdram_address_o,
    .sdram_dqm_o, .sdram_dq_enable_o, .sdram_dq_o, .sdram_dq_i
  );
endmodule
