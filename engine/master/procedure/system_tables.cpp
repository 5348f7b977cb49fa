// Setting up a new cluster's system tables, and the procedures of namespaces.
//
// The table hbase:namespace has a row for each namespace, as in HBase. The master never reads it, though: it goes by
// its own store, and so does not have to wait for that table at start-up.
#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/master/procedure/env.h"
#include "engine/master/table_files.h"

namespace regionlab::master {
namespace {

using CreateNamespace = CreateNamespaceProcedure;
using ModifyNamespace = ModifyNamespaceProcedure;
using DeleteNamespace = DeleteNamespaceProcedure;

constexpr const char* kNamespaceTable = "hbase:namespace";
constexpr const char* kReservedNamespaces[] = {"default", "hbase"};

Flow write_meta_layout(InitMetaProcedure&, Env& env) {
  write_descriptor(env.files(), meta_descriptor(), env.context.clock());
  dfs::create_region_directory(env.files(), RegionInfo::meta(), env.context.clock());
  return next_step();
}

Flow assign_meta(InitMetaProcedure&, Env& env) {
  env.spawn(TransitRegionStateProcedure{.region = RegionInfo::meta()});
  return next_step();
}

Flow create_namespace_table(InitMetaProcedure&, Env& env) {
  const TableDescriptor descriptor{kNamespaceTable,
                                   {{.name = "info", .versions = 10, .block_size = 8192, .in_memory = true}}};
  const RegionInfo region = RegionInfo::make(kNamespaceTable, "", "", env.context.clock());
  env.spawn(CreateTableProcedure{kNamespaceTable, {descriptor, {region}}});
  return next_step();
}

Flow create_reserved_namespaces(InitMetaProcedure&, Env& env) {
  for (const char* name : kReservedNamespaces) env.spawn(CreateNamespace{{name}});
  return next_step();
}

Flow conclude_bootstrap(InitMetaProcedure&, Env& env) {
  env.master.mark_bootstrapped();
  return finish();
}

constexpr Step<InitMetaProcedure> kInitSteps[] = {
    {"WRITE_FS_LAYOUT", write_meta_layout},
    {"ASSIGN_META", assign_meta},
    {"CREATE_NAMESPACE_TABLE", create_namespace_table},
    {"CREATE_NAMESPACES", create_reserved_namespaces},
    {"FINISH", conclude_bootstrap},
};

Flow require_existing(auto& procedure, Env& env) {
  const std::string& name = procedure.space.name;
  return env.master.find_namespace(name) ? next_step() : fail(Exception::namespace_not_found, name);
}

Flow prepare_create(CreateNamespace& create, Env& env) {
  if (!env.master.find_namespace(create.space.name)) return next_step();
  return fail(Exception::namespace_exists, "Namespace " + create.space.name + " already exists");
}

Flow write_namespace(auto& procedure, Env& env) {
  const Namespace& space = procedure.space;
  if (env.context.answer<Result>() == nullptr) {
    Bytes description = space.name;
    for (const auto& [key, value] : space.properties) description.append(" ").append(key).append("=").append(value);
    return env.mutate(kNamespaceTable,
                      {.row = space.name, .cells = {{.family = "info", .qualifier = "d", .value = description}}});
  }
  env.master.put_namespace(space);
  return finish();
}

Flow prepare_delete(DeleteNamespace& removal, Env& env) {
  const std::string& name = removal.space.name;
  if (std::ranges::contains(kReservedNamespaces, name)) {
    return fail(Exception::constraint, "Reserved namespace " + name + " cannot be removed.");
  }
  const auto tables = std::ranges::count_if(env.master.regions.tables(),
                                            [&](const auto& table) { return namespace_of(table.first) == name; });
  if (tables == 0) return require_existing(removal, env);
  return fail(Exception::constraint,
              "Only empty namespaces can be removed. Namespace " + name + " has " + std::to_string(tables) + " tables");
}

Flow delete_namespace(DeleteNamespace& removal, Env& env) {
  if (env.context.answer<Result>() == nullptr) {
    return env.mutate(kNamespaceTable, {.kind = MutationKind::remove, .row = removal.space.name});
  }
  env.master.remove_namespace(removal.space.name);
  return finish();
}

constexpr Step<CreateNamespace> kCreateNamespaceSteps[] = {{"PREPARE", prepare_create},
                                                           {"INSERT_INTO_NS_TABLE", write_namespace}};
constexpr Step<ModifyNamespace> kModifyNamespaceSteps[] = {{"PREPARE", require_existing},
                                                           {"UPDATE_NS_TABLE", write_namespace}};
constexpr Step<DeleteNamespace> kDeleteNamespaceSteps[] = {{"PREPARE", prepare_delete},
                                                           {"DELETE_FROM_NS_TABLE", delete_namespace}};

std::string namespace_as_subject(const auto& procedure) { return procedure.space.name; }
std::vector<Lock> whole_namespace(const auto& procedure) { return {Lock::on_namespace(procedure.space.name)}; }

}  // namespace

const Kind<InitMetaProcedure> InitMetaProcedure::kKind{
    "InitMetaProcedure", kInitSteps, [](const InitMetaProcedure&) { return std::string(kMetaTable); }, nullptr, always};

const Kind<CreateNamespace> CreateNamespace::kKind{"CreateNamespaceProcedure", kCreateNamespaceSteps,
                                                   namespace_as_subject, whole_namespace};
const Kind<ModifyNamespace> ModifyNamespace::kKind{"ModifyNamespaceProcedure", kModifyNamespaceSteps,
                                                   namespace_as_subject, whole_namespace};
const Kind<DeleteNamespace> DeleteNamespace::kKind{"DeleteNamespaceProcedure", kDeleteNamespaceSteps,
                                                   namespace_as_subject, whole_namespace};

}  // namespace regionlab::master
