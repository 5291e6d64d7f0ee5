#include "tests/machines/bench.hpp"

#include <fmt/core.h>

#include <fstream>
#include <iterator>
#include <map>
#include <sstream>

#include "host/volume/pipeline.hpp"
#include "host/world/flash_image.hpp"
#include "tests/support/process.hpp"

namespace test {
namespace {

struct Letter {
  std::string look;
  int turn = 0;
};
// Whatever has a front faces +x, unless its letter points elsewhere.
const std::map<char, Letter> kLetters{
    {'+', {"wire"}},        {'/', {"lever up"}},    {'!', {"lever up on"}},
    {'w', {"lever", 3}},    {'b', {"button up"}},   {'_', {"pressure_plate"}},
    {'L', {"signal_lamp"}}, {'>', {"inverter", 3}}, {'<', {"inverter", 1}},
    {'^', {"inverter", 2}}, {'v', {"inverter"}},    {'d', {"delay", 3}},
    {'e', {"delay 30", 3}}, {'D', {"door", 3}},     {'T', {"trapdoor"}},
    {'G', {"gate", 3}},     {'P', {"piston", 3}},   {'Q', {"piston", 1}},
    {'U', {"piston up"}},   {'N', {"piston down"}}, {'S', {"brick smart", 3}},
    {'r', {"red"}},         {'g', {"gold"}},        {'s', {"stone"}},
    {'~', {"water"}}};

Int3 turned_by(Int3 cell, int turn) {
  for (; turn > 0; --turn) cell = {-cell.z, cell.y, cell.x};
  return cell;
}

std::string scene_of(const std::vector<std::string>& layers, const Placing& placing) {
  std::string text = "solid = [\n";
  const auto add = [&](const Int3& cell, const Letter& letter) {
    const auto [x, y, z] = placing.origin + turned_by(cell, placing.turn);
    text += fmt::format("{{shape='cell', at=[{},{},{}], block='{}', turn={}}},\n", x, y, z,
                        letter.look, (letter.turn + placing.turn) % 4);
  };
  for (Int3 at; at.y < std::ssize(layers); ++at.y) {
    std::istringstream rows(layers[at.y]);
    at.z = 0;
    for (std::string row; rows >> row; ++at.z) {
      for (at.x = 0; at.x < std::ssize(row); ++at.x) {
        if (at.y == 0) add(at - kUp, {"cobble"});
        if (row[at.x] != '.') add(at, kLetters.at(row[at.x]));
      }
    }
  }
  return text + "]\n";
}

}  // namespace

FlashBytes flash_of_file(const std::string& path) {
  const support::ScratchDirectory folder;
  volume::Job job;
  volume::convert(job, path, folder / "world.vxb");
  std::ifstream file(folder / "world.vxb", std::ios::binary);
  const FlashBytes bytes(std::istreambuf_iterator<char>(file), {});
  FlashBytes flash = blank_flash();
  std::ranges::copy(host::world::flash_image(bytes, 1), flash.begin());
  return flash;
}

FlashBytes flash_of_scene(const std::string& text) {
  const support::ScratchDirectory folder;
  std::ofstream(folder / "scene.toml") << text;
  return flash_of_file(folder / "scene.toml");
}

Bench::Bench(const std::vector<std::string>& layers, const Placing& placing,
             const std::string& more)
    : Bench(flash_of_scene(scene_of(layers, placing) + more), placing) {}

Int3 Bench::turned(Int3 cell) const { return turned_by(cell, placing_.turn); }

bool Bench::is_on(const Int3& cell) { return engine::is_on(at(cell).custom.value_or(Custom{})); }

bool Bench::is_powered(const Int3& cell) {
  return engine::is_powered(at(cell).custom.value_or(Custom{}), rig.world().catalogue().types);
}

std::string Bench::row(Int3 first, int length) {
  std::string letters;
  for (; length > 0; --length, ++first.x) {
    const auto [cube, custom] = at(first);
    if (custom) {
      letters += custom->design == design::kPistonHead ? '-' : design_name(custom->design).at(0);
    } else {
      letters += cube == kAir ? '.' : built_in_name(type_of(cube)).at(0);
    }
  }
  return letters;
}

void Bench::use(const Int3& cell) {
  rig.attempt([&](Grid&) {
    rig.play().systems().machines.use(placing_.origin + turned(cell));
    return true;
  });
}

void Bench::put(const Int3& cell, const Contents& contents, Cause cause) {
  rig.attempt([&](Grid&) {
    return rig.play().simulation().put(placing_.origin + turned(cell), contents, cause);
  });
}

std::string Bench::trace(const Int3& cell, int ticks) {
  std::string states;
  for (; ticks > 0; --ticks) {
    wait(1);
    states += is_on(cell) ? '1' : '0';
  }
  return states;
}

}  // namespace test
