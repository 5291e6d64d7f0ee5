// The channel by itself.
#include "engine/share/channel.hpp"

#include <deque>
#include <map>
#include <memory>
#include <random>
#include <vector>

#include "tests/support/catch.hpp"

using engine::share::Channel;

TEST_CASE("messages arrive whole, once and in order, whatever becomes of the datagrams") {
  using Message = std::vector<std::uint8_t>;
  const unsigned percent_lost = GENERATE(0, 5, 50), jitter = GENERATE(0, 20);
  CAPTURE(percent_lost, jitter);
  std::mt19937 rng(1);
  Message ring(16 << 10), unused(16);
  const auto from = std::make_unique<Channel>(ring), to = std::make_unique<Channel>(unused);
  std::multimap<unsigned, std::function<void()>> post;
  unsigned now = 0;
  const auto send = [&](const std::function<void()>& deliver) {
    for (auto copies = 1 + rng() % 20 / 19; copies > 0; --copies) {
      if (rng() % 100 >= percent_lost) post.emplace(now + 9 + rng() % (jitter + 1), deliver);
    }
  };

  std::deque<Message> awaited;
  std::size_t bytes = 0;
  constexpr unsigned kTicks = 6000;
  for (; now < kTicks; ++now) {
    while (from->has_room()) {
      Message& message = awaited.emplace_back(1 + rng() % Channel::kLongestMessage);
      std::ranges::generate(message, std::ref(rng));
      from->put(std::span(message).first(1), std::span(message).subspan(1));
    }
    std::array<std::uint8_t, Channel::kSegmentBytes> scratch{};
    for (int count = 0; count < 4; ++count) {
      const auto segment = from->next_segment(now, scratch);
      if (!segment) break;
      send([&, number = segment->number,
            copy = Message(segment->bytes.begin(), segment->bytes.end())] {
        to->take({number, copy});
      });
    }
    send([&, receipt = to->receipt()] { from->take(receipt, now); });
    while (!post.empty() && post.begin()->first <= now) post.extract(post.begin()).mapped()();
    for (; !to->front().empty(); to->pop(), awaited.pop_front()) {
      if (!std::ranges::equal(to->front(), awaited.front())) FAIL("a message has changed");
      bytes += awaited.front().size();
    }
  }
  const std::size_t per_second = bytes * 60 / kTicks;
  CHECK(per_second > (percent_lost == 50 ? 2000 : percent_lost + jitter == 0 ? 35'000 : 12'000));
}
