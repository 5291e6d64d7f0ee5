// A new world's settings file.
#include <fmt/core.h>

#include <random>
#include <utility>

#include "engine/content/blocks.hpp"
#include "engine/content/terrain_limits.hpp"
#include "host/config/world_config.hpp"
#include "host/support/files.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace engine;

host::WorldConfig parse(const std::string& text) {
  return host::parse_world_config(text, "w.toml");
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace

TEST_CASE("the example settings are the defaults, and its block types are blends") {
  const host::WorldConfig config = host::read_world_config("examples/world.toml");
  CHECK((config.settings == WorldSettings::for_new_world()));
  REQUIRE(config.block_types.size() == 2);
  const auto& [brick, name] = config.block_types[0];
  CHECK(name.text() == "mossy-brick");
  CHECK(brick.top == 0x8F5E3B);  // three parts of A8523E and one of 428030
  CHECK(config.block_types[1].type.substance == Substance::kGlass);
  CHECK(config.block_types[1].type.side == 0x60C080);
}

TEST_CASE("the size of a block is in metres, and words are in either case") {
  CHECK(parse("block_size = 1").settings.block_millimetres == 1000);
  CHECK(parse("block_size = 0.3").settings.block_millimetres == 300);
  CHECK((parse("mode = 'Both'\nsize = 'ENDLESS'\nseed = 5.0").settings ==
         WorldSettings::for_new_world()));
}

TEST_CASE("settings read the same with CRLF, a byte-order mark or comments") {
  const std::string plain =
      "seed = 9\nsize = 500\nmode = \"2d\"\n[trees]\ndensity = 7\n[dimension.2]\nmode = \"3d\"\n";
  WorldSettings wanted = WorldSettings::for_new_world(9);
  wanted.size = 500;
  wanted.dimensions.fill({.mode = TerrainMode::k2d, .tree_density = 7});
  wanted.dimensions[2].mode = TerrainMode::k3d;
  const std::string commented = "# é\n" + replaced(plain, "\n", " # seed = 1\n\n");
  for (const std::string& text : {plain, commented, plain.substr(0, plain.size() - 1)}) {
    for (const char* mark : {"", "\xEF\xBB\xBF"}) {
      CHECK((parse(mark + text).settings == wanted));
      CHECK((parse(mark + replaced(text, "\n", "\r\n")).settings == wanted));
    }
  }
  std::string utf16 = "\xFF\xFE";
  for (const char character : plain) utf16 += {character, '\0'};
  CHECK((parse(utf16).settings == wanted));
  CHECK((parse("") == host::WorldConfig{}));
}

TEST_CASE("each number is taken at both ends of its range, and refused with its line beyond") {
  TerrainSettings terrain;
  for_each_limit(terrain, [&](const Limit& limit, auto& member) {
    const std::string name =
        fmt::format("{}{}{}", limit.group, limit.group.empty() ? "" : ".", limit.key);
    const auto file = [&](int value) {
      return fmt::format("seed = 1\r\n\r\n{} = {}\r\n", name, value);
    };
    for (const int value : {limit.least - 1, limit.greatest + 1}) {
      CHECK_THROWS_WITH(parse(file(value)),
                        fmt::format("w.toml:3: '{}' must be a whole number from {} to {}", name,
                                    limit.least, limit.greatest));
    }
    for (const int value : {limit.least, limit.greatest}) {
      const auto usual = std::exchange(member, value);
      const bool trees_fit = terrain.least_tree_height <= terrain.greatest_tree_height &&
                             terrain.least_tree_width <= terrain.greatest_tree_width;
      if (trees_fit) CHECK((parse(file(value)).settings.dimensions[0] == terrain));
      if (!trees_fit)
        CHECK_THROWS_WITH(parse(file(value)), Catch::StartsWith("w.toml:3: trees.min_"));
      member = usual;
    }
  });
}

TEST_CASE("a mistake in the settings is reported with its line") {
  const std::pair<std::string, std::string> mistakes[] = {
      {"\nsede = 1", "2: unknown key 'sede'; expected one of: seed, size,"},
      {"[hills]\n\nscael = 99",
       "3: unknown key 'hills.scael'; expected one of: scale, height, octaves"},
      {"\n[tree]\ndensity = 1", "2: unknown key 'tree'"},
      {"[trees]\nseed = 1", "2: unknown key 'trees.seed'"},
      {"zzz = 1\naaa = 1", "1: unknown key 'zzz'"},
      {"\"a\\nb\" = 1", "1: unknown key 'a?b'"},
      {"seed = -1", "1: 'seed' must be a whole number from 0 to 4294967295"},
      {"seed = 1.5", "1: 'seed' must be a whole"},
      {"size = 0", "1: 'size' must be a whole number from 1 to 2147483648, or \"endless\""},
      {"load_radius = 2001", "1: 'load_radius' must"},
      {"block_size = 500", "1: 'block_size' must be from 0.25 to 2 metres"},
      {"mode = 2", "1: 'mode' must be \"2d\""},
      {"hills = 3", "1: 'hills' must be a table"},
      {"seed = 1\nseed = 2", "2: "},
      {"\nmode = both", "2: "},
      {"[dimension.4]", "1: unknown key 'dimension.4'"},
      {"[dimension.1]\nsize = 9", "2: unknown key 'dimension.1.size'"},
      {"[blocks.a]\nmix = { stoen = 1 }",
       "2: unknown key 'blocks.a.mix.stoen'; expected one of: plain,"},
      {"[blocks.a]\nmix = { stone = 0 }", "2: 'blocks.a.mix.stone' must"},
      {"[blocks.a]\nmix = {}", "2: 'blocks.a.mix' must name from 1 to 4"},
      {"[blocks.a]\ncolour = \"#12345g\"", "2: 'blocks.a.colour' must"},
      {"\n[blocks.a]", "2: 'blocks.a' must have a mix"},
      {"[blocks.brick]\nmix = { sand = 1 }", "1: 'blocks.brick' must have another name"},
      {"a = " + std::string(100'000, '['), "1: "},
      {"[" + replaced(std::string(100'000, 'a'), "a", "a.") + "a]", "1: a line may have at most"}};
  for (const auto& [text, message] : mistakes) {
    CHECK_THROWS_WITH(parse(text), Catch::StartsWith("w.toml:" + message));
  }
}

TEST_CASE("damaged settings are refused in one line, or can be generated") {
  const std::string example = host::read_file("examples/world.toml");
  std::mt19937 rng(1);
  int accepted = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    std::string text = example;
    for (unsigned changes = 1 + rng() % 3; changes > 0; --changes) {
      const std::size_t at = rng() % text.size(), removed = rng() % 3,
                        from = rng() % example.size();
      text.replace(at, removed,
                   rng() % 8 == 0 ? std::string(1, rng()) : example.substr(from, rng() % 4));
    }
    CAPTURE(trial);
    try {
      const WorldSettings settings = parse(text).settings;
      REQUIRE(can_generate(settings));
      ++accepted;
    } catch (const std::runtime_error& error) {
      const std::string message = error.what();
      REQUIRE((message.starts_with("w.toml:") && message.find('\n') == std::string::npos));
    }
  }
  CHECK(accepted > 100);
}
