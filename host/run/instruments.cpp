#include "host/run/instruments.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "host/run/card_image.hpp"
#include "host/run/screen_files.hpp"
#include "host/support/printable.hpp"
#include "sim/gdb/packets.hpp"
#include "sim/instruments/trace.hpp"

namespace host {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kWaveCycles = 10'000;  // unless --for says otherwise
constexpr double kProgressSeconds = 3;

std::uint32_t address_of(const std::string& place, const sim::Functions& functions) {
  const auto address =
      place.starts_with("0x") ? sim::gdb::parse_hex(place.substr(2)) : functions.address_of(place);
  if (address) return *address;
  throw std::runtime_error(
      fmt::format("--from: '{}' is neither an address nor a function of the program", place));
}

}  // namespace

Instruments::Instruments(MachineOptions machine, InstrumentOptions options,
                         const sim::Program& program)
    : machine_(std::move(machine)), options_(std::move(options)), functions_(program) {
  if (options_.profile) profile_file_.emplace(*options_.profile);
  if (options_.heat_map) heat_map_file_.emplace(*options_.heat_map);
  if (options_.save_snapshot) snapshot_file_.emplace(*options_.save_snapshot);
  if (options_.sound) sound_file_.emplace(*options_.sound);
  if (options_.card) card_ = card_from(*options_.card, options_.keeps_card_writes);
  if (options_.gdb_port) {
    gdb_.emplace(*options_.gdb_port).hooks().restart = [this, program](sim::Machine& target) {
      target.load(program);
      restarted_ = true;
    };
  }
  prepare_recording();
  if (gdb_) tell(fmt::format("waiting for GDB: target remote 127.0.0.1:{}", gdb_->port()));
}

void Instruments::prepare_recording() {
  const auto& [kind, count, place] = options_.from;
  const std::uint64_t value =
      kind == sim::Trigger::Kind::kPc ? address_of(place, functions_) : count;

  if (const auto& file = options_.waves) {
    if (OutputFile(*file).in_place()) {
      throw std::runtime_error(file->string() + ": waves can be written only to a regular file");
    }
    layout_file_.emplace(fs::path(*file).replace_extension(".gtkw"));
    waves_ = {*file, sim::Trigger(kind, value, options_.for_cycles.value_or(kWaveCycles))};
  }
  if (const auto& file = options_.trace) {
    const OutputFile writable(*file);
    trace_.open(*file, writable.in_place() ? std::ios::app : std::ios::trunc);
    trace_trigger_ =
        sim::Trigger(kind, value, options_.for_cycles.value_or(sim::Trigger::kEndless));
  }
  // Now, since the waves matter most when the run fails.
  if (layout_file_ && waves_) {
    layout_file_->stage(sim::gtkwave_layout(waves_->file));
    layout_file_->commit();
  }
}

void Instruments::share_with(sim::Machine::Listener listener,
                             std::function<void(sim::Machine&)> before_going_on) {
  listener_ = std::move(listener);
  if (gdb_) gdb_->hooks().before_going_on = std::move(before_going_on);
}

void Instruments::notice_changes(sim::Machine& machine) {
  if (gdb_) gdb_->notice_changes(machine);
}

void Instruments::plug_into(sim::Machine& machine) {
  machine.sockets().card = card_;
  machine.sockets().earphones = [this](sim::SoundSample sample) {
    if (sound_file_) sound_file_->add(sample);
    if (earphones_) earphones_(sample);
  };
}

std::unique_ptr<sim::Machine> Instruments::make_machine(std::string_view model) {
  std::unique_ptr<sim::Machine> machine;
  if (model != "fast") {
    sim::RtlOptions rtl{.board = board(), .mixed = model == "mixed"};
    if (options_.lockstep) rtl.lockstep = &lockstep_;
    if (profile_file_) rtl.counts = &counts_;
    if (waves_ && !std::exchange(waves_taken_, true)) rtl.waves = &*waves_;
    machine = sim::make_rtl_machine(rtl);
  } else {
    machine = sim::make_machine(model, board());
  }
  if (gdb_ || listener_ || profile_file_ || options_.trace) {
    profile_.change_machine();
    machine->listen(
        [this, &source = *machine](const sim::Retired& record) { return note(source, record); });
  }
  return machine;
}

