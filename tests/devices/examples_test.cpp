// The SDK's examples, on the fast model and through the RTL's pins.
#include "host/run/firmware.hpp"
#include "sim/machine.hpp"
#include "tests/devices/cards.hpp"
#include "tests/devices/stock.hpp"

namespace {

using namespace devices_test;

class Example {
 public:
  Example(const std::string& name, const sim::BoardModel& board)
      : model(GENERATE("fast", "rtl")), machine(sim::make_machine(model, board)) {
    machine->load(host::load_firmware("build/examples/devices/" + name + ".elf"));
    machine->resume();
  }

  void await(const std::string& text) {
    for (int milliseconds = 0; printed_.find(text) == std::string::npos; ++milliseconds) {
      if (milliseconds == 1000) FAIL("the " << model << " model printed: " << printed_);
      machine->run(regs::kCpuHz / 1000);
      printed_ += machine->receive();
    }
    SUCCEED();
  }

  std::string model;
  std::unique_ptr<sim::Machine> machine;

 private:
  std::string printed_;
};

}  // namespace

TEST_CASE("the USB example hears a keyboard and a mouse together", "[.long]") {
  Example example("usb", sim::board_named("icepi-zero"));
  const auto [board, rodent] = example.machine->sockets().usb = {keyboard(), mouse()};
  example.await("Plain Keys");
  example.await("Wheel Mouse");
  board->garble();
  board->report(keys({0x04, 0x1D}));
  rodent->report(movement(-300, 7, 2));
  example.await("keys 04 1d,");
  example.await("mouse -300 7, buttons 2");
}

TEST_CASE("the pad's example reads a DualShock 2", "[.long]") {
  Example example("pad", sim::board_named("tangnano20k"));
  const auto pad = example.machine->sockets().pad = std::make_shared<sim::pins::DualShock>();
  while (!pad->is_analogue() && example.machine->cycles() < regs::kCpuHz)
    example.machine->run(100'000);
  example.machine->run(regs::kCpuHz / 20);
  pad->sticks = {128, 128, 255, 0};
  pad->pressed = 1 << sim::pins::DualShock::kL2;
  example.await("buttons 8000, left 32767 -32768,");
}

TEST_CASE("the card's example lists the worlds") {
  const auto card = std::make_shared<Card>();
  const std::string world = new_world(card->folder);
  card->put(world, "Green hills.vxb");
  card->put("README.md", "b.vxb");
  Example example("card", sim::kDefaultBoard);
  example.machine->sockets().card = std::make_shared<sim::pins::SdCard>(
      card, sim::pins::SdCard::Kind{.start = std::chrono::milliseconds(3),
                                    .slow_read = std::chrono::milliseconds(2)});
  example.await(fmt::format("Green hills.vxb: {} bytes", std::filesystem::file_size(world)));
  example.await("and no world");
  CHECK(card->writes == 0);
}
