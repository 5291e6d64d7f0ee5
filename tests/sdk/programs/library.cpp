// Uses the C and C++ libraries as any program would. An assertion ends it if one is wrong.
#include <unistd.h>

#include <algorithm>
#include <bitset>
#include <cassert>
#include <cerrno>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <random>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

struct Herald {
  Herald() { std::puts("constructed"); }
  virtual ~Herald() { std::puts("destroyed"); }
} herald;

// The number of black nodes on each path from there down.
int black_height(const std::_Rb_tree_node_base* node) {
  if (node == nullptr) return 0;
  const bool black = node->_M_color == std::_S_black;
  for (const auto* child : {node->_M_left, node->_M_right}) {
    assert(child == nullptr || child->_M_parent == node);
    assert(child == nullptr || black || child->_M_color == std::_S_black);
  }
  const int left = black_height(node->_M_left);
  assert(left == black_height(node->_M_right));
  return left + (black ? 1 : 0);
}

// Against a plain set of bits, while they grow, shrink to nothing and grow again.
void churn_containers() {
  constexpr unsigned kKeys = 200;
  std::minstd_rand random(1);
  std::bitset<kKeys> expected;
  std::set<unsigned> tree;
  std::unordered_map<std::string, unsigned> table;
  for (unsigned step = 0; step < 8000; ++step) {
    const unsigned key = random() % kKeys;
    const bool wanted = step / 2000 % 2 == 0 && random() % 3 != 0;
    const std::string name = "a name too long to be held in place " + std::to_string(key);
    assert(tree.contains(key) == expected[key] && table.contains(name) == expected[key]);
    expected[key] = wanted;
    if (wanted) {
      tree.insert(key);
      table[name] = key;
    } else {
      tree.erase(key);
      table.erase(name);
    }
    black_height(tree.end()._M_node->_M_parent);
    assert(std::distance(tree.begin(), tree.end()) == static_cast<int>(expected.count()));
    assert(std::distance(tree.rbegin(), tree.rend()) == static_cast<int>(expected.count()));
    assert(std::is_sorted(tree.begin(), tree.end()));
    assert(table.load_factor() <= table.max_load_factor());
  }
}

void use_sequences() {
  std::list<int> odd{5, 1, 3}, even{4, 2}, none;
  odd.splice(odd.begin(), even);
  odd.sort();
  odd.reverse();
  odd.remove(3);
  none.swap(odd);
  assert(odd.empty() && even.empty() && (none == std::list{5, 4, 2, 1}));
  const std::deque<int> queue(none.rbegin(), none.rend());
  const auto shared = std::make_shared<std::vector<int>>(queue.begin(), queue.end());
  const std::function<int()> last = [shared] { return shared->at(3); };
  const std::map<std::string, int> named{{"b", last()}, {"a", 1}};
  for (const auto& [name, value] : named) std::printf("%s=%d\n", name.c_str(), value);
}

void use_the_heap() {
  struct alignas(256) Aligned {
    char byte;
  };
  assert(reinterpret_cast<std::uintptr_t>(std::make_unique<Aligned>().get()) % 256 == 0);
  std::vector<void*> blocks;
  blocks.reserve(64);
  errno = 0;
  while (void* const block = std::malloc(1 << 20)) blocks.push_back(block);
  assert(errno == ENOMEM);
  std::printf("%zu MiB\n", blocks.size());
  for (void* const block : blocks) std::free(block);
}

void use_the_clocks() {
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t ticks = std::clock();
  usleep(20'000);
  assert((std::clock() - ticks) * 1000 / CLOCKS_PER_SEC == 20);
  assert((std::chrono::steady_clock::now() - start) / std::chrono::milliseconds(1) == 20);
}

}  // namespace

int main(int count, char** arguments) {
  assert(count == 0 && arguments[0] == nullptr);
  churn_containers();
  use_sequences();
  use_the_heap();
  use_the_clocks();
  std::printf("%.3f %lld\n", std::sqrt(2.0 + count), 1LL << 40);
  return 7;
}
