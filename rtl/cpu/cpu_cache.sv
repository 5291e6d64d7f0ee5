// A direct-mapped cache of 32-byte blocks in block RAM. Addresses count words.
// Contract: `lookup_i` is the address that `address_i` will have in the next cycle, when `hit_o`
//           and `word_o` answer for it. They mean nothing while `busy_o`, which comes from
//           registers. `miss_i` and `write_i` apply to `address_i`, and only when not busy.
//           Reset and `empty_i` forget every block, at one block per cycle, a block that is
//           being filled included.
module cpu_cache #(
  parameter int Bytes = 4096,      // a power of two
  parameter int AddressBits = 23,
  parameter bit Writable = 1'b0,   // a lookup sees the word that is being written
  parameter bit EarlyHit = 1'b0    // tags in distributed RAM: hit_o and lookup_i are both sooner
) (
  input  logic                   clk_i,
  input  logic                   rst_i,
  input  logic                   empty_i,
  output logic                   busy_o,

  /* verilator lint_off UNUSEDSIGNAL */  // only the bits that index the RAMs are needed early
  input  logic [AddressBits-1:0] lookup_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic [AddressBits-1:0] address_i,
  output logic                   hit_o,
  output logic [31:0]            word_o,
  input  logic                   write_i,
  input  logic [31:0]            write_word_i,

  input  logic                   miss_i,          // fill this address's block
  input  logic                   keep_i,          // 0: afterwards the word is there, but no hit
  output logic                   fill_request_o,  // held until fill_taken_i
  output logic [AddressBits-1:0] fill_address_o,  // of the word that is to come next
  input  logic                   fill_taken_i,
  input  logic                   fill_valid_i,
  input  logic [31:0]            fill_word_i
);
  localparam int IndexBits = $clog2(Bytes / 4);
  localparam int OffsetBits = $clog2(cpu_pkg::BlockWords);
  localparam int Blocks = Bytes / 4 / cpu_pkg::BlockWords;

  if (Bytes != 4 << IndexBits || Blocks < 2 || IndexBits >= AddressBits) begin : g_bad_size
    $error("a cache's size must be a power of two, at least 64 bytes and less than the RAM's");
  end

  typedef struct packed {
    logic                           valid;
    logic [AddressBits-1:IndexBits] upper;
  } tag_t;

  logic [IndexBits-1:OffsetBits] sweep_q, tag_index;
  logic sweeping_q, filling_q, claiming_q, tag_write, write;
  logic [IndexBits-1:0] write_index;
  logic [31:0] write_word, ram_word;
  tag_t tag, new_tag;

  always_ff @(posedge clk_i) begin
    // One cycle longer than the work, since a lookup beside the last write is spoilt.
    busy_o <= sweeping_q || filling_q || empty_i || miss_i || rst_i;

    if (sweeping_q) sweep_q <= sweep_q + 1'b1;
    if (&sweep_q) sweeping_q <= 1'b0;
    if (empty_i || rst_i) {sweeping_q, sweep_q} <= {1'b1, (IndexBits - OffsetBits)'(0)};

    if (!busy_o) fill_address_o <= {address_i[AddressBits-1:OffsetBits], OffsetBits'(0)};
    if (fill_valid_i) fill_address_o[OffsetBits-1:0] <= fill_address_o[OffsetBits-1:0] + 1'b1;
    if (fill_valid_i && &fill_address_o[OffsetBits-1:0]) filling_q <= 1'b0;
    if (fill_taken_i) fill_request_o <= 1'b0;
    if (miss_i) {filling_q, fill_request_o} <= '1;
    claiming_q <= miss_i && keep_i;
    if (rst_i) {filling_q, fill_request_o} <= '0;
  end

  // A block's tag is written as its fill begins, so that a sweep which starts later removes it.
  assign tag_write = sweeping_q || claiming_q;
  assign tag_index = sweeping_q ? sweep_q : fill_address_o[IndexBits-1:OffsetBits];
  assign new_tag = '{valid: !sweeping_q, upper: fill_address_o[AddressBits-1:IndexBits]};

  if (EarlyHit) begin : g_distributed_tags
    (* ram_style = "distributed" *) logic [$bits(tag_t)-1:0] tags[Blocks];

    always_ff @(posedge clk_i) begin
      if (tag_write) tags[tag_index] <= new_tag;
      tag <= tags[lookup_i[IndexBits-1:OffsetBits]];
    end
  end else begin : g_block_tags
    block_ram #(.Width($bits(tag_t)), .Depth(Blocks)) tags (
      .clk_write_i    (clk_i),
      .write_i        (tag_write),
      .write_address_i(tag_index),
      .write_data_i   (new_tag),
      .clk_read_i     (clk_i),
      .read_address_i (lookup_i[IndexBits-1:OffsetBits]),
      .read_data_o    (tag)
    );
  end
  assign hit_o = tag.valid && tag.upper == address_i[AddressBits-1:IndexBits];

  assign write = fill_valid_i || write_i;
  assign write_index = filling_q ? fill_address_o[IndexBits-1:0] : address_i[IndexBits-1:0];
  assign write_word = filling_q || !Writable ? fill_word_i : write_word_i;

  block_ram #(.Width(32), .Depth(Bytes / 4)) data (
    .clk_write_i    (clk_i),
    .write_i        (write),
    .write_address_i(write_index),
    .write_data_i   (write_word),
    .clk_read_i     (clk_i),
    .read_address_i (lookup_i[IndexBits-1:0]),
    .read_data_o    (ram_word)
  );

  if (Writable) begin : g_bypass
    logic collided_q;
    logic [31:0] written_q;

    always_ff @(posedge clk_i) begin
      collided_q <= write_i && address_i[IndexBits-1:0] == lookup_i[IndexBits-1:0];
      written_q  <= write_word_i;
    end
    assign word_o = collided_q ? written_q : ram_word;
  end else begin : g_direct
    assign word_o = ram_word;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (miss_i || write_i) used_only_when_not_busy: assert (!busy_o);
      // Fetch may miss on a stale look-up, as cpu_fetch explains.
      if (Writable && (miss_i || write_i)) begin
        address_was_looked_up: assert (address_i[IndexBits-1:0] == $past(lookup_i[IndexBits-1:0]));
      end
      if (fill_taken_i) taken_only_when_asked: assert (fill_request_o);
      if (fill_valid_i) words_were_asked_for: assert (filling_q);
    end
  end
`endif
endmodule
