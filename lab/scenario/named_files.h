// The files that a scenario names: site files, data and imports. Each is kept in the scenario's source once it has been
// read, so a recording needs nothing beside itself.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "lab/data/attachment.h"
#include "lab/scenario/scenario.h"

namespace regionlab {

// A name counts from the scenario's own folder, which for a shipped scenario is among the shipped files.
std::string path_of_named_file(const ScenarioSource& source, const std::string& name);
// Throws InputError.
const std::string& read_named_file(ScenarioSource& source, const std::string& name, std::int64_t most_bytes);

// Those that a script imports, of the files that its scenario holds.
std::vector<Attachment> attachments_of(const Script& script, const std::shared_ptr<const Scenario>& scenario);
// Those that a user's line imports. One that the scenario, if any, does not hold is read from the working directory.
std::vector<Attachment> read_attachments(std::string_view typed, const std::shared_ptr<const Scenario>& scenario);

}  // namespace regionlab
