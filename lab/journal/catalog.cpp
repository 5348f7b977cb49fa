#include "lab/journal/catalog.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include <set>

#include "base/errors.h"
#include "base/strings.h"
#include "engine/protocol/nodes.h"

namespace regionlab {
namespace {

struct Catalog {
  absl::flat_hash_map<std::string_view, const EventKind*> events;  // asked about every event
  std::map<std::string_view, Phrase> reasons;
};

const Catalog& catalog() {
  static const Catalog whole = [] {
    Catalog gathered;
    for (const CatalogPart& part : {
             lab_events(),
             world_events(),
             dfs_events(),
             server_events(),
             store_events(),
             coordinator_events(),
             client_events(),
             master_events(),
         }) {
      for (const EventKind& kind : part.events) {
        invariant(gathered.events.emplace(kind.name, &kind).second, "each kind of event is worded once");
      }
      for (const ReasonWording& reason : part.reasons) {
        invariant(gathered.reasons.emplace(reason.name, reason.wording).second, "each reason is worded once");
      }
    }
    return gathered;
  }();
  return whole;
}

class Narrator {
 public:
  Narrator(const Event& event, Language language) : event_(event), language_(language) {}

  std::string expand(Phrase wording) const {
    std::string told;
    std::string_view rest = wording.in(language_);
    for (std::size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
      const std::size_t close = rest.find('}', open);
      told.append(rest.substr(0, open)).append(placeholder(split(rest.substr(open + 1, close - open - 1), '|')));
      rest.remove_prefix(close + 1);
    }
    return told.append(rest);
  }

  std::string operator()(std::int64_t count) const { return format_count(count); }
  std::string operator()(double number) const {
    return number < 100 ? fmt::format("{:.3g}", number) : fmt::format("{:.0f}", number);
  }
  std::string operator()(Duration duration) const { return format_duration(duration); }
  std::string operator()(ByteSize size) const { return format_size(size.bytes); }
  std::string operator()(const RowKey& key) const { return to_string_binary(key.bytes); }
  std::string operator()(NodeId node) const { return name_of(node); }
  std::string operator()(const RegionInfo& region) const { return region.label(); }
  std::string operator()(const std::string& name) const { return name; }
  std::string operator()(const Text& text) const { return text.in(language_); }
  std::string operator()(Reason reason) const {
    const auto found = catalog().reasons.find(reason.name);
    if (found == catalog().reasons.end()) broken_invariant(fmt::format("the catalog has the reason {}", reason.name));
    return expand(found->second);
  }

 private:
  std::string placeholder(const std::vector<std::string_view>& parts) const {
    std::string value = field(parts[0]);
    if (parts.size() == 1) return value;
    if (value == "1") return fmt::format("1 {}", parts[1]);
    return parts.size() == 2 ? fmt::format("{} {}s", value, parts[1]) : fmt::format("{} {}", value, parts[2]);
  }

  std::string field(std::string_view name) const {
    for (const Field& field : event_.fields) {
      if (field.name == name) return std::visit(*this, field.value);
    }
    if (name != "node") broken_invariant(fmt::format("the event {} has the field {}", event_.kind, name));
    const auto* workload = event_.find<std::string>("workload");
    return workload != nullptr && role_of(event_.node) == Role::workload ? *workload : name_of(event_.node);
  }

  const Event& event_;
  Language language_;
};

}  // namespace

const EventKind* find_event_kind(std::string_view name) {
  const auto found = catalog().events.find(name);
  return found == catalog().events.end() ? nullptr : found->second;
}

Text describe_field(const Event& event, std::string_view field) {
  const std::string placeholder = fmt::format("{{{}}}", field);
  const Phrase wording{placeholder, placeholder};
  return {Narrator(event, Language::en).expand(wording), Narrator(event, Language::zh).expand(wording)};
}

std::vector<std::string> event_kind_names() {
  std::vector<std::string> names;
  for (const auto& [name, kind] : catalog().events) names.emplace_back(name);
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> reason_names() {
  std::vector<std::string> names;
  for (const auto& [name, wording] : catalog().reasons) names.emplace_back(name);
  return names;
}

const std::vector<std::string>& event_field_names() {
  static const std::vector<std::string> kNames = [] {
    // No wording tells these.
    std::set<std::string_view> names{"dropped", "input_sizes", "inputs",      "output",      "parent",
                                     "plan",    "ranges",      "sequence_id", "target_node", "time"};
    const auto add_placeholders = [&](Phrase wording) {
      const std::vector<std::string_view> pieces = split(wording.en, '{');
      for (const std::string_view piece : std::span(pieces).subspan(1))
        names.insert(piece.substr(0, piece.find_first_of("|}")));
    };
    for (const auto& [name, kind] : catalog().events) add_placeholders(kind->wording);
    for (const auto& [name, wording] : catalog().reasons) add_placeholders(wording);
    return std::vector<std::string>(names.begin(), names.end());
  }();
  return kNames;
}

std::string describe(const Event& event, Language language) {
  return Narrator(event, language).expand(find_event_kind(event.kind)->wording);
}

}  // namespace regionlab
