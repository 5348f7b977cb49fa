// Times a shell script on a new cluster with HBase's default settings, start-up included.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <string>

#include "engine/config/configure.h"
#include "lab/shell/session.h"
#include "lab/world/cluster.h"

namespace regionlab {

enum class Errors : std::uint8_t { refused, expected };

inline void time_script(benchmark::State& state, const std::string& script, Errors errors = Errors::refused) {
  for ([[maybe_unused]] auto iteration : state) {
    World world(1, settings_of(Profile::production), kDefaultStartClock);
    Journal journal;
    start_cluster(world, journal, {});
    const NodeId session = shell::add_session(world, {});
    const auto error = shell::run_input(world, journal, session, {.text = script, .stops_at_error = false});
    if (error && errors == Errors::refused) return state.SkipWithError(error->en);
  }
}

}  // namespace regionlab
