// Spells out every field from the samples, one character a cycle, last character first.
// Contract: sample_i answers link_o one cycle later.
// Latency:  for each field, 3 cycles and its width; 32 more if it is decimal.
module field_writer
  import text_pkg::*;
#(
  parameter int FieldCount = 2,
  parameter int NameBytes  = 2,
  parameter logic [FieldCount*$bits(field_t)-1:0] Fields = '0,
  parameter logic [NameBytes*8-1:0]               Names  = '0
) (
  input  logic        clk_i,
  input  logic        rst_i,
  input  logic        start_i,
  output link_t       link_o,
  input  sample_t     sample_i,
  output logic        write_o,
  output logic [10:0] place_o,
  output logic        marked_o,
  output logic [7:0]  character_o
);
  localparam int FieldBits = $bits(field_t);
  localparam int DecimalDigits = 10;
  typedef logic [$clog2(FieldCount)-1:0] number_t;
  typedef logic [$clog2(NameBytes)-1:0] name_address_t;
  typedef logic [DecimalDigits-1:0][3:0] decimal_t;
  typedef enum logic [2:0] {Idle, Fetching, Loading, Starting, Converting, Spelling} state_e;

  (* rom_style = "block" *) logic [FieldBits-1:0] fields[FieldCount];
  (* rom_style = "block" *) logic [7:0] names[NameBytes];
  initial for (int i = 0; i < FieldCount; i++) fields[i] = Fields[i*FieldBits+:FieldBits];
  initial for (int i = 0; i < NameBytes; i++) names[i] = Names[8*i+:8];

  function automatic logic [7:0] numeral(logic [3:0] digit);
    return digit < 10 ? "0" + 8'(digit) : "a" - 8'd10 + 8'(digit);
  endfunction

  function automatic logic [7:0] printable(logic [7:0] code);
    return code[7] || code[6:5] == 0 || &code[6:0] ? "." : code;
  endfunction

  // 2 * number + carry, in decimal.
  function automatic decimal_t doubled(decimal_t number, logic carry);
    for (int i = 0; i < DecimalDigits; i++) begin
      case (number[i])
        4'd5:    {carry, doubled[i]} = {4'b1_000, carry};
        4'd6:    {carry, doubled[i]} = {4'b1_001, carry};
        4'd7:    {carry, doubled[i]} = {4'b1_010, carry};
        4'd8:    {carry, doubled[i]} = {4'b1_011, carry};
        4'd9:    {carry, doubled[i]} = {4'b1_100, carry};
        default: {carry, doubled[i]} = {1'b0, number[i][2:0], carry};
      endcase
    end
  endfunction

  state_e state_q;
  number_t number_q;
  field_t field_q;
  logic [31:0] value_q;
  logic [5:0] count_q;  // the bit being converted, then the character being spelt
  decimal_t decimal_q;
  name_address_t name_address_q;
  logic [7:0] symbol_q, letter_q;
  logic named_q, unnamed_q, decimal;

  assign link_o = field_q.link;
  assign decimal = field_q.format == FormatDecimal || field_q.format == FormatZeros;
  assign character_o = named_q ? letter_q : symbol_q;

  always_ff @(posedge clk_i) if (state_q == Fetching) field_q <= fields[number_q];
  always_ff @(posedge clk_i) if (state_q == Spelling) letter_q <= names[name_address_q];

  always_ff @(posedge clk_i) begin
    write_o <= state_q == Spelling;
    case (state_q)
      Fetching: state_q <= Loading;
      Loading:  state_q <= Starting;
      Starting: begin
        state_q        <= decimal ? Converting : Spelling;
        count_q        <= decimal ? 6'd31 : 6'd0;
        value_q        <= sample_i.value;
        decimal_q      <= '0;
        unnamed_q      <= sample_i.value[31:7] != 0 || sample_i.value[6:0] > field_q.last_name;
        name_address_q <= name_address_t'({field_q.names, 3'd0} +
                                          (11'(sample_i.value[6:0]) << field_q.name_shift));
      end
      Converting: begin
        decimal_q <= doubled(decimal_q, value_q[count_q[4:0]]);
        if (count_q == 0) state_q <= Spelling;
        else count_q <= count_q - 1'b1;
      end
      Spelling: begin
        case (field_q.format)
          FormatHex, FormatHexOrBlank: symbol_q <= numeral(value_q[4*count_q[2:0]+:4]);
          FormatText: symbol_q <= printable(value_q[{~count_q[1:0], 3'd0}+:8]);
          FormatBits: symbol_q <= "0" | 8'(value_q[count_q[4:0]]);
          FormatName: symbol_q <= "?";
          default:    symbol_q <= "0" | 8'(decimal_q[0]);
        endcase
        if (field_q.format == FormatDecimal && decimal_q == 0 && count_q != 0) symbol_q <= " ";
        if (sample_i.absent) symbol_q <= field_q.format == FormatHexOrBlank ? " " : "-";
        named_q        <= field_q.format == FormatName && !unnamed_q && !sample_i.absent;
        marked_o       <= sample_i.marked && !field_q.quiet;
        place_o        <= place_o + 1'b1;
        decimal_q      <= decimal_q >> 4;
        name_address_q <= name_address_q + 1'b1;
        count_q        <= count_q + 1'b1;
        if (count_q == field_q.last) begin
          state_q  <= number_q == number_t'(FieldCount - 1) ? Idle : Fetching;
          number_q <= number_q + 1'b1;
        end
      end
      default: ;
    endcase
    if (start_i) {state_q, number_q, place_o} <= {Fetching, number_t'(0), 11'h7FF};
    if (rst_i) state_q <= Idle;
  end
endmodule
