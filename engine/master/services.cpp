#include "engine/master/services.h"

#include <cereal/types/common.hpp>
#include <cereal/types/map.hpp>

#include "base/archive.h"
#include "engine/master/table_files.h"

namespace regionlab::master {
namespace {

constexpr std::string_view kNamespacePrefix = "namespace/";
constexpr const char* kBootstrappedKey = "bootstrapped";
constexpr const char* kMetaRegionKey = "meta-region";

std::string key_of(MasterSwitch which) { return "switched-off/" + std::to_string(static_cast<int>(which)); }
std::string key_of_namespace(std::string_view space) { return std::string(kNamespacePrefix).append(space); }

struct MetaLocation {
  RegionState state = RegionState::offline;
  ServerName server, target;
  SequenceId open_sequence = 0;

  void serialize(auto& archive) { archive(state, server, target, open_sequence); }
};

}  // namespace

bool Services::may_transit(const RegionInfo& region) const {
  return !executor.is_in_transition(region.id) && !executor.is_locked(Lock::on_region(region.id)) &&
         !executor.is_locked(Lock::on_table(region.table).shared());
}

bool Services::is_on(MasterSwitch which) const { return store.find(key_of(which)) == nullptr; }

void Services::set_switch(MasterSwitch which, bool on) {
  on ? store.remove(key_of(which)) : store.put(key_of(which), {});
}

std::optional<Namespace> Services::find_namespace(std::string_view space) const {
  const Bytes* stored = store.find(key_of_namespace(space));
  return stored == nullptr ? std::nullopt : decode<Namespace>(*stored);
}

std::vector<Namespace> Services::namespaces() const {
  std::vector<Namespace> all;
  for (const BytesView stored : store.values_under(kNamespacePrefix)) all.push_back(decode<Namespace>(stored).value());
  return all;
}

void Services::put_namespace(const Namespace& space) { store.put(key_of_namespace(space.name), encode(space)); }

void Services::remove_namespace(std::string_view space) { store.remove(key_of_namespace(space)); }

bool Services::is_bootstrapped() const { return store.find(kBootstrappedKey) != nullptr; }

void Services::mark_bootstrapped() { store.put(kBootstrappedKey, {}); }

void Services::save_meta_region() {
  const RegionNode& node = *regions.find(RegionInfo::meta().id);
  store.put(kMetaRegionKey, encode(MetaLocation{node.state, node.server, node.target, node.open_sequence}));
}

void Services::load_meta_region(Time now) {
  const Bytes* stored = store.find(kMetaRegionKey);
  const MetaLocation at = stored == nullptr ? MetaLocation{} : decode<MetaLocation>(*stored).value();
  regions.put({RegionInfo::meta(), at.state, at.server, at.target, at.open_sequence}, now);
  regions.put_table({meta_descriptor(), TableState::enabled});
}

void Services::publish_meta_location(Context& context) {
  const ServerName server = regions.find(RegionInfo::meta().id)->server;
  context.record("meta_published", {{"server", server.node}});
  session.set(context, std::string(coordinator::kMetaServerZnode), name_of(server), MetaPublished{});
}

// Anyone may write to meta. As in HBase, a table that has lost its state is enabled; rows that no table's directory
// backs are passed over.
void Services::take_meta_contents(Context& context, MetaContents contents) {
  for (const MetaEntry& entry : contents.regions) contents.tables.try_emplace(entry.region.table, TableState::enabled);
  for (const auto& [table, state] : contents.tables) {
    if (auto descriptor = read_descriptor(context.files(), table)) regions.put_table({*std::move(descriptor), state});
  }
  for (const MetaEntry& entry : contents.regions) {
    if (regions.find_table(entry.region.table) != nullptr) regions.put(entry, context.now());
  }
  meta_loaded = true;
  context.record("meta_loaded",
                 {{"tables", count_of(contents.tables.size())}, {"regions", count_of(contents.regions.size())}});
  executor.signal(context, Signal::meta_loaded);
}

}  // namespace regionlab::master
