// What `render` saves of a program that is not the game.
#pragma once

#include "host/run/program_run.hpp"
#include "host/run/still_frame.hpp"

namespace host {

// Runs the program until it shows a picture or ends, plays the script's buttons from then on, and
// takes the next whole frame. Of the plan it heeds the script and the film. It throws if the
// program crashes, fails or shows nothing.
sim::Frame take_program_picture(ProgramRun& run, const sim::Program& program, const StillPlan& plan,
                                std::optional<engine::Overlay> overlay, Instruments& instruments);

}  // namespace host
