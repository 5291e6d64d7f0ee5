// Hands each access of the CPU's io bus to the device that memory_map.toml puts at its address, and
// returns that device's answer in the next cycle. An address with no device, or a write to a
// read-only one, is an error.
module io_decoder
  import regs_pkg::*;
(
  input  logic                   clk_i,
  input  cpu_pkg::bus_request_t  request_i,
  output cpu_pkg::bus_response_t response_o,
  output io_pkg::io_request_t    io_o[IoDevices],
  input  logic [31:0]            io_rdata_i[IoDevices]
);
  logic [IoDevices-1:0] addressed, addressed_q;

  for (genvar d = 0; d < IoDevices; d++) begin : g_device
    assign addressed[d] = (request_i.address & ~(IoSizes[d] - 1)) == IoBases[d] &&
                          !(IoReadOnly[d] && request_i.write);
    assign io_o[d] = '{
      valid: request_i.valid && addressed[d],
      write: request_i.write,
      offset: request_i.address[15:0],
      strobe: request_i.strobe,
      wdata: request_i.wdata
    };
  end

  always_ff @(posedge clk_i) addressed_q <= addressed;

  always_comb begin
    response_o = '{error: addressed_q == '0, rdata: '0};
    for (int d = 0; d < IoDevices; d++) if (addressed_q[d]) response_o.rdata |= io_rdata_i[d];
  end
endmodule
