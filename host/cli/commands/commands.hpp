// The commands. Each declares its options beside its work.
#pragma once

#include "host/cli/command.hpp"

namespace host {

void add_play(Commands& commands);
void add_render(Commands& commands);
void add_bench(Commands& commands);
void add_exec(Commands& commands);
void add_init(Commands& commands);
void add_new(Commands& commands);
void add_worlds(Commands& commands);
void add_convert(Commands& commands);
void add_info(Commands& commands);
void add_recover(Commands& commands);

// For a board.
void add_flash(Commands& commands);
void add_load(Commands& commands);
void add_upload(Commands& commands);
void add_push(Commands& commands);
void add_pull(Commands& commands);
void add_screenshot(Commands& commands);
void add_registers(Commands& commands);
void add_gdb_server(Commands& commands);
void add_doctor(Commands& commands);
void add_serve(Commands& commands);

}  // namespace host
