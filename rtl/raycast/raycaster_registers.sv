// The raycaster's registers, in the CPU's clock domain.
//
// Only `start_toggle_o` and `done_toggle_i` cross between the clocks through synchronizers. The
// settings may be used directly, since they cannot be written while a frame is under way, and the
// counters may be read directly, since they stand still between frames.
module raycaster_registers #(
  parameter int Effects = 0,  // these two are the raycaster's
  parameter int Rings   = 4
) (
  input  logic                    clk_i,
  input  logic                    rst_i,
  input  io_pkg::io_request_t     io_i,
  output logic [31:0]             io_rdata_o,
  output logic                    idle_o,
  output settings_pkg::settings_t settings_o,
  output settings_pkg::look_t     look_o,          // zeros for what is not fitted
  output logic                    start_toggle_o,  // changes to start a frame
  input  logic                    done_toggle_i,   // asynchronous; follows when the frame is stored
  input  settings_pkg::counters_t counters_i
);
  import regs_pkg::*;

  localparam int Words = RaycasterStoredWords;
  localparam settings_pkg::effects_t Fitted = settings_pkg::effects_t'(Effects);

  function automatic bit serves_an_effect(logic [15:0] offset);
    if (offset <= RaycasterLampFade || offset == RaycasterStars) return Fitted.daylight;
    if (offset == RaycasterMurk) return Fitted.water;
    if (offset == RaycasterSharpness) return Fitted.textures;
    if (offset == RaycasterShadowCut) return Fitted.shadows;
    if (offset <= RaycasterOutlineZ) return Fitted.outline;
    if (offset <= RaycasterDesignCells) return Fitted.customs;
    if (offset <= RaycasterBoxCount) return Fitted.boxes;
    return offset == RaycasterNormalTable ? Fitted.normals : Fitted.light || Fitted.plain_light;
  endfunction

  // The bits of a register that what is fitted has a use for.
  function automatic logic [31:0] kept_bits(logic [15:0] offset);
    if (offset == RaycasterEffects) return Effects;
    if (offset > RaycasterEffects && !serves_an_effect(offset)) return '0;
    if (Rings == 4 && offset == RaycasterMode) return ~32'h40;
    return Rings == 4 && (offset == RaycasterLimits || offset == RaycasterShadow) ? ~32'h400 : '1;
  endfunction

  logic [31:0] words[Words];
  logic done_toggle, write;

  synchronizer done_sync (.clk_i, .async_i(done_toggle_i), .sync_o(done_toggle));

  assign idle_o = start_toggle_o == done_toggle;
  assign write  = io_i.valid && io_i.write && idle_o;

  for (genvar i = 0; i < Words; i++) begin : g_word
    localparam logic [15:0] Offset = 4 * i;
    localparam logic [31:0] Mask = raycaster_stored_bits(Offset) & kept_bits(Offset);
    logic [31:0] word_q;

    always_ff @(posedge clk_i) begin
      if (rst_i) word_q <= '0;
      else if (write && io_i.offset == Offset) word_q <= io_i.wdata & Mask;
    end
    assign words[i] = word_q;
  end

  always_ff @(posedge clk_i) begin
    if (write && io_i.offset == RaycasterCommand && io_i.wdata[0]) start_toggle_o <= !start_toggle_o;
    if (rst_i) start_toggle_o <= 1'b0;
  end

  always_ff @(posedge clk_i) begin
    if (io_i.valid) begin
      io_rdata_o <= '0;
      for (int i = 0; i < Words; i++) if (io_i.offset == 16'(4 * i)) io_rdata_o <= words[i];
      if (io_i.offset == RaycasterStatus) io_rdata_o <= 32'(!idle_o);
      if (io_i.offset == RaycasterFitted) io_rdata_o <= Effects;
      if (io_i.offset == RaycasterRings) io_rdata_o <= Rings;
      if (idle_o) begin
        if (io_i.offset == RaycasterCycles) io_rdata_o <= counters_i.cycles;
        if (io_i.offset == RaycasterPasses) io_rdata_o <= counters_i.passes;
        if (io_i.offset == RaycasterRetries) io_rdata_o <= counters_i.retries;
        if (io_i.offset == RaycasterFills) io_rdata_o <= counters_i.fills;
        if (io_i.offset == RaycasterHits) io_rdata_o <= counters_i.hits;
      end
    end
  end

  function automatic logic [31:0] word_at(logic [15:0] offset, int axis = 0);
    return words[int'(offset)/4+axis];
  endfunction

  function automatic mem_pkg::line_t line_at(logic [15:0] offset);
    return mem_pkg::line_t'(word_at(offset) >> 4);
  endfunction

  /* verilator lint_off UNUSEDSIGNAL */  // the gaps between fields, and the byte strobes
  raycaster_mode_t mode;
  raycaster_limits_t limits;
  raycaster_fog_t fog;
  raycaster_camera_x_t camera;
  raycaster_sun_x_t sun;
  raycaster_lamp_x_t lamp;
  raycaster_outline_x_t outline;
  raycaster_murk_t murk;
  logic [3:0] strobe;
  /* verilator lint_on UNUSEDSIGNAL */

  ray_pkg::height_t ceiling;

  assign strobe  = io_i.strobe;
  assign ceiling = ray_pkg::height_t'(word_at(RaycasterCameraX, ray_pkg::Y) >> 19) + 10'(8'(word_at(RaycasterLimits) >> 16));

  always_comb begin
    mode   = word_at(RaycasterMode);
    limits = word_at(RaycasterLimits);
    fog    = word_at(RaycasterFog);
    for (int axis = 0; axis < 3; axis++) begin
      camera                  = word_at(RaycasterCameraX, axis);
      settings_o.eye[axis]    = camera.position;
      settings_o.corner[axis] = word_at(RaycasterCornerX, axis);
      settings_o.right[axis]  = word_at(RaycasterRightX, axis);
      settings_o.down[axis]   = word_at(RaycasterDownX, axis);
      settings_o.light[axis]  = 16'(word_at(RaycasterLightX, axis));
    end
    settings_o.native       = mode.native;
    settings_o.banded       = mode.banded;
    settings_o.first_ring   = 3'(mode.first_ring);
    settings_o.last_ring    = Rings == 6 && mode.last_ring > 5 ? 3'd5 : mode.last_ring;
    settings_o.view         = limits.view;
    settings_o.ceiling      = ceiling;
    settings_o.fog_start    = fog.start;
    settings_o.fog_density  = fog.density;
    settings_o.horizon      = 24'(word_at(RaycasterHorizon));
    settings_o.zenith       = 24'(word_at(RaycasterZenith));
    settings_o.target       = line_at(RaycasterTarget);
    settings_o.region_nodes = line_at(RaycasterRegionNodes);
    settings_o.chunk_nodes  = line_at(RaycasterChunkNodes);
    settings_o.brick_nodes  = line_at(RaycasterBrickNodes);
    settings_o.chunk_table  = line_at(RaycasterChunkTable);
    settings_o.colour_table = line_at(RaycasterColourTable);
  end

  always_comb begin
    murk = word_at(RaycasterMurk);
    for (int axis = 0; axis < 3; axis++) begin
      sun                       = word_at(RaycasterSunX, axis);
      lamp                      = word_at(RaycasterLampX, axis);
      outline                   = word_at(RaycasterOutlineX, axis);
      look_o.sun_negative[axis] = sun.negative;
      look_o.sun[axis]          = sun.magnitude;
      look_o.lamp[axis]         = lamp.position;
      look_o.outline[axis]      = outline.block;
    end
    for (int ring = 0; ring < 4; ring++) begin
      look_o.shadow_ceilings[ring] = ceiling - 10'(8'(word_at(RaycasterShadowCut) >> 8 * ring));
    end
    look_o.effects      = settings_pkg::effects_t'(word_at(RaycasterEffects));
    look_o.ambient      = 24'(word_at(RaycasterAmbient));
    look_o.sunlight     = 24'(word_at(RaycasterSunlight));
    look_o.glow         = 24'(word_at(RaycasterGlow));
    look_o.lamplight    = 24'(word_at(RaycasterLamplight));
    look_o.shadow_reach = 11'(word_at(RaycasterShadow));
    look_o.lamp_fade    = 14'(word_at(RaycasterLampFade));
    look_o.murk_colour  = murk.colour;
    look_o.murk_density = murk.density;
    look_o.sharpness    = 8'(word_at(RaycasterSharpness));
    look_o.customs      = line_at(RaycasterCustoms);
    look_o.design_cells = line_at(RaycasterDesignCells);
    look_o.boxes        = line_at(RaycasterBoxes);
    look_o.box_count    = 7'(word_at(RaycasterBoxCount));
    look_o.light_table  = line_at(RaycasterLightTable);
    look_o.normal_table = line_at(RaycasterNormalTable);
    look_o.stars        = 8'(word_at(RaycasterStars));
  end
endmodule
