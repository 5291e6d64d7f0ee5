// The two buses that join the caches to line_fetcher: misses go to it, and fills come back.
package cache_pkg;
  import window_pkg::*;

  // The low two bits choose the base address, which the last two share.
  typedef enum logic [2:0] {RegionCache, ChunkCache, BrickCache, MaterialCache, LightCache = 3'b111} cache_e;

  // The brick cache holds the custom blocks' pages too, as lines with this bit set.
  localparam int CustomsBit = 20;

  // A cache's request for a line, numbered from that cache's base address.
  typedef struct packed {
    logic           valid;
    cache_e         cache;
    logic [3:0]     ticket;  // equal for any two lines that would evict each other
    mem_pkg::line_t line;
  } miss_t;

  // One word of a line, on its way to every cache of one kind.
  typedef struct packed {
    logic           valid;
    logic           clear;  // instead: every cache forgets the place where `line` would go
    cache_e         cache;
    mem_pkg::line_t line;
    logic [1:0]     word;
    logic [31:0]    data;
    layers_t [1:0]  layers;  // with the last word: of the node's upper half, and its lower
  } fill_t;

  // Where a look-up that has missed this cache begins again.
  function automatic depth_e depth_after(cache_e missed, logic has_far_rings);
    return missed == BrickCache ? BrickOnly : missed == ChunkCache && has_far_rings ? BelowRegion : AllLevels;
  endfunction
endpackage
