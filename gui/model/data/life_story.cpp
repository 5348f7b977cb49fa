#include "gui/model/data/life_story.h"

#include <algorithm>

#include "gui/model/data/cell_words.h"
#include "gui/model/panels/event_list.h"
#include "lab/journal/catalog.h"

namespace regionlab::gui {
namespace {

using enum Chapter::Kind;

constexpr std::size_t kEntriesPerSlice = 30'000;

bool is_write_of(const Ledger::Entry& entry, const SelectedCell& cell, std::optional<SequenceId> sequence) {
  if (!entry.receipt.client || entry.row() != cell.row) return false;
  if (entry.kind == Ledger::Kind::cell) {
    return cell.type == CellType::put && entry.timestamp == cell.timestamp &&
           entry.is_of({cell.family, cell.qualifier});
  }
  if (entry.kind == Ledger::Kind::row_deleted)
    return cell.type == CellType::delete_family && entry.timestamp == cell.timestamp;
  return sequence == entry.receipt.sequence;  // of such a write the ledger keeps no cells
}

bool is_load_of(const Event& event, const SelectedCell& cell) {
  const auto* region = event.kind == "bulk_loaded" ? event.find<RegionInfo>("region") : nullptr;
  return region != nullptr && region->table == cell.table && region->contains(cell.row);
}

Chapter in_file(const Event& event, const Whereabouts& found, Phrase what, Text sentence) {
  return {is_borrowed_name(found.file) ? reference : file,
          event.time,
          event.id,
          Text::of(what),
          title_of_file(found.file),
          std::move(sentence)};
}

bool lies_within(const RegionInfo& inner, const RegionInfo& outer) {
  return outer.contains(inner.start_key) &&
         (outer.end_key.empty() || (!inner.end_key.empty() && inner.end_key <= outer.end_key));
}

Phrase rewriting_by(const Event& event) {
  if (event.kind.starts_with("flush_")) return {"Flush", "刷写"};
  if (event.kind == "expired_files_removed") return {"File expired", "文件过期"};
  return event.find<Reason>("kind")->name == "major" ? Phrase{"Major compaction", "Major Compaction"}
                                                     : Phrase{"Minor compaction", "Minor Compaction"};
}

}  // namespace

bool LifeStory::work(const Workspace& workspace, const SelectedCell& cell) {
  const Run& run = workspace.run();
  if (cell != cell_ || workspace.history() != history_) {
    *this = {};
    cell_ = cell;
    history_ = workspace.history();
    if (const auto found = look(workspace, run)) sequence_ = found->sequence;
  }
  if (!has_write_ && chapters_.empty() && !find_write(workspace)) return false;
  if (!std::exchange(has_begun_, true)) look_at_time_zero(workspace);
  if (has_ended_) return true;
  if (visiting_ == 0 && looked_until_ >= latest_event(run)) {
    notice_replay(workspace);
    return true;
  }

  if (visiting_ == 0) {
    const Event* event = next_event(workspace);
    if (event == nullptr) {
      looked_until_ = latest_event(run);
      return false;
    }
    visiting_ = event->id;
    flashback_.emplace(workspace.player().timeline(), run.since_zero(event->time));
  }
  if (visit(workspace, workspace.furthest().journal().event(visiting_))) {
    told_until_ = std::exchange(visiting_, 0);
    flashback_.reset();
  }
  return false;
}

std::span<const Chapter> LifeStory::chapters(const Run& run) const {
  const auto is_ahead = [&](const Chapter& chapter) {
    return chapter.event > latest_event(run) || chapter.time > run.world().now();
  };
  return {chapters_.begin(), std::ranges::find_if(chapters_, is_ahead)};
}

std::optional<Whereabouts> LifeStory::look(const Workspace& workspace, const Run& run) {
  return find_cell(cell_, run, workspace.chronicle().stores(), reader_, history_);
}

// From the newest entry back, as the latest write of a key is the one that counts.
bool LifeStory::find_write(const Workspace& workspace) {
  const Run& furthest = workspace.furthest();
  const auto& entries = furthest.wiretap().ledger().entries();
  const auto& tables = furthest.journal().metrics().tables();
  const auto table = std::ranges::find(tables, cell_.table) - tables.begin();
  if (!ledger_cursor_)
    ledger_cursor_ = ledger_end_ = std::max(workspace.run().wiretap().ledger().entries().size(), ledger_searched_);
  for (std::size_t looked = 0; *ledger_cursor_ > ledger_searched_; ++looked) {
    if (looked == kEntriesPerSlice) return false;
    const Ledger::Entry& entry = entries[--*ledger_cursor_];
    if (entry.receipt.table != table || !is_write_of(entry, cell_, sequence_)) continue;
    tell_of_write(workspace, entry.receipt);
    break;
  }
  ledger_searched_ = ledger_end_;
  ledger_cursor_.reset();
  return true;
}

void LifeStory::tell_of_write(const Workspace& workspace, const Ledger::Receipt& receipt) {
  const Run& furthest = workspace.furthest();
  const NodeId server = node_of(Role::server, receipt.server);
  const Text client = role_of(receipt.client) == Role::shell
                          ? Text{"the shell", "Shell"}
                          : Text::verbatim(label_of(furthest.world(), receipt.client));
  const Text home = Text::verbatim(name_of(server));
  const Time time = receipt.time;
  has_write_ = true;
  has_begun_ = false;
  is_logged_ = receipt.durability != Durability::skip_wal;
  told_until_ = static_cast<EventId>(
      furthest.journal().events().partition_point([&](const Event& event) { return event.time < time; }));
  looked_until_ = 0;
  if (receipt.sequence == 0) {
    // The region took the file in before its client heard of that.
    while (told_until_ > 0 && !is_load_of(furthest.journal().event(told_until_), cell_)) --told_until_;
    const Time loaded = told_until_ > 0 ? furthest.journal().event(told_until_--).time : time;
    chapters_.push_back({request,
                         loaded,
                         0,
                         {"Bulk load", "批量导入"},
                         client,
                         text("It came from {} in a ready-made file, past the WAL and the memstore.",
                              "{} 把它随现成的文件导入，不经过 WAL 和 MemStore。", client)});
    return;
  }
  chapters_.push_back({request, time, 0, cell_.type == CellType::put ? Text{"Put", "写入"} : Text{"Delete", "删除"},
                       text("by {}", "来自 {}", client),
                       text("{1} received it from {0}.", "{} 把它发给 {}。", client, home)});
  if (is_logged_) {
    chapters_.push_back({wal,
                         time,
                         0,
                         {"Logged", "记入日志"},
                         text("WAL of {}", "{} 的 WAL", home),
                         receipt.durability == Durability::async_wal
                             ? text("{} queued it for its WAL as edit {}, and did not wait for the sync.",
                                    "{} 把它作为第 {} 号修改排入 WAL，没有等待同步。", home, receipt.sequence)
                             : text("{} appended it to its WAL as edit {}, and waited until HDFS had it.",
                                    "{} 把它作为第 {} 号修改追加到 WAL，并等待 HDFS 确认。", home, receipt.sequence)});
  }
  chapters_.push_back({memstore,
                       time,
                       0,
                       {"Answered", "已答复"},
                       text("memstore of {}", "{} 的 MemStore", home),
                       {"It went into the memstore, and the client was told that it had succeeded.",
                        "它进入 MemStore，客户端随后得到成功的答复。"}});
  place_ = Whereabouts{.server = server};
}

// No checkpoint reaches back into the setup, but the journal knows what wrote a file.
void LifeStory::look_at_time_zero(const Workspace& workspace) {
  const Run& origin = workspace.player().timeline().origin();
  if (has_write_ && told_until_ >= latest_event(origin) && chapters_.back().time > origin.zero()) return;
  told_until_ = latest_event(origin);
  place_ = look(workspace, origin);
  if (!place_ || place_->file.empty()) return;
  const Event* maker = workspace.chronicle().stores().maker_of(place_->file, origin.journal());
  const Event before_zero{.time = origin.zero()};
  chapters_.push_back(
      in_file(maker != nullptr ? *maker : before_zero, *place_,
              maker != nullptr ? rewriting_by(*maker) : Phrase{"Stored", "已存入"},
              text("By time zero it was in {}.", "到零时刻，它已在 {} 中。", title_of_file(place_->file))));
}

bool LifeStory::could_move_it(const Event& event) const {
  const bool is_in_file = place_ && !place_->file.empty();
  if (event.kind == "flush_finished" || event.kind == "wal_replay_finished") return !is_in_file;
  if (event.kind == "compaction_finished")
    return is_in_file && std::ranges::contains(listed_in(event, "inputs"), place_->file);
  if (event.kind == "expired_files_removed") return is_in_file;
  return event.kind == "region_opened" || (!place_ && is_load_of(event, cell_));
}

const Event* LifeStory::next_event(const Workspace& workspace) const {
  const Journal& journal = workspace.run().journal();
  const StoreHistory& history = workspace.chronicle().stores();
  EventId next = latest_event(workspace.run()) + 1;
  const EventId after = std::max(told_until_, looked_until_);
  for (const RegionId region : history.regions_with(cell_.table, cell_.row)) {
    const std::span<const EventId> events = history.events_of(region, journal);
    const auto found = std::find_if(std::ranges::upper_bound(events, after), events.end(),
                                    [&](EventId id) { return could_move_it(journal.event(id)); });
    if (found != events.end()) next = std::min(next, *found);
  }
  if (place_ && place_->file.empty() && !is_orphan_) {
    for (const Recovery& recovery : workspace.chronicle().recoveries()) {
      if (recovery.server != place_->server) continue;
      // A server that is only paused keeps its memstore, which is void once it has been fenced.
      for (const Recovery::Step& step :
           std::span(recovery.steps).first(std::min<std::size_t>(recovery.steps.size(), 3))) {
        if (step.event > after) next = std::min(next, step.event);
      }
    }
  }
  return next > latest_event(workspace.run()) ? nullptr : &journal.event(next);
}

// No event tells of one edit's replay, so in the middle of a replay the present is asked.
void LifeStory::notice_replay(const Workspace& workspace) {
  const Run& run = workspace.run();
  const auto found = is_orphan_ && latest_event(run) == looked_until_ ? look(workspace, run) : std::nullopt;
  if (found && found->file.empty() && run.world().now() > chapters_.back().time)
    tell_of_change({.id = latest_event(run), .time = run.world().now(), .node = found->server}, found);
}

bool LifeStory::visit(const Workspace& workspace, const Event& event) {
  if (!flashback_->advance_to_before(event, kStepsPerSlice)) return false;
  // If it is dropped now, this is why.
  if (const auto before = look(workspace, flashback_->run()); before && place_) {
    place_->standing = before->standing;
  }
  flashback_->advance_to_after(event, kStepsPerSlice);
  tell_of_change(event, look(workspace, flashback_->run()));
  return true;
}

void LifeStory::tell_of_change(const Event& event, const std::optional<Whereabouts>& found) {
  const auto tell = [&](Chapter::Kind kind, Phrase what, Text where, Text sentence) {
    chapters_.push_back({kind, event.time, event.id, Text::of(what), std::move(where), std::move(sentence)});
  };
  const std::string node = name_of(event.node);
  const bool is_rewrite =
      event.kind == "flush_finished" || event.kind == "compaction_finished" || event.kind == "expired_files_removed";
  if (!found) {
    if (!place_) return;
    if (is_rewrite && !is_orphan_) {
      has_ended_ = true;
      const Text standing = label_of(place_->standing).text;
      tell(end, rewriting_by(event), text("dropped: {}", "清除：{}", standing),
           text("{}: it was left out for good ({}).", "{}：它被彻底清除（{}）。", rewriting_by(event), standing));
    } else if (event.kind == "region_opened") {
      has_ended_ = true;
      tell(end, is_orphan_ ? Phrase{"Lost", "丢失"} : Phrase{"Gone", "消失"}, {"not in the region", "已不在 Region 中"},
           text("The region opened on {} without it.", "Region 在 {} 上线，但其中没有它。", node));
    } else if (!std::exchange(is_orphan_, true)) {
      const std::string dead = name_of(place_->server);
      tell(crash, {"Memstore lost", "MemStore 丢失"},
           is_logged_ ? Text{"only in the WAL", "只剩 WAL 中有"} : Text{"in no WAL", "不在 WAL 中"},
           is_logged_ ? text("The memstore of {} was lost. Only the WAL can bring it back.",
                             "{} 的 MemStore 丢失，只能靠 WAL 找回它。", dead)
                      : text("The memstore of {} was lost, and the write had skipped the WAL.",
                             "{} 的 MemStore 丢失，而这次写入没有经过 WAL。", dead));
    }
    return;
  }

  const Text file_title = title_of_file(found->file);
  if (is_orphan_ && event.kind != "region_opened") {
    tell(memstore, {"Replayed", "已回放"}, text("memstore of {}", "{} 的 MemStore", node),
         text("{} read it from recovered.edits, and put it into its own memstore.",
              "{} 从 recovered.edits 读出它，写入自己的 MemStore。", node));
  }
  const bool is_in_new_file = !found->file.empty() && (!place_ || place_->file != found->file);
  if (is_in_new_file && is_rewrite && event.kind != "expired_files_removed") {
    chapters_.push_back(
        in_file(event, *found, rewriting_by(event),
                event.kind == "flush_finished"
                    ? text("A flush wrote it into {}. The WAL is no longer needed for it.",
                           "刷写把它写入 {}，此后它不再依赖 WAL。", file_title)
                    : text("{}: it was copied into {}.", "{}：它被复制到 {}。", rewriting_by(event), file_title)));
  } else if (is_in_new_file && place_ && place_->region.id != found->region.id && !place_->file.empty()) {
    const bool grew = !lies_within(found->region, place_->region);
    chapters_.push_back(
        in_file(event, *found, grew ? Phrase{"Regions merged", "Region 合并"} : Phrase{"Region split", "Region 分裂"},
                text("Its bytes stayed where they were. {} now reads them through a pointer to that file.",
                     "它的字节原地不动，{} 通过指向该文件的引用来读取。", title_of(found->region))));
  } else if (is_in_new_file) {
    chapters_.push_back(in_file(event, *found, {"Stored", "已存入"}, text("It was in {}.", "它位于 {}。", file_title)));
  } else if (event.kind == "region_opened" && place_ && place_->server != found->server && !is_orphan_) {
    tell(move, {"Region reopened", "Region 重新上线"}, text("now on {}", "现在在 {}", node),
         text("Its region opened on {}. The file did not move: it is in HDFS.",
              "它所在的 Region 在 {} 上线。文件在 HDFS 中，无需搬运。", node));
  }
  is_orphan_ = false;
  place_ = found;
}

}  // namespace regionlab::gui
