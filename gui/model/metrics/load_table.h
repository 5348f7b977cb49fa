// Servers, tables and regions with the columns of HBase's hbtop, at one moment.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "gui/model/selection.h"
#include "lab/scenario/run.h"

namespace regionlab::gui {

enum class LoadColumn : std::uint8_t { name, requests, reads, writes, regions, file_bytes, files, memstore, locality };
inline constexpr std::size_t kLoadColumns = 9;

struct LoadHeading {
  std::string_view label;  // hbtop's
  Phrase meaning;
};
const LoadHeading& heading_of(LoadColumn column);

struct Load {
  NodeId server;      // none: a table
  RegionInfo region;  // a table has only its name there, and a server nothing
  bool is_region = false;
  std::array<double, kLoadColumns> values{};

  double operator[](LoadColumn column) const { return values[static_cast<std::size_t>(column)]; }
  double& operator[](LoadColumn column) { return values[static_cast<std::size_t>(column)]; }
  std::string cell(LoadColumn column) const;
  Selection selection() const;
};

enum class Grouping : std::uint8_t { servers, tables, regions };

struct LoadOrder {
  Grouping grouping = Grouping::servers;
  LoadColumn column = LoadColumn::requests;
  bool descending = true;

  bool operator==(const LoadOrder&) const = default;
};

class LoadTable {
 public:
  LoadTable() = default;
  // Rates are those of the last second.
  LoadTable(const Run& run, const LoadOrder& order);

  // Each group, and after one that is open, its regions.
  std::vector<const Load*> rows(const std::function<bool(const Load&)>& is_open) const;
  std::size_t groups() const { return groups_.size(); }
  double most_requests() const { return most_requests_; }

 private:
  struct Group {
    Load total;
    std::vector<std::size_t> regions;
  };

  void gather(const Run& run);
  void group(const World& world, Grouping grouping);
  void sort(const LoadOrder& order);

  std::vector<Load> regions_;
  std::vector<Group> groups_;
  std::vector<std::size_t> ungrouped_;
  double most_requests_ = 0;
};

}  // namespace regionlab::gui
