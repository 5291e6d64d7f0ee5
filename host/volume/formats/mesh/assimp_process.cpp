// The child process that runs Assimp. Down its pipe go a refusal, which is empty if all is well,
// then the header, and then the triangles.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "host/volume/formats/mesh/assimp_scene.hpp"

namespace volume::mesh {
namespace {

// One end of the pipe. The same calls write at one end and read at the other.
class Pipe {
 public:
  Pipe(int descriptor, bool writes)
      : stream_(fdopen(descriptor, writes ? "wb" : "rb"), std::fclose), writes_(writes) {
    if (!stream_) throw std::bad_alloc();
  }

  template <typename T>
  void pass(T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    pass_bytes(&value, sizeof value);
  }
  void pass(std::string& text) {
    char* const bytes = resized(text).data();
    pass_bytes(bytes, text.size());
  }
  void pass(std::pair<std::string, std::string>& pair) {
    pass(pair.first);
    pass(pair.second);
  }
  template <typename T>
  void pass(std::vector<T>& items) {
    for (T& item : resized(items)) pass(item);
  }
  void pass(Header& header) {
    pass(header.low);
    pass(header.high);
    pass(header.triangles);
    pass(header.materials);
    pass(header.textures);
    pass(header.warnings);
  }

 private:
  template <typename Items>
  Items& resized(Items& items) {
    std::size_t size = items.size();
    pass(size);
    items.resize(size);
    return items;
  }
  void pass_bytes(void* bytes, std::size_t size) {
    if ((writes_ ? std::fwrite(bytes, 1, size, stream_.get())
                 : std::fread(bytes, 1, size, stream_.get())) != size) {
      refuse("it is damaged, or too large: Assimp gave out while reading it");
    }
  }

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
  bool writes_;
};

// A crash is to be silent, and an endless loop to end.
void confine(const File& file) {
  constexpr rlim_t kLeastSeconds = 60, kBytesPerSecond = 1 << 20;
  const rlim_t seconds = kLeastSeconds + file.bytes.size() / kBytesPerSecond;
  const rlimit no_core{0, 0}, time{seconds, seconds};
  setrlimit(RLIMIT_CORE, &no_core);
  setrlimit(RLIMIT_CPU, &time);
  for (const int fault : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL}) std::signal(fault, SIG_DFL);
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
}

void send(Kind kind, const File& file, Pipe pipe) {
  std::string refusal;
  std::optional<AssimpScene> scene;
  try {
    scene.emplace(kind, file);
  } catch (const std::bad_alloc&) {
    refusal = "there is not enough memory for it";
  } catch (const std::exception& error) {
    refusal = error.what();
  }
  pipe.pass(refusal);
  if (!scene) return;
  Header header = scene->header();
  pipe.pass(header);
  scene->for_each_triangle([&](Triangle triangle) { pipe.pass(triangle); });
}

struct Child {
  pid_t id;

  ~Child() {
    if (id > 0 && kill(id, SIGKILL) == 0) waitpid(id, nullptr, 0);
  }
};

}  // namespace

void run_assimp(Kind kind, const File& file, const std::function<void(const Header&)>& begin,
                const std::function<void(const Triangle&)>& take) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) refuse("cannot start Assimp: {}", std::strerror(errno));
  const Child child{fork()};
  if (child.id == 0) {
    try {
      close(ends[0]);
      confine(file);
      send(kind, file, Pipe(ends[1], true));
    } catch (...) {
      _exit(1);
    }
    _exit(0);
  }
  close(ends[1]);
  Pipe pipe(ends[0], false);
  if (child.id < 0) refuse("cannot start a process for Assimp");

  std::string refusal;
  pipe.pass(refusal);
  if (!refusal.empty()) throw Refusal(refusal);
  Header header;
  pipe.pass(header);
  begin(header);
  Triangle triangle;
  for (std::uint64_t left = header.triangles; left > 0; --left) {
    pipe.pass(triangle);
    take(triangle);
  }
}

}  // namespace volume::mesh
