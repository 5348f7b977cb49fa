// Every kind of event, and how it is told. Text is made here when someone reads, for the terminal and the window alike.
//
// In a wording, {name} is the event's field of that name, and {node} is where it happened. {files|file} gives "1 file"
// or "3 files", and {edits|entry|entries} names an irregular plural.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "engine/protocol/event.h"

namespace regionlab {

enum class Topic : std::uint8_t {
  fault,
  coordination,  // sessions and elections
  recovery,
  table,   // schema, snapshots, bulk loads
  region,  // assignment, moves, the balancer
  split,   // and merges
  flush,   // and back-pressure
  compaction,
  storage,  // WAL files, HDFS, cleaning
  client,
  check,
};

enum class Importance : std::uint8_t {
  detail,    // shown on request
  step,      // belongs in the event log
  headline,  // belongs in the short story of a run
};

struct EventKind {
  std::string_view name;
  Topic topic;
  Importance importance;
  Phrase wording;
};

struct ReasonWording {
  std::string_view name;
  Phrase wording;
};

const EventKind* find_event_kind(std::string_view name);
std::vector<std::string> event_kind_names();
std::vector<std::string> reason_names();
// Of all kinds together.
const std::vector<std::string>& event_field_names();

std::string describe(const Event& event, Language language);
// One of its fields alone, such as its "why".
Text describe_field(const Event& event, std::string_view field);

// The parts of the catalog, one for each kind of process.
struct CatalogPart {
  std::span<const EventKind> events;
  std::span<const ReasonWording> reasons;
};
CatalogPart lab_events();
CatalogPart world_events();
CatalogPart dfs_events();
CatalogPart server_events();
CatalogPart store_events();
CatalogPart coordinator_events();
CatalogPart client_events();
CatalogPart master_events();

}  // namespace regionlab
