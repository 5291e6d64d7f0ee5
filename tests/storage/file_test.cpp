// World files: writing, saving into, refusing and salvaging them.
#include <sys/resource.h>

#include <csignal>
#include <filesystem>

#include "host/world/salvage.hpp"
#include "host/world/save_file.hpp"
#include "host/world/writer.hpp"
#include "tests/storage/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace {

namespace fs = std::filesystem;
using namespace storage_test;
using namespace host::world;

struct Folder {
  Folder() { write_image(path, file_of(world)); }
  auto files() const { return std::distance(fs::directory_iterator(folder.path()), {}); }

  support::ScratchDirectory folder;
  std::string path = folder / "world.vxb";
  Contents world = sample_world(40);
};

// While it lives, writes past that offset fail as they do on a full disk.
class DiskLimit {
 public:
  explicit DiskLimit(rlim_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  DiskLimit(const DiskLimit&) = delete;
  DiskLimit& operator=(const DiskLimit&) = delete;
  ~DiskLimit() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

// The message that it throws, or nothing.
std::string refusal(const auto& action) {
  try {
    action();
    return {};
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

std::string refusal_of(const Image& file) {
  return refusal([&] { return Reader(file, "w").settings(); });
}

Contents salvaged(const Image& file) {
  return contents_of(Reader(assemble(salvage(file).records, "salvaged"), "salvaged"));
}

}  // namespace

TEST_CASE_METHOD(Folder, "A writer takes records in any order, and changes nothing until the end") {
  std::mt19937 random(1);
  const Image before = read_image(path);
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(path, folder / "link.vxb");
  Writer(path).put_bytes(Key::player(), Image{1});  // and never finishes

  Writer writer(folder / "link.vxb");
  writer.put_all(Reader(path));
  for (int count = 0; count < 3000; ++count) {
    const Key key = nth_chunk(random() % 1500);
    world[key] = noise(random, count % 9 == 0 ? 0 : random() % 2000);
    writer.put_bytes(key, world[key]);
  }
  const auto chunk = random_chunk(random), back = random_chunk(random);
  writer.put(nth_chunk(0), *chunk);
  world[nth_chunk(0)] = encoded(*chunk);
  CHECK((writer.read(nth_chunk(0), *back) && *back == *chunk));
  CHECK((read_image(path) == before));

  world = merged(world, {});
  CHECK(writer.finish() == file_of(world).size());
  CHECK((contents_of(Reader(path)) == world));
  CHECK(fs::status(path).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  CHECK(files() == 2);
}

TEST_CASE_METHOD(Folder, "One writer at a time has a world, even as its file is replaced") {
  const std::string taken = path + ": another program has this world open for writing";
  {
    SaveFile file(path);
    CHECK(refusal([&] { return SaveFile(path); }) == taken);
    file.add(records_of({{Key::game(0), {1}}}));
    file.compact();
    CHECK(Reader(path).compact());
    CHECK(refusal([&] { return Writer(path); }) == taken);
  }
  CHECK(refusal([&] { return SaveFile(path); }).empty());
}

TEST_CASE_METHOD(Folder, "Saves pile up only so far, and one that was never finished is ignored") {
  std::mt19937 random(2);
  Image interrupted = read_image(path);
  append(interrupted, Record{Key::game(0), noise(random, 90'000)});
  write_image(path, interrupted);
  CHECK((contents_of(Reader(path)) == world));
  CHECK((salvaged(interrupted) == world));

  SaveFile file(path);
  for (int save = 0; save < 40; ++save) {
    const Contents changes{{nth_chunk(save), {}}, {Key::game(1), noise(random, 40'000)}};
    file.add(records_of(changes));
    world = merged(world, changes);
    REQUIRE((contents_of(Reader(path)) == world));
    REQUIRE(fs::file_size(path) == Reader(path).file_bytes());
    REQUIRE(fs::file_size(path) < 1'200'000);
  }
  CHECK((Reader(path).image() == file_of(world)));
}

TEST_CASE_METHOD(Folder, "A disk that fills at any byte of a save keeps the saves before it") {
  const Contents changes{{nth_chunk(1), Image(60, 1)}, {Key::game(0), Image(20, 2)}};
  SaveFile file(path);
  const std::size_t length = fs::file_size(path), added = 80 + 2 * sizeof(RecordHeader);
  for (std::size_t room = 0; room < added; ++room) {
    const std::string why = refusal([&] {
      const DiskLimit limit(length + room);
      file.add(records_of(changes));
    });
    REQUIRE(why.starts_with(path + ": cannot write: "));
    REQUIRE((contents_of(Reader(path)) == world));
  }
  file.add(records_of(changes));
  {
    const DiskLimit limit(length / 2);
    file.compact();
  }
  CHECK((contents_of(Reader(path)) == merged(world, changes)));
  CHECK(files() == 1);
}

TEST_CASE("Every truncation is called that, and the whole records before it are salvaged") {
  const Contents world = sample_world(3);
  const Image file = file_of(world);
  for (std::size_t length = 1; length < file.size(); ++length) {
    CAPTURE(length);
    const Image cut(file.begin(), file.begin() + length);
    REQUIRE(refusal_of(cut).starts_with("w: the world is truncated"));
    Contents whole;
    std::size_t end = sizeof(FileHeader);
    for (const auto& [key, payload] : world) {
      end += sizeof(RecordHeader) + payload.size();
      if (end <= length) whole[key] = payload;
    }
    REQUIRE((salvaged(cut) == whole));
  }
}

TEST_CASE("A flipped bit in any byte is called damage, and costs one record at most") {
  const Contents world = sample_world(3);
  Image file = file_of(world);
  for (std::size_t at = 0; at < file.size(); ++at) {
    CAPTURE(at);
    file[at] ^= 1 << at % 8;
    REQUIRE(refusal_of(file).starts_with("w: the world is damaged"));
    const Contents found = salvaged(file);
    const auto lost = std::ranges::count_if(world, [&](const auto& record) {
      return !found.contains(record.first) || found.at(record.first) != record.second;
    });
    REQUIRE(lost <= 1);
    REQUIRE((salvage(file).lost_bytes.value_or(0) > 0) == (lost == 1));
    // A block type that is not the last has a stand-in, used or not.
    REQUIRE(found.contains(Key::block_type(engine::kFirstOwnType + 1)));
    file[at] ^= 1 << at % 8;
  }
}

TEST_CASE("A newer world, and a file that is no world, are called that") {
  Contents world = sample_world(3);
  Image file = file_of(world);
  auto header = structure_at<FileHeader>(file);
  header.version = 2;
  std::ranges::copy(bytes_of(sealed(header)), file.begin());
  CHECK(refusal_of(file) ==
        "w: the world is from a newer voxbeam: its format is 2, and this reads 1");
  CHECK((salvaged(file) == world));

  world[Key::settings()] = packed(engine::WorldSettings{.generator = 99});
  CHECK(refusal_of(file_of(world)).starts_with("w: the world is from a newer voxbeam"));
  CHECK(refusal_of({}) == "w: the file is empty");
  CHECK(refusal_of(Image(100, 'x')) == "w: not a voxbeam world");
}
