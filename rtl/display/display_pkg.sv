// The rasters that the display can make, and the signal that it sends to the board's outputs.
package display_pkg;
  // Values of the `Raster` parameter. Each gives 60 Hz at the pixel clock named.
  typedef enum int {
    RasterSvga  = 0,  // 40 MHz, 800x600 with the picture in its middle: monitors, and most panels
    RasterLcd33 = 1,  // 33.33 MHz, the own timing of the commoner 800x480 panels
    RasterLcd25 = 2,  // 25 MHz, for panels with an ST7262 driver
    RasterTv    = 3   // 31.5 MHz; tv_scaler makes it the 640x480 that every television takes
  } raster_e;

  typedef struct packed {
    int h_front, h_sync, h_back;  // in pixel clocks
    int v_border;                 // black lines above the picture, and again below it
    int v_front, v_sync, v_back;  // in lines
  } timing_t;

  function automatic timing_t timing(int raster);
    case (raster)
      RasterLcd33: return '{210, 20, 26, 0, 22, 10, 13};
      RasterLcd25: return '{32, 4, 4, 0, 8, 4, 4};
      RasterTv:    return '{20, 120, 60, 0, 10, 2, 33};
      default:     return '{40, 128, 88, 60, 1, 4, 23};
    endcase
  endfunction

  typedef struct packed {
    logic lcd_enable;  // this pixel is one of the picture's 800x480
    logic dvi_enable;  // it is in the picture or in the border
    logic hsync;       // high during the pulse: right for DVI, and inverted for an LCD
    logic vsync;       // likewise
  } sync_t;

  typedef struct packed {
    sync_t       sync;
    logic [23:0] rgb;  // 0xRRGGBB; black outside the picture
  } video_t;

  // Between the display and whatever feeds its pages, on the CPU's clock. text_driver has the
  // contract of the fields that it shares with these.
  typedef struct packed {
    logic       blank;  // one cycle, six lines before each picture
    logic       asked;  // control.cpu_page
    logic       sampling;
    logic [7:0] link;
  } page_status_t;

  typedef struct packed {
    logic        show;     // these two may change only in the 1.75 lines after `blank`
    logic [2:0]  page;
    logic        sample;
    logic [1:0]  marking;  // a text_pkg::marking_e
    logic        absent;
    logic [31:0] value;
  } page_feed_t;
endpackage
