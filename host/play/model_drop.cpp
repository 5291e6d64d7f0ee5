#include "host/play/model_drop.hpp"

#include <chrono>
#include <stdexcept>

namespace host {

std::string ModelDrop::handle(const SDL_DropEvent& event) {
  const std::string path = event.file;
  SDL_free(event.file);
  if (reading_.valid()) return path + ": left out, since another model is being read";
  reading_ = std::async(std::launch::async, read_model_clip, path, [this](double) {
    if (abandoned_) throw std::runtime_error("the window has closed");
  });
  return "Reading " + path;
}

std::optional<ModelDrop::Outcome> ModelDrop::take() try {
  if (!reading_.valid() ||
      reading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    return std::nullopt;
  }
  ModelClip model = reading_.get();
  std::vector<std::string> news = model.warnings;
  return Outcome{std::move(model), std::move(news)};
} catch (const std::exception& error) {
  return Outcome{std::nullopt, {error.what()}};
}

}  // namespace host
