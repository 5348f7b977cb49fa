#include "engine/store/store.h"

#include <algorithm>
#include <utility>

#include "base/errors.h"

namespace regionlab::store {

Store::Store(FamilyDescriptor family, RegionSettings settings)
    : schema_(std::make_shared<const Schema>(std::move(family), std::move(settings))) {}

void Store::set_settings(RegionSettings settings) {
  schema_ = std::make_shared<const Schema>(family(), std::move(settings));
}

std::optional<SequenceId> Store::lowest_unflushed_sequence_id() const {
  if (active().empty() && frozen().empty()) return std::nullopt;
  return std::min(active().min_sequence_id(), frozen().min_sequence_id());
}

std::int64_t Store::file_size() const {
  std::int64_t size = 0;
  for (const StoreFile& file : files()) size += file.size();
  return size;
}

SequenceId Store::max_file_sequence_id() const { return files().empty() ? 0 : files().back().max_sequence_id(); }

bool Store::has_references() const {
  return std::ranges::any_of(files(), &StoreFile::is_reference) ||
         std::ranges::any_of(compacted_files(), &StoreFile::is_reference);
}

void Store::freeze() {
  invariant(frozen().empty(), "a store flushes one memstore at a time");
  State& state = state_.edit();
  std::swap(state.active, state.frozen);
}

void Store::commit_flush(StoreFile file) {
  add_file(std::move(file));
  state_.edit().frozen = {};
}

// Files share a sequence id after a date-tiered compaction, a merge or a bulk load. Older data then goes first.
void Store::add_file(StoreFile file) {
  const auto age = [](const StoreFile& of) { return std::pair(of.max_sequence_id(), of.info().max_timestamp); };
  auto& files = state_.edit().files.edit();
  const auto place = std::ranges::upper_bound(files, age(file), {}, age);
  files.insert(place, std::move(file));
}

void Store::commit_compaction(std::span<const StoreFile> inputs, std::span<const StoreFile> outputs) {
  State& state = state_.edit();
  // `inputs` may be the very list that is replaced.
  const Cow<std::vector<StoreFile>> before = std::exchange(state.files, {});
  for (const StoreFile& file : *before) {
    const bool replaced = std::ranges::contains(inputs, file.name(), &StoreFile::name);
    (replaced ? state.compacted : state.files).edit().push_back(file);
  }
  invariant(before->size() - files().size() == inputs.size(), "a compaction's inputs are files of its store");
  for (const StoreFile& file : outputs) add_file(file);
}

void Store::forget_compacted_file(std::string_view name) {
  auto& files = state_.edit().compacted.edit();
  const auto file = std::ranges::find(files, name, &StoreFile::name);
  if (file != files.end()) files.erase(file);
}

}  // namespace regionlab::store
