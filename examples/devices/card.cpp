// Lists the worlds on the microSD card, and says which begin as a world should. It writes nothing.
#include <algorithm>
#include <cstdio>

#include "drivers/sd_card.hpp"
#include "engine/card/file_map.hpp"
#include "engine/storage/format.hpp"

int main() {
  using namespace engine::card;
  sd::Card card;
  Trouble trouble = Trouble::kNoCard;
  if (card.start()) {
    Volume volume(card);
    Folder folder(volume);
    FileMap map;
    while (const std::optional<File> file = folder.next_world()) {
      map.read(volume, *file);
      constexpr auto& kMagic = engine::storage::FileHeader::kMagic;
      const bool is_world =
          map.blocks() > 0 &&
          std::ranges::equal(volume.blocks.load(map.on_card(0)).first(kMagic.size()), kMagic);
      std::printf("%.*s: %lu bytes%s\n", file->name_length, file->letters.data(), file->size,
                  is_world ? "" : ", and no world");
    }
    trouble = volume.blocks.trouble();
  }
  if (trouble == Trouble::kNone) return 0;
  std::puts(explain(trouble).data());
  return 1;
}
