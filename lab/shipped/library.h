// The shipped scenarios as a library: by topic, and in the order in which they are best studied.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace regionlab {

struct Scenario;

struct LibraryTopic {
  std::string_view name;  // what a scenario's `topic` says; empty for those that have none
  Phrase label;           // a word or two
  Phrase title;
};

struct Shelf {
  LibraryTopic topic;
  std::vector<std::shared_ptr<const Scenario>> scenarios;  // the name of each is its source.origin
};

std::span<const LibraryTopic> library_topics();

// Loads every scenario of scenarios/. No shelf is empty, and scenarios without a topic come last.
std::vector<Shelf> library_shelves();

}  // namespace regionlab
