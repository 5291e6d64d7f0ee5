// What the world gives the soundtrack to play, and from where.
#include <map>

#include "tests/machines/bench.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace engine;
using test::Bench;

std::map<Noise::Kind, Noise> heard(Bench& bench) {
  std::map<Noise::Kind, Noise> noises;
  bench.rig.play().simulation().noises.take_all(
      [&](Noise::Kind kind, const Noise& noise) { noises[kind] = noise; });
  return noises;
}

std::map<Noise::Kind, Noise> heard_in(Bench& bench, int ticks) {
  std::map<Noise::Kind, Noise> noises = heard(bench);
  for (; ticks > 0; --ticks) {
    bench.wait(1);
    noises.merge(heard(bench));
  }
  return noises;
}

}  // namespace

TEST_CASE("a lever, a piston and a door are each heard at their own cell") {
  Bench bench({"/P.. .... /D.."});
  CHECK(heard_in(bench, 3).empty());
  bench.use({0, 0, 0});
  bench.use({0, 0, 2});
  const auto noises = heard_in(bench, 5);
  CHECK(noises.at(Noise::kSwitch).cell.x == 0);
  CHECK((noises.at(Noise::kPiston).cell == Int3{1, 0, 0}));
  CHECK(noises.at(Noise::kHinge).cell.z == 2);
}

TEST_CASE("digging is heard with its block, and so are the water that it frees and a blast") {
  Bench bench({"sssss s~r.s sssss"});
  bench.dig({2, 0, 1});
  const auto noises = heard_in(bench, 30);
  CHECK(type_of(noises.at(Noise::kDig).block) == blocks::kRed);
  CHECK(noises.contains(Noise::kFlow));

  bench.rig.stand(0.5, 4, 0.5, 0, -89);
  bench.rig.hold(control::kPlace | control::slot(8));
  CHECK(heard_in(bench, 3).contains(Noise::kBlast));
}
