// What hit_gather's services share.
package service_pkg;
  // Each service takes a question in any cycle while it has room, and says three cycles later whether
  // the event must await its answer. It gives those answers in order. Two cycles after an event has
  // left, with its answer if it had one, the service gives what is known of that event.
  localparam int AskingCycles = 3;

  // So many questions may follow a fall of a service's room.
  localparam int Slack = 8;

  typedef struct packed {
    logic material, occlusion, lighting, cell_light;
  } services_t;
endpackage
