#include "host/world/assemble.hpp"

#include <stdexcept>
#include <utility>

namespace host::world {

using engine::storage::bytes_of;
using engine::storage::FileHeader;
using engine::storage::IndexEntry;
using engine::storage::IndexPage;
using engine::storage::sealed;

void append(Image& image, Bytes bytes) { image.insert(image.end(), bytes.begin(), bytes.end()); }

void append(Image& image, const Record& record) {
  append(image, bytes_of(engine::storage::RecordHeader::of(record.key, record.payload)));
  append(image, record.payload);
}

std::uint32_t checked_length(std::uint64_t length, const std::string& name) {
  if (length > UINT32_MAX) throw std::runtime_error(name + ": a world cannot reach 4 GiB");
  return length;
}

Image build_index(std::vector<IndexEntry> entries, std::uint32_t start) {
  Image index;
  for (std::uint16_t height = 0; !entries.empty(); ++height) {
    std::vector<IndexEntry> pages;
    for (std::size_t first = 0; first < entries.size(); first += IndexPage::kEntries) {
      IndexPage page{.height = height};
      page.count = std::min<std::size_t>(entries.size() - first, IndexPage::kEntries);
      std::copy_n(&entries[first], page.count, page.entries.begin());
      pages.push_back({entries[first].key, static_cast<std::uint32_t>(start + index.size())});
      append(index, bytes_of(sealed(page)));
    }
    if (pages.size() == 1) break;
    entries = std::move(pages);
  }
  return index;
}

FileHeader compact_header(std::uint32_t records, std::uint32_t index_start, std::uint32_t length) {
  return sealed(FileHeader{
      .records = records, .index_start = index_start, .index_end = length, .length = length});
}

Image assemble(std::span<const Record> records, const std::string& name) {
  Image image(sizeof(FileHeader));
  std::vector<IndexEntry> entries;
  for (const Record& record : records) {
    entries.push_back({record.key, checked_length(image.size(), name)});
    append(image, record);
  }
  const std::uint32_t index_start = checked_length(image.size(), name);
  append(image, build_index(std::move(entries), index_start));
  const FileHeader header =
      compact_header(records.size(), index_start, checked_length(image.size(), name));
  std::ranges::copy(bytes_of(header), image.begin());
  return image;
}

void keep_latest(std::vector<Record>& records) {
  std::ranges::reverse(records);
  std::ranges::stable_sort(records, {}, &Record::key);
  records.erase(std::ranges::unique(records, {}, &Record::key).begin(), records.end());
  std::erase_if(records, [](const Record& record) { return record.payload.empty(); });
}

}  // namespace host::world
