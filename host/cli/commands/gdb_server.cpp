// voxbeam gdb-server: lets GDB debug a board over its serial line.
#include <fmt/core.h>

#include "engine/protocol/link.hpp"
#include "host/board/gdb_stub.hpp"
#include "host/board/usb.hpp"
#include "host/cli/commands/commands.hpp"
#include "host/cli/option_groups.hpp"
#include "host/support/printable.hpp"
#include "host/support/stop_signal.hpp"
#include "sim/gdb/connection.hpp"

namespace host {
namespace {

constexpr std::uint16_t kUsualGdbPort = 3333;

struct GdbServerOptions : LinkOptions {
  std::uint16_t gdb_port = kUsualGdbPort;
};

// Prints the program's text, without its frames and with nothing that a terminal would obey.
class BoardConsole {
 public:
  void operator()(std::string_view bytes) {
    std::string shown;
    for (const char byte : bytes) {
      const std::optional<char> text = decoder_.take(static_cast<std::uint8_t>(byte)).text;
      if (text && (*text == '\n' || *text == '\t' || (*text >= ' ' && *text <= '~')))
        shown += *text;
    }
    print_now(shown);
  }

 private:
  engine::link::Decoder decoder_;
};

int gdb_server(const GdbServerOptions& options) {
  constexpr int kPollMilliseconds = 20;
  sim::gdb::Connection gdb(options.gdb_port);
  board::BridgeLine line(options.port ? *options.port : board::only_port(board::usb_boards()),
                         options.timeout, BoardConsole());
  board::BridgedCpu cpu(line);
  board::GdbStub stub;
  catch_stop_signals();
  tell(fmt::format("waiting for GDB: target remote 127.0.0.1:{}", gdb.port()));
  while (!stop_asked() && !stub.killed()) {
    gdb.serve(stub, cpu, kPollMilliseconds);
    if (!stub.holding()) gdb.send(stub.poll(cpu));
  }
  stub.detach(cpu);
  return kExitSuccess;
}

}  // namespace

void add_gdb_server(Commands& commands) {
  Command& command =
      commands.emplace_back("gdb-server", "Let GDB debug a board", "--board /dev/ttyUSB0");
  GdbServerOptions& options = command.runs(gdb_server);
  add_link(command, options);
  command.value(
      "--gdb", "PORT",
      fmt::format("Wait for GDB on 127.0.0.1; port 0 is any free one (default {})", kUsualGdbPort),
      [&](auto& text) { options.gdb_port = parse_number<std::uint16_t>(text, 0); });
}

}  // namespace host
