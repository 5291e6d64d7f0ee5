// The boot ROM, once the SDRAM works: starts the firmware, or says why it cannot and waits for the
// host to send one.
#include "boot/console.hpp"
#include "boot/flash.hpp"
#include "boot/loader.hpp"
#include "boot/monitor.hpp"

namespace boot {
namespace {

const char* describe(Failure failure) {
  switch (failure) {
    case Failure::kNoFlash: return "the flash chip does not answer";
    case Failure::kNoImage: return "there is no firmware in the flash";
    case Failure::kVersion: return "the firmware image is for another version of this ROM";
    case Failure::kHeader: return "the firmware image's length or entry is impossible";
    default: return "the firmware image's checksum is wrong";
  }
}

void show_flash(const Flash& flash) {
  Pen pen(Row::kFlash);
  pen.print("Flash     ID ");
  pen.print_hex(flash.id(), 6);
  pen.print(", ");
  pen.print_decimal(flash.size() >> 20);
  pen.print(" MiB");
}

void show_waiting(Failure failure) {
  if (failure == Failure::kNone) {
    show(Stage::kServing);
  } else {
    Pen::for_failure(failure).print(describe(failure));
    uart::send('\n');
  }
  Pen(Row::kAdvice, palette::kYellow)
      .print(failure == Failure::kNone
                 ? "Listening on the serial port"
                 : "Waiting for firmware on the serial port: run voxbeam upload");
}

}  // namespace

// Returns the firmware's entry. `called` says that the host is waiting to be served.
extern "C" std::uint32_t boot_main(bool called) {
  const Flash flash;
  show_flash(flash);

  // Holding fire 2 alone is the way past a firmware that does not listen to the host.
  bool stay = called || mmio::read32(regs::system::kButtons) == regs::system::kButtonsFire2.mask;
  std::uint32_t entry = 0;
  while (entry == 0) {
    show(Stage::kLoading);
    const Loaded loaded = stay ? Loaded{} : load_firmware(flash);
    entry = loaded.entry;
    if (entry != 0) break;
    show_waiting(loaded.failure);
    entry = serve_host(flash, loaded.failure, called);
    clear_rows(static_cast<unsigned>(Row::kFailure), 2);
    stay = called = false;
  }
  mmio::write32(regs::display::kControl, 0);
  mmio::write32(regs::system::kLeds, 0);
  return entry;
}

}  // namespace boot
