// The CPU's bus to device registers, in the CPU's clock domain.
//
// An access lasts one cycle and cannot be stalled. A device answers a read on its `io_rdata_o`
// in the next cycle; at other times that output means nothing. Offsets that name no register
// read as 0 and ignore writes. 32-bit registers take the whole word, whatever the strobes.
package io_pkg;
  typedef struct packed {
    logic        valid;   // this device is addressed in this cycle
    logic        write;
    logic [15:0] offset;  // in bytes from the device's base
    logic [3:0]  strobe;  // the byte lanes that are read or written
    logic [31:0] wdata;   // each byte in its own lane
  } io_request_t;

  // The 32-bit register that holds the byte at `offset`.
  function automatic logic [15:0] word_offset(logic [15:0] offset);
    return offset & ~16'd3;
  endfunction

  // A second user of the serial line, beside the program: what it hears, and what it does.
  typedef struct packed {
    logic       received;  // for one cycle
    logic [7:0] data;
    logic       ready;     // a byte that it sends is taken
  } line_heard_t;

  typedef struct packed {
    logic       takes;  // the program receives nothing
    logic       sends;  // before anything of the program's; held until `ready`
    logic [7:0] data;
  } line_use_t;

  // The pins of what a player plugs in. A board wires those that it has.
  localparam int MostUsbPorts = 2;

  typedef struct packed {
    logic [MostUsbPorts-1:0] plus, minus;
  } usb_pins_t;

  typedef struct packed {
    logic       wire_rx;    // asynchronous
    usb_pins_t  usb;        // asynchronous
    logic       card_miso;
    logic       pad_data;   // asynchronous
  } sockets_in_t;

  typedef struct packed {
    logic                    wire_tx;
    logic [MostUsbPorts-1:0] usb_driven;
    usb_pins_t               usb;
    logic                    card_cs_n, card_sck, card_mosi;
    logic                    pad_command, pad_clock, pad_select_n;
    logic [1:0][3:0]         audio;  // {right, left}, each for a ladder of four resistors
  } sockets_out_t;
endpackage
