// What the inspections of the several kinds of selection share.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "gui/model/inspection/inspection.h"

namespace regionlab::gui {

inline constexpr Phrase kWhatHappenedLast{"What happened last, and why?", "最近发生了什么？为什么？"};

inline Fact fact(Phrase label, const std::string& value, Selection link = {}) {
  return {Text::of(label), {Text::verbatim(value)}, std::move(link)};
}
inline Fact fact(Phrase label, Text value, Tone tone = Tone::plain) {
  return {Text::of(label), {std::move(value), tone}};
}
inline Text files_text(const FileTotal& total) {
  return text("{} · {}", "{} 个 · {}", format_count(total.files), format_size(total.bytes));
}
inline Status regions_open(std::int64_t serving, std::int64_t regions) {
  return {text("{} of {} regions are open", "{} / {} 个 Region 在线", format_count(serving), format_count(regions)),
          serving == regions ? Tone::good : Tone::warning};
}

// Follows the chain of causes back from an event, if there is one.
void explain(Inspection& inspection, Phrase question, const Workspace& workspace, EventId effect);
inline EventId last_of(std::span<const EventId> story) { return story.empty() ? 0 : story.back(); }

Inspection inspect_run(const Workspace& workspace);
Inspection inspect_node(const Workspace& workspace, const NodeCard& card);
Inspection inspect_event(const Workspace& workspace, const Event& event);
Inspection inspect_region(const Workspace& workspace, const RegionInfo& region);
Inspection inspect_file(const Workspace& workspace, const RegionInfo& region, const SelectedFile& selected);
Inspection inspect_cell(const Workspace& workspace, const SelectedCell& cell);
// These give nothing if there is no such thing at the playhead.
std::optional<Inspection> inspect_table(const Workspace& workspace, const TableName& table);
std::optional<Inspection> inspect_procedure(const Workspace& workspace, std::int64_t id);

}  // namespace regionlab::gui