bool Instruments::note(const sim::Machine& machine, const sim::Retired& record) {
  if (gdb_ && gdb_->note(record)) return true;
  if (profile_file_) profile_.note(machine.cycles(), record);
  if (options_.trace &&
      trace_trigger_.covers(machine.cycles(), machine.frames_shown(), record.pc)) {
    trace_ << sim::trace_line(machine.cycles(), record, functions_);
  }
  return (listener_ && listener_(record)) || (gdb_ && gdb_->is_due_to_stop());
}

std::optional<std::uint32_t> Instruments::run(sim::Machine& machine, std::uint64_t cycles,
                                              std::optional<std::uint32_t> watch) {
  const std::uint64_t start = machine.cycles();
  const auto stored = gdb_ ? gdb_->run(machine, cycles, watch) : machine.run(cycles, watch);
  if (options_.trace && !trace_.flush()) {
    throw std::runtime_error(options_.trace->string() + ": cannot write the trace");
  }
  cycles_since_progress_ += machine.cycles() - start;
  if (options_.progress) show_progress(machine);
  return stored;
}

void Instruments::show_progress(const sim::Machine& machine) {
  const double now = stopwatch_.seconds(), seconds = now - progress_seconds_;
  if (seconds < kProgressSeconds) return;
  const auto cycles = static_cast<double>(std::exchange(cycles_since_progress_, 0));
  progress_seconds_ = now;
  if (held()) return;
  tell(fmt::format(
      "after {:.0f} s: {} model, cycle {}, frame {}, {:.2f} million CPU clocks a second", now,
      machine.model(), machine.cycles(), machine.frames_shown(), cycles / seconds / 1e6));
}

Session Instruments::start_game(const sim::Program& game, const engine::Settings& settings,
                                const std::optional<engine::Teleport>& camera,
                                engine::Occasion occasion) {
  const bool stays = model() == "fast";
  auto machine = stays ? make_machine("fast") : sim::make_fast_machine(board());
  const OptionalPath& snapshot = options_.load_snapshot;
  Session session =
      snapshot ? Session(std::move(machine), read_snapshot(*snapshot), settings, camera, occasion)
               : Session(std::move(machine), game, settings, camera, occasion);
  plug_into(session.machine());
  if (records_sound()) session.send(engine::SoundEveryTick{});
  if (stays) attach(session);
  return session;
}

void Instruments::attach(Session& session) {
  session.run_with([this](sim::Machine& machine, std::uint64_t cycles) { run(machine, cycles); });
  session.start_over_when([this] { return std::exchange(restarted_, false); });
}

void Instruments::release_gdb(sim::Machine& machine, int exit_status) {
  if (gdb_) gdb_->finish(machine, exit_status);
}

void Instruments::finish(sim::Machine& machine, int exit_status, const Conversation& conversation) {
  release_gdb(machine, exit_status);
  if (sound_file_ && machine.halted()) {
    machine.await_register(regs::sound::kStatus, 4, regs::sound::kStatusQueued.mask, 0);
  }
  if (snapshot_file_) {
    snapshot_file_->stage(encode_snapshot({sim::take_snapshot(machine), conversation}));
  }
  if (heat_map_file_) {
    machine.halt();
    heat_map_file_->stage(encode_png(sim::heat_map(machine)));
  }
}

void Instruments::report() {
  if (profile_file_) {
    const std::string hardware =
        counts_.cycles != 0 ? sim::hardware_report(counts_, board())
                            : "Only the RTL counts cache misses, lane use and SDRAM use.\n";
    profile_file_->stage(hardware + '\n' + profile_.report(functions_));
  }
  for (std::optional<OutputFile>* file : {&profile_file_, &heat_map_file_, &snapshot_file_}) {
    if (*file) (*file)->commit();
  }
  if (sound_file_) sound_file_->save();

  if (waves_ && !waves_->trigger.fired())
    tell("the run never reached --from, so there are no waves");
  if (options_.trace && !trace_trigger_.fired()) tell("the run ended before the trace began");
  if (options_.lockstep) {
    const auto& [instructions, pictures, frames] = lockstep_;
    tell(fmt::format(
        "lockstep: {} instructions, {} pictures and {} frames agree; {} pictures and "
        "{} frames were skipped",
        instructions, pictures.compared, frames.compared, pictures.skipped, frames.skipped));
  }
}

}  // namespace host
