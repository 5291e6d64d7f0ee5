#include "game/menu/company_page.hpp"

namespace game {
namespace {

Line state_of(const Company& company) {
  const engine::CompanyStatus status = company.status();
  switch (status.state) {
    case Company::State::kSharing: return Line() << "shared, with " << status.others << " of 3";
    case Company::State::kKnocking: return Line() << "waiting for the owner";
    case Company::State::kJoined: return Line() << "in another's world";
    default: return Line() << "playing alone";
  }
}

}  // namespace

// It has the same rows in every state, so that none is left on the screen. A world that the PC has
// lent needs the line that the wires would take.
Next company_page(Form& form, const Context& context) {
  using enum Company::Role;
  Company& company = context.company;
  const bool is_alone = company.role() == kAlone;
  const bool has_wires = context.settings.occasion() == engine::Occasion::kBoard &&
                         context.shelf.place() != Shelf::Place::kHost &&
                         (is_alone || company.route() == serial::Route::kWires);
  form.title("Play together", 52);
  form.fact("Now", state_of(company));
  form.note();
  const bool shares = form.action("Share this world over the wires");
  const bool joins = form.action("Join the world at their other end");
  const bool stops = form.action("Play alone");
  form.note();
  form.note(has_wires ? "The PC cannot reach this board meanwhile."
                      : "Here that is for --share and --join to say.");
  form.hints();
  if (!has_wires || !(shares || joins || stops)) return {};
  company.take_part(shares ? kOwner : joins ? kGuest : kAlone, serial::Route::kWires);
  return Page::kClosed;
}

}  // namespace game
